// Blinn-Phong, emitting its albedo through a mask.
Shader "Legacy Shaders/Self-Illumin/Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _MainTex ("Texture", 2D) = "white" {}
        _Illum ("Emission mask (A)", 2D) = "white" {}
        _Emission ("Emission in baked lighting", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 300
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #define LEGACY_SPECULAR
        #define LEGACY_ILLUMINATED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Self-Illumin/Diffuse"
}
