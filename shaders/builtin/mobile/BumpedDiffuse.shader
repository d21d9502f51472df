// Lambert with a normal map, one per-pixel light and no tint.
Shader "Mobile/Bumped Diffuse" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define LEGACY_MOBILE
        #define LEGACY_BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/Diffuse"
}
