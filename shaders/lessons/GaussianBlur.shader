// A separable Gaussian blur: pass 0 is horizontal, and pass 1 is vertical.
Shader "Lessons/GaussianBlur"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "black" {}
        _Spread ("Texels between samples", Range(0, 16)) = 1
    }
    SubShader
    {
        Cull Off ZTest Always ZWrite Off

        CGINCLUDE
        #include "UnityCG.cginc"

        sampler2D _MainTex;
        float4 _MainTex_TexelSize;
        float _Spread;

        // Nine taps with Gaussian weights, divided by the sum of the weights to preserve brightness.
        fixed4 blur(float2 uv, float2 direction)
        {
            float4 sum = 0;
            [unroll] for (int tap = -4; tap <= 4; tap++)
            {
                float2 tapUv = uv + direction * _MainTex_TexelSize.xy * _Spread * tap;
                sum += exp(-tap * tap / 10.0) * float4(tex2Dlod(_MainTex, float4(tapUv, 0, 0)).rgb, 1);
            }
            return sum / sum.a;
        }
        ENDCG

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return blur(i.uv, float2(1, 0));
            }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return blur(i.uv, float2(0, 1));
            }
            ENDCG
        }
    }
}
