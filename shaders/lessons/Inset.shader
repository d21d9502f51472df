// Shows a texture in a framed rectangle of the screen. Assign it to a quad.
Shader "Lessons/Inset"
{
    Properties
    {
        [NoScaleOffset] _MainTex ("Texture", 2D) = "gray" {}
        _Rect ("Left, bottom, width, height", Vector) = (0.7, 0.6, 0.28, 0.36)
        [Toggle] _Gray ("Red channel as gray", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Overlay" }
        Pass
        {
            Cull Off ZTest Always ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _Rect;
            float _Gray;

            v2f_img vert(appdata_img v)
            {
                v2f_img o;
                o.pos = float4((_Rect.xy + v.texcoord * _Rect.zw) * 2 - 1, 0.5, 1);
                o.pos.y *= _ProjectionParams.x;
                o.uv = v.texcoord;
                return o;
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float3 color = tex2Dlod(_MainTex, float4(i.uv, 0, 0)).rgb;
                float2 toEdge = min(i.uv, 1 - i.uv) * _Rect.zw * _ScreenParams.xy;
                return fixed4(min(toEdge.x, toEdge.y) < 2 ? 0.85 : lerp(color, color.r, _Gray), 1);
            }
            ENDCG
        }
    }
}
