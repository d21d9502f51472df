// Writes only depth, before other opaque geometry.
Shader "VR/SpatialMapping/Occlusion" {
    SubShader {
        Tags { "Queue" = "Geometry-1" }
        Pass {
            ColorMask 0
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnlitProgram.cginc"
            float4 frag() : SV_Target { return 0; }
            ENDCG
        }
    }
}
