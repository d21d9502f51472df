// Blinn-Phong with a normal map, alpha-blended.
Shader "Legacy Shaders/Transparent/Bumped Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        CGPROGRAM
        #pragma surface surf BlinnPhong alpha:fade
        #define LEGACY_BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
}
