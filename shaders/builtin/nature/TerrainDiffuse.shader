// The first four layers of a terrain, with the Lambert lighting model.
Shader "Nature/Terrain/Diffuse" {
    Properties {
        [HideInInspector] _MainTex ("Base map", 2D) = "white" {}
        [HideInInspector] _Color ("Color", Color) = (1, 1, 1, 1)
        [HideInInspector] _TerrainHolesTexture ("Holes", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Geometry-99" "RenderType" = "Opaque" "TerrainCompatible" = "True" }
        CGPROGRAM
        #pragma surface surf Lambert vertex:SplatmapVert finalcolor:SplatmapFinalColor finalgbuffer:SplatmapFinalGBuffer addshadow fullforwardshadows
        #pragma target 3.0
        #pragma multi_compile_fog
        #pragma multi_compile_local_fragment _ _ALPHATEST_ON
        #pragma multi_compile_local _ _NORMALMAP
        #include "TerrainSurface.cginc"
        ENDCG
        UsePass "Hidden/Nature/Terrain/Utilities/PICKING"
        UsePass "Hidden/Nature/Terrain/Utilities/SELECTION"
    }
    Fallback "Legacy Shaders/Diffuse"
}
