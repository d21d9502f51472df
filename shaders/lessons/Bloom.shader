// An image effect in four passes: bright-pass filter, horizontal blur, vertical blur, combine.
Shader "Lessons/Bloom"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "black" {}
        [HideInInspector] _Bloom ("Blurred highlights", 2D) = "black" {}
        _Threshold ("Threshold", Range(0, 1)) = 0.5
        _BloomIntensity ("Bloom intensity", Range(0, 5)) = 2.6
        _BloomSaturation ("Bloom saturation", Range(0, 2)) = 1
        _BaseIntensity ("Base intensity", Range(0, 2)) = 1
        _BaseSaturation ("Base saturation", Range(0, 2)) = 1
    }
    SubShader
    {
        Cull Off ZTest Always ZWrite Off

        CGINCLUDE
        #include "UnityCG.cginc"

        sampler2D _MainTex, _Bloom;
        float4 _MainTex_TexelSize;
        float _Threshold, _BloomIntensity, _BloomSaturation, _BaseIntensity, _BaseSaturation;

        // A 15-tap Gaussian filter.
        fixed4 blur(float2 uv, float2 texelStep)
        {
            float4 sum = 0;
            [unroll] for (int tap = -7; tap <= 7; tap++)
                sum += exp(-tap * tap / 24.0) * float4(tex2Dlod(_MainTex, float4(uv + texelStep * tap, 0, 0)).rgb, 1);
            return sum / sum.a;
        }
        ENDCG

        Pass
        {
            Name "EXTRACT"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                // max() avoids a division by zero when _Threshold is 1.
                return fixed4(saturate((tex2D(_MainTex, i.uv).rgb - _Threshold) / max(1 - _Threshold, 0.01)), 1);
            }
            ENDCG
        }
        Pass
        {
            Name "ACROSS"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return blur(i.uv, float2(_MainTex_TexelSize.x, 0));
            }
            ENDCG
        }
        Pass
        {
            Name "UP"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return blur(i.uv, float2(0, _MainTex_TexelSize.y));
            }
            ENDCG
        }
        Pass
        {
            Name "COMBINE"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            float3 adjustSaturation(float3 color, float saturation)
            {
                return lerp(dot(color, float3(0.3, 0.59, 0.11)), color, saturation);
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float3 base = adjustSaturation(tex2D(_MainTex, i.uv).rgb, _BaseSaturation) * _BaseIntensity;
                float3 bloom = adjustSaturation(tex2D(_Bloom, i.uv).rgb, _BloomSaturation) * _BloomIntensity;
                // Darkening the base image under the bloom keeps bright areas from saturating.
                return fixed4(base * (1 - saturate(bloom)) + bloom, 1);
            }
            ENDCG
        }
    }
}
