// Lambert with a normal map, plus a lightmap on the second UV set.
Shader "Legacy Shaders/Lightmapped/Bumped Diffuse" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _LightMap ("Lightmap", 2D) = "black" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 300
        CGPROGRAM
        #pragma surface surf Lambert nodynlightmap
        #define LEGACY_BUMPED
        #define LEGACY_LIGHTMAPPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Lightmapped/Diffuse"
}
