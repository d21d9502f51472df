// Lambert with a normal map, emitting its albedo through a mask.
Shader "Legacy Shaders/Self-Illumin/Bumped Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Illum ("Emission mask (A)", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Emission ("Emission in baked lighting", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 300
        CGPROGRAM
        #pragma surface surf Lambert
        #pragma target 3.0
        #define LEGACY_BUMPED
        #define LEGACY_ILLUMINATED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Self-Illumin/Diffuse"
}
