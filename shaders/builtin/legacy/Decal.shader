// Lambert with a second texture blended over the first.
Shader "Legacy Shaders/Decal" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _DecalTex ("Decal", 2D) = "black" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        CGPROGRAM
        #pragma surface surf Lambert
        #define LEGACY_DECAL
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Diffuse"
}
