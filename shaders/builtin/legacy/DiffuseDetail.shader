// Lambert with a detail texture, in which mid-gray is the identity.
Shader "Legacy Shaders/Diffuse Detail" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Detail ("Detail", 2D) = "gray" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        CGPROGRAM
        #pragma surface surf Lambert
        #define LEGACY_DETAIL
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Diffuse"
}
