// Lambert with normal and height maps, reflecting a cube map.
Shader "Legacy Shaders/Reflective/Parallax Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "_Skybox" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height map (A)", 2D) = "black" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 500
        CGPROGRAM
        #pragma surface surf Lambert
        #pragma target 3.0
        #define LEGACY_BUMPED
        #define LEGACY_PARALLAX
        #define LEGACY_REFLECTIVE
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Reflective/Bumped Diffuse"
}
