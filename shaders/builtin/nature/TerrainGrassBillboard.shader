// Camera-facing grass that waves in the wind.
Shader "Hidden/TerrainEngine/Details/BillboardWavingDoublePass" {
    Properties {
        _WavingTint ("Wave tint", Color) = (0.7, 0.6, 0.5, 0)
        _MainTex ("Texture", 2D) = "white" {}
        _WaveAndDistance ("Wave and distance", Vector) = (12, 3.6, 1, 1)
        _Cutoff ("Alpha cutoff", Float) = 0.5
    }
    SubShader {
        Tags { "Queue" = "Geometry+200" "IgnoreProjector" = "True" "RenderType" = "GrassBillboard" "DisableBatching" = "True" }
        LOD 200
        ColorMask RGB
        Cull Off
        CGPROGRAM
        #pragma surface surf Lambert vertex:WavingGrassBillboardVert addshadow fullforwardshadows exclude_path:deferred
        #include "TerrainGrassSurface.cginc"
        ENDCG
    }
}
