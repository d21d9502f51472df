// Blinn-Phong with normal and height maps, blended by alpha.
Shader "Legacy Shaders/Transparent/Parallax Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 0)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height map (A)", 2D) = "black" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" }
        LOD 600
        CGPROGRAM
        #pragma surface surf BlinnPhong alpha:fade
        #pragma target 3.0
        #define LEGACY_SPECULAR
        #define LEGACY_BUMPED
        #define LEGACY_PARALLAX
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Bumped Specular"
}
