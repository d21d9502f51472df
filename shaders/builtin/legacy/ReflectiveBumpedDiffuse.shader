// Lambert with a normal map, reflecting a cube map.
Shader "Legacy Shaders/Reflective/Bumped Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "_Skybox" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 300
        CGPROGRAM
        #pragma surface surf Lambert
        #define LEGACY_BUMPED
        #define LEGACY_REFLECTIVE
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Reflective/VertexLit"
}
