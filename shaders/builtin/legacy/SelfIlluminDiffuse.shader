// Lambert, emitting its albedo through a mask.
Shader "Legacy Shaders/Self-Illumin/Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Illum ("Emission mask (A)", 2D) = "white" {}
        _Emission ("Emission in baked lighting", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 200
        CGPROGRAM
        #pragma surface surf Lambert
        #define LEGACY_ILLUMINATED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Self-Illumin/VertexLit"
}
