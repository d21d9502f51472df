// An image effect that outlines the pixels with nonzero alpha, at any width. Blit pass 0 once, pass 1 with _Step of
// 16, 8, 4, 2 and 1, and then pass 2. A texel stores the offset to its nearest seed in rg, and the distance in b.
Shader "Lessons/Jump Flood"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "white" {}
        [HideInInspector] _Flood ("Flood", 2D) = "white" {}
        [HideInInspector] _Step ("Step in texels", Float) = 1
        _OutlineColor ("Outline color", Color) = (1, 0.82, 0.25, 1)
        _Width ("Width in texels", Range(1, 30)) = 14
        [Toggle] _ShowDistance ("Show the distance", Float) = 0
    }
    SubShader
    {
        ZTest Always
        ZWrite Off
        Cull Off

        CGINCLUDE
        #include "UnityCG.cginc"

        #define FAR 127
        #define RANGE 32

        sampler2D _MainTex, _Flood;
        float4 _MainTex_TexelSize;
        fixed4 _OutlineColor;
        float _Step, _Width, _ShowDistance;

        fixed4 encodeOffset(float2 offset)
        {
            return fixed4((offset + 128) / 255, length(offset) / RANGE, 1);
        }
        ENDCG

        Pass
        {
            Name "SEED"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                return tex2D(_MainTex, i.uv).a > 0.4 ? encodeOffset(0) : encodeOffset(FAR);
            }
            ENDCG
        }

        Pass
        {
            Name "FLOOD"

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag

            fixed4 frag(v2f_img i) : SV_Target
            {
                float2 nearest = FAR;
                [unroll]
                for (int neighbor = 0; neighbor < 9; neighbor++)
                {
                    float2 jump = float2(neighbor % 3 - 1, neighbor / 3 - 1) * _Step;
                    float2 uv = i.uv + jump * _MainTex_TexelSize.xy;
                    float2 offset = round(tex2D(_MainTex, uv).rg * 255) - 128;
                    bool hasSeed = offset.x < FAR && all(uv == saturate(uv));
                    offset += jump;
                    nearest = hasSeed && dot(offset, offset) < dot(nearest, nearest) ? offset : nearest;
                }
                return encodeOffset(nearest);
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
                float texels = tex2D(_Flood, i.uv).b * RANGE;
                float outline = saturate(_Width - texels + 0.5);
                float contours = saturate(1 - texels / RANGE) * (0.35 + abs(frac(texels / 4) - 0.5));
                float amount = lerp(outline, contours, _ShowDistance) * (1 - source.a);
                return fixed4(lerp(source.rgb, _OutlineColor.rgb, amount), 1);
            }
            ENDCG
        }
    }
}
