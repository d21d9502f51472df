Shader "Test/ShowDepth" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _CameraDepthTexture;
            float4 frag(v2f_img i) : SV_Target {
                return float4(Linear01Depth(tex2D(_CameraDepthTexture, i.uv).r).xxx, 1);
            }
            ENDCG
        }
    }
}
