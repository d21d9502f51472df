// Four more layers of a terrain, added to the first pass.
Shader "Hidden/TerrainEngine/Splatmap/Specular-AddPass" {
    Properties {
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.03, 1)) = 0.078125
        [HideInInspector] _TerrainHolesTexture ("Holes", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Geometry-99" "IgnoreProjector" = "True" "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf BlinnPhong vertex:SplatmapVert finalcolor:SplatmapFinalColor finalgbuffer:SplatmapFinalGBuffer decal:add nometa fullforwardshadows
        #pragma target 3.0
        #pragma multi_compile_fog
        #pragma multi_compile_local_fragment _ _ALPHATEST_ON
        #pragma multi_compile_local _ _NORMALMAP
        #define TERRAIN_SPLAT_ADDPASS
        #define TERRAIN_SPECULAR
        #include "TerrainSurface.cginc"
        ENDCG
    }
    Fallback "Hidden/TerrainEngine/Splatmap/Diffuse-AddPass"
}
