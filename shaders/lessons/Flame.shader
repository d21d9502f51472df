// A flame on a black background with no alpha channel, as effect textures often are, and a formula that recovers alpha.
Shader "Lessons/Flame"
{
    Properties
    {
        _MainTex ("Noise", 2D) = "gray" {}
        [Toggle] _AlphaFromColor ("Alpha from the brightest channel", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _AlphaFromColor;

            float3 computeFlameColor(float2 uv)
            {
                float noise = tex2D(_MainTex, uv * float2(0.9, 0.5) - float2(0, _Time.y * 0.3)).r;
                float2 fromBase = (uv - float2(0.5, 0.3)) * float2(2.4 + 2.2 * uv.y, uv.y > 0.3 ? 1.5 : 4);
                float heat = saturate(1 - length(fromBase)) * (0.5 + 2 * noise);
                return saturate(heat * float3(2.4, 1.3, 0.9) - float3(0, 0.15, 0.35));
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float3 color = computeFlameColor(i.uv);
                // A color over black is premultiplied, so the minimum alpha that can produce it is its largest channel.
                float alpha = max(color.r, max(color.g, color.b));
                return fixed4(color, lerp(1, alpha, _AlphaFromColor));
            }
            ENDCG
        }
    }
}
