// Four more layers of a terrain, added to the first pass.
Shader "Hidden/TerrainEngine/Splatmap/Standard-AddPass" {
    Properties {
        [HideInInspector] _TerrainHolesTexture ("Holes", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Geometry-99" "IgnoreProjector" = "True" "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Standard vertex:SplatmapVert finalcolor:SplatmapFinalColor finalgbuffer:SplatmapFinalGBuffer decal:add nometa fullforwardshadows
        #pragma target 3.0
        #pragma multi_compile_fog
        #pragma multi_compile_local_fragment _ _ALPHATEST_ON
        #pragma multi_compile_local _ _NORMALMAP
        #define TERRAIN_SPLAT_ADDPASS
        #define TERRAIN_STANDARD_SHADER
        #include "TerrainSurface.cginc"
        ENDCG
    }
    Fallback "Hidden/TerrainEngine/Splatmap/Diffuse-AddPass"
}
