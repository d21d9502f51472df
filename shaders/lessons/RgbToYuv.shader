// Simulates a video decoder's output. Pass 0 writes luma and pass 1 chroma, as limited-range BT.709.
Shader "Lessons/RgbToYuv"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "black" {}
    }
    SubShader
    {
        Cull Off ZTest Always ZWrite Off

        CGINCLUDE
        #include "UnityCG.cginc"

        sampler2D _MainTex;

        float3 toYuv(float2 uv)
        {
            float3 rgb = tex2D(_MainTex, uv).rgb;
            float y = dot(rgb, float3(0.2126, 0.7152, 0.0722));
            return (float3(16, 128, 128) + float3(219 * y, 224 * (rgb.b - y) / 1.8556, 224 * (rgb.r - y) / 1.5748)) / 255;
        }
        ENDCG

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return fixed4(toYuv(i.uv).xxx, 1);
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
                return fixed4(toYuv(i.uv).yz, 0.5, 1);
            }
            ENDCG
        }
    }
}
