// Replaces a shader that fails to compile.
Shader "Hidden/InternalErrorShader" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
            float4 frag() : SV_Target { return float4(1, 0, 1, 1); }
            ENDCG
        }
    }
}
