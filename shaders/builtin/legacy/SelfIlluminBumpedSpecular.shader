// Blinn-Phong with a normal map, self-illuminated.
Shader "Legacy Shaders/Self-Illumin/Bumped Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Illum ("Illumination (A)", 2D) = "white" {}
        _Emission ("Emission strength", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #define LEGACY_ILLUMINATED
        #define LEGACY_BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
