// Prints one vertex's coordinates in one space, as a row of the screen. Assign it to a quad with the model's transform.
Shader "Lessons/VertexReadout"
{
    Properties
    {
        _Vertex ("Vertex", Vector) = (0.5, 0.5, -0.5, 1)
        [Enum(Model, 0, World, 1, View, 2, Clip, 3, NDC, 4, Window, 5)] _Space ("Space of this row", Float) = 0
        [Enum(Model, 0, World, 1, View, 2, Clip, 3, NDC, 4, Window, 5)] _Current ("Highlighted space", Float) = 0
        [NoScaleOffset] _Label ("Label (alpha)", 2D) = "black" {}
    }
    SubShader
    {
        Tags { "Queue" = "Overlay" }
        Pass
        {
            Cull Off ZTest Always ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha, Zero One

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.5
            #include "UnityCG.cginc"

            float4 _Vertex;
            float _Space, _Current;
            sampler2D _Label;

            float4 getCoordinates()
            {
                float4 model = _Vertex;
                float4 world = mul(unity_ObjectToWorld, model);
                float4 view = mul(UNITY_MATRIX_V, world);
                float4 clipSpace = mul(UNITY_MATRIX_P, view);
                float4 ndc = clipSpace / clipSpace.w;
                float4 window = (ndc + 1) / 2 * float4(_ScreenParams.xy, 1, 1);
                float4 spaces[6] = { model, world, view, clipSpace, ndc, window };
                return spaces[(int)_Space];
            }

            // The remaining code only renders the numbers.
            struct v2f
            {
                float4 pos : SV_POSITION;
                // One column for the label and one for each number.
                float2 uv : TEXCOORD0;
                nointerpolation float4 numbers : TEXCOORD1;
            };

            v2f vert(float2 uv : TEXCOORD0)
            {
                v2f o;
                o.pos = float4(0.02 + uv.x * 0.95, (0.5 - _Space * 0.24 + uv.y * 0.2) * _ProjectionParams.x, 0.5, 1);
                o.uv = uv * float2(5, 1);
                o.numbers = getCoordinates();
                return o;
            }

            // Returns the distance to the segments in `mask`. A seven-segment glyph spans (-1, -2) to (1, 2).
            float getGlyphDistance(float2 position, int mask)
            {
                static const float2 centers[7] = { {0, 2}, {1, 1}, {1, -1}, {0, -2}, {-1, -1}, {-1, 1}, {0, 0} };
                float nearest = 9;
                [unroll] for (int segment = 0; segment < 7; segment++)
                {
                    float2 halfExtent = segment % 3 == 0 ? float2(1, 0) : float2(0, 1);
                    if (mask >> segment & 1) nearest = min(nearest, length(max(abs(position - centers[segment]) - halfExtent, 0)));
                }
                return nearest;
            }

            // Five characters, with two decimal places if the magnitude is below 100.
            float printNumber(float number, float2 uv)
            {
                static const int digitMasks[10] = { 63, 6, 91, 79, 102, 109, 125, 7, 127, 111 };
                static const int powers[5] = { 1, 10, 100, 1000, 10000 };
                int decimals = abs(number) < 100 ? 2 : 0;
                int digits = round(abs(number) * powers[decimals]);
                int index = clamp(4 - (int)(uv.x * 5), 0, 4);
                int count = max(decimals + 1, 3 + (digits >= 1000) + (digits >= 10000));

                int mask = index < count ? digitMasks[digits / powers[index] % 10] : index == count && number < 0 ? 64 : 0;
                float2 position = (float2(frac(uv.x * 5), uv.y) - float2(0.35, 0.5)) * float2(4.6, 11);
                float pointDistance = index == 2 && decimals == 2 ? length(position - float2(2.2, -2)) - 0.15 : 9;
                return smoothstep(0.5, 0.75, 1 - min(getGlyphDistance(position, mask), pointDistance));
            }

            fixed4 frag(v2f i) : SV_Target
            {
                int column = min(i.uv.x, 4.5);
                float coverage = tex2D(_Label, i.uv).a;
                if (column > 0) coverage = printNumber(i.numbers[column - 1], float2(frac(i.uv.x), i.uv.y));
                // Hide w in the spaces after the perspective divide.
                if (column == 4 && _Space > 3) coverage = 0;

                static const float3 colors[5] = { {1, 1, 1}, {1, 0.5, 0.5}, {0.45, 0.9, 0.6}, {0.5, 0.7, 1}, {0.9, 0.9, 0.9} };
                return fixed4(lerp(float3(0.15, 0.18, 0.27), colors[column], coverage), _Space == _Current ? 1 : 0.5);
            }
            ENDCG
        }
    }
}
