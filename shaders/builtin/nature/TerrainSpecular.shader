// The first four layers of a terrain, with the BlinnPhong lighting model.
Shader "Nature/Terrain/Specular" {
    Properties {
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.03, 1)) = 0.078125
        [HideInInspector] _MainTex ("Base map", 2D) = "white" {}
        [HideInInspector] _Color ("Color", Color) = (1, 1, 1, 1)
        [HideInInspector] _TerrainHolesTexture ("Holes", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Geometry-100" "RenderType" = "Opaque" "TerrainCompatible" = "True" }
        CGPROGRAM
        #pragma surface surf BlinnPhong vertex:SplatmapVert finalcolor:SplatmapFinalColor finalgbuffer:SplatmapFinalGBuffer addshadow fullforwardshadows
        #pragma target 3.0
        #pragma multi_compile_fog
        #pragma multi_compile_local_fragment _ _ALPHATEST_ON
        #pragma multi_compile_local _ _NORMALMAP
        #define TERRAIN_SPECULAR
        #include "TerrainSurface.cginc"
        ENDCG
        UsePass "Hidden/Nature/Terrain/Utilities/PICKING"
        UsePass "Hidden/Nature/Terrain/Utilities/SELECTION"
    }
    Fallback "Nature/Terrain/Diffuse"
}
