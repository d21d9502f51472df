// Lambert with one per-pixel light and no tint.
Shader "Mobile/Diffuse" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 150
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define LEGACY_MOBILE
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
