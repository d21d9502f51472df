// Blinn-Phong, reflecting a cube map.
Shader "Legacy Shaders/Reflective/Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "_Skybox" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 300
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #define LEGACY_SPECULAR
        #define LEGACY_REFLECTIVE
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Reflective/VertexLit"
}
