// Draws guide lines from an origin on the screen to one vertex: red along x, then green along y. Use it on a quad with
// the model's transform.
Shader "Lessons/VertexGuides"
{
    Properties
    {
        _Vertex ("Vertex", Vector) = (0.5, 0.5, -0.5, 1)
        _Origin ("Origin, in NDC", Vector) = (0, 0, 0, 0)
    }
    SubShader
    {
        Tags { "Queue" = "Overlay-1" }
        Pass
        {
            Cull Off ZTest Always ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha, Zero One

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Vertex, _Origin;

            v2f_img vert(float2 uv : TEXCOORD0)
            {
                v2f_img o;
                o.uv = uv * 2 - 1;
                o.pos = float4(o.uv.x, o.uv.y * _ProjectionParams.x, 0.5, 1);
                return o;
            }

            // Returns the distance to an axis-aligned segment, in percent of the screen height.
            float getSegmentDistance(float2 position, float2 from, float2 to)
            {
                float2 offset = position - clamp(position, min(from, to), max(from, to));
                return length(offset * float2(50 * _ScreenParams.x / _ScreenParams.y, 50));
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float4 clipPos = UnityObjectToClipPos(_Vertex);
                float2 ndc = clipPos.xy / clipPos.w * float2(1, _ProjectionParams.x);
                float2 corner = float2(ndc.x, _Origin.y);
                float distanceX = getSegmentDistance(i.uv, _Origin.xy, corner);
                float distanceY = getSegmentDistance(i.uv, corner, ndc);
                float coverage = saturate((0.6 - min(distanceX, distanceY)) * 4);
                float3 color = lerp(float3(0.27, 0.83, 0.51), float3(1, 0.36, 0.36), saturate(distanceY - distanceX + 0.5));
                return fixed4(color, coverage);
            }
            ENDCG
        }
    }
}
