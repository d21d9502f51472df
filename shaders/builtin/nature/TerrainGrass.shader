// Grass that waves in the wind.
Shader "Hidden/TerrainEngine/Details/WavingDoublePass" {
    Properties {
        _WavingTint ("Wave tint", Color) = (0.7, 0.6, 0.5, 0)
        _MainTex ("Texture", 2D) = "white" {}
        _WaveAndDistance ("Wave and distance", Vector) = (12, 3.6, 1, 1)
        _Cutoff ("Alpha cutoff", Float) = 0.5
    }
    SubShader {
        Tags { "Queue" = "Geometry+200" "IgnoreProjector" = "True" "RenderType" = "Grass" "DisableBatching" = "True" }
        LOD 200
        ColorMask RGB
        Cull Off
        CGPROGRAM
        #pragma surface surf Lambert vertex:WavingGrassVert addshadow fullforwardshadows exclude_path:deferred
        #include "TerrainGrassSurface.cginc"
        ENDCG
    }
}
