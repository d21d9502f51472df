// Blinn-Phong with a normal map, a per-vertex half vector and one directional light.
Shader "Mobile/Bumped Specular (1 Directional Realtime Light)" {
    Properties {
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.03, 1)) = 0.078125
        _MainTex ("Texture", 2D) = "white" {}
        [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        CGPROGRAM
        #pragma surface surf MobileBlinnPhong nolightmap noforwardadd halfasview novertexlights
        #define LEGACY_MOBILE
        #define LEGACY_SPECULAR
        #define LEGACY_BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
