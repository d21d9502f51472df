// Blinn-Phong with normal and height maps, reflecting a cube map.
Shader "Legacy Shaders/Reflective/Parallax Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "_Skybox" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height map (A)", 2D) = "black" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 600
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #pragma target 3.0
        #define LEGACY_SPECULAR
        #define LEGACY_BUMPED
        #define LEGACY_PARALLAX
        #define LEGACY_REFLECTIVE
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Reflective/Bumped Specular"
}
