// An image effect that outlines the pixels with nonzero alpha. Blit pass 0 into a small render texture, horizontally
// and then vertically, and then pass 1 to the screen.
Shader "Lessons/Blur Outline"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "white" {}
        [HideInInspector] _Blurred ("Blurred alpha", 2D) = "black" {}
        [HideInInspector] _Direction ("Direction", Vector) = (1, 0, 0, 0)
        _OutlineColor ("Outline color", Color) = (1, 0.4, 0.35, 1)
        _Gain ("Hardness", Range(1, 20)) = 14
    }
    SubShader
    {
        ZTest Always
        ZWrite Off
        Cull Off

        CGINCLUDE
        #include "UnityCG.cginc"

        sampler2D _MainTex, _Blurred;
        float2 _Direction;
        fixed4 _OutlineColor;
        float _Gain;
        ENDCG

        Pass
        {
            Name "BLUR"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                // The stride is a fraction of the screen height, so the outline is resolution-independent.
                float2 stride = _Direction * float2(_ScreenParams.y / _ScreenParams.x, 1) * 0.006;
                float sum = 0;
                [unroll]
                for (int tap = -4; tap <= 4; tap++)
                {
                    sum += tex2D(_MainTex, i.uv + stride * tap).a * (5 - abs(tap));
                }
                return sum / 25;
            }
            ENDCG
        }

        Pass
        {
            Name "OUTLINE"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                fixed4 source = tex2D(_MainTex, i.uv);
                float outline = saturate(tex2D(_Blurred, i.uv).a * _Gain) * (1 - source.a);
                return fixed4(lerp(source.rgb, _OutlineColor.rgb, outline), 1);
            }
            ENDCG
        }
    }
}
