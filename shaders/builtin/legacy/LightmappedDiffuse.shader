// Lambert plus a lightmap on the second UV set.
Shader "Legacy Shaders/Lightmapped/Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _LightMap ("Lightmap", 2D) = "black" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 200
        CGPROGRAM
        #pragma surface surf Lambert nodynlightmap
        #define LEGACY_LIGHTMAPPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Lightmapped/VertexLit"
}
