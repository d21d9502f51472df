// Plays a vertex animation texture, which has a column for each vertex and a row for each frame, and stores the
// position in RGB.
Shader "Lessons/Crowd"
{
    Properties
    {
        [NoScaleOffset] _Animation ("Positions", 2D) = "black" {}
        _Length ("Seconds in a cycle", Range(0.3, 4)) = 1
        _Variety ("Variety", Range(0, 1)) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.5
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            sampler2D _Animation;
            float4 _Animation_TexelSize;
            float _Length, _Variety;

            struct v2f
            {
                float4 pos : SV_POSITION;
                fixed4 color : COLOR;
            };

            v2f vert(appdata_full v, uint vertexId : SV_VertexID)
            {
                UNITY_SETUP_INSTANCE_ID(v);
                // A pseudorandom value in [0, 1) for this instance, hashed from its position.
                float random = frac(dot(unity_ObjectToWorld._m03_m23, float2(0.571, 0.833)) + 0.013) * _Variety;

                // Adding 0.5 samples the center of the vertex's column. Filtering between rows interpolates the frames.
                float2 uv = float2((vertexId + 0.5) * _Animation_TexelSize.x, frac(_Time.y / _Length + random));
                float3 position = tex2Dlod(_Animation, float4(uv, 0, 0)).xyz;

                v2f o;
                o.pos = UnityObjectToClipPos(position);
                float3 shirtColor = 0.62 + 0.38 * cos(random * 6.28 + float3(0.6, 2, 3.6));
                float light = dot(UnityObjectToWorldNormal(v.normal), _WorldSpaceLightPos0.xyz) * 0.4 + 0.7;
                o.color = fixed4(lerp(v.color.rgb, shirtColor, v.color.a) * light, 1);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return i.color;
            }
            ENDCG
        }
    }
}
