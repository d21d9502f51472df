// An image effect that shows a deferred camera's G-buffer: albedo and normals in the top row, smoothness and depth in
// the bottom row.
Shader "Lessons/GBufferView"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "black" {}
        [Toggle] _Show ("Show the G-buffer", Float) = 0
    }
    SubShader
    {
        Pass
        {
            Cull Off ZTest Always ZWrite Off

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _CameraGBufferTexture0, _CameraGBufferTexture1, _CameraGBufferTexture2;
            sampler2D_float _CameraDepthTexture;
            float _Show;

            fixed4 frag(v2f_img i) : SV_Target
            {
                if (_Show == 0) return tex2Dlod(_MainTex, float4(i.uv, 0, 0));

                // Offset by a quarter of a pixel, so that no sample falls exactly between two texels.
                float4 uv = float4(frac(i.uv * 2) - 0.25 / _ScreenParams.xy, 0, 0);
                float3 albedo = tex2Dlod(_CameraGBufferTexture0, uv).rgb;
                float3 smoothness = tex2Dlod(_CameraGBufferTexture1, uv).a;
                float3 normal = tex2Dlod(_CameraGBufferTexture2, uv).rgb;
                float3 depth = Linear01Depth(tex2Dlod(_CameraDepthTexture, uv).r);
                bool isLeft = i.uv.x < 0.5;
                return fixed4(i.uv.y > 0.5 ? (isLeft ? albedo : normal) : (isLeft ? smoothness : depth), 1);
            }
            ENDCG
        }
    }
}
