// Lambert with normal and height maps, blended by alpha.
Shader "Legacy Shaders/Transparent/Parallax Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height map (A)", 2D) = "black" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" }
        LOD 500
        CGPROGRAM
        #pragma surface surf Lambert alpha:fade
        #define LEGACY_BUMPED
        #define LEGACY_PARALLAX
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Bumped Diffuse"
}
