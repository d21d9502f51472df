// Procedural patterns computed from the position, with no texture.
Shader "Lessons/Procedural"
{
    Properties
    {
        [KeywordEnum(Dots, Rings, Noise, Marble)] _Pattern ("Pattern", Float) = 0
        _Color ("Base color", Color) = (0.1, 0.3, 0.55, 1)
        _Figure ("Pattern color", Color) = (1, 0.92, 0.78, 1)
        _Scale ("Scale", Range(1, 16)) = 5
        _Radius ("Dot radius", Range(0, 0.5)) = 0.3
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
            #pragma shader_feature _PATTERN_DOTS _PATTERN_RINGS _PATTERN_NOISE _PATTERN_MARBLE
            #include "UnityCG.cginc"

            fixed4 _Color, _Figure;
            float _Scale, _Radius;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
                float2 uv : TEXCOORD2;
                float3 objectPos : TEXCOORD3;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.uv = v.texcoord.xy;
                o.objectPos = v.vertex.xyz;
                return o;
            }

            // Returns four pseudorandom values in [0, 1]. Integer arithmetic gives the same result on every GPU.
            float4 hash(uint4 seed)
            {
                seed = (seed ^ seed >> 7) * 2654435761u;
                seed = (seed ^ seed >> 15) * 2654435761u;
                return (seed >> 16) / 65535.0;
            }

            // Value noise: a random value at each point of a 3D lattice, interpolated smoothly.
            float sampleNoise(float3 position)
            {
                uint4 corners = (uint)dot(floor(position) + 100, float3(1, 57, 113)) + uint4(0, 1, 57, 58);
                float3 weights = smoothstep(0, 1, frac(position));
                float4 face = lerp(hash(corners), hash(corners + 113), weights.z);
                float2 edge = lerp(face.xy, face.zw, weights.y);
                return lerp(edge.x, edge.y, weights.x);
            }

            float computePattern(float2 uv, float3 position)
            {
                #if defined(_PATTERN_RINGS)
                return smoothstep(-0.4, 0.4, sin(length(position.xy) * 4 * UNITY_PI));
                #elif defined(_PATTERN_NOISE)
                return sampleNoise(position * 2);
                #elif defined(_PATTERN_MARBLE)
                float turbulence = sampleNoise(position) + sampleNoise(position * 2.1) / 2 + sampleNoise(position * 4.3) / 4;
                return sqrt(abs(sin(position.x + position.y + turbulence * 4)) + 0.01);
                #else
                return smoothstep(-0.015, 0.015, _Radius - length(frac(uv) - 0.5));
                #endif
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 albedo = lerp(_Color.rgb, _Figure.rgb, computePattern(i.uv * _Scale, i.objectPos * _Scale));
                float light = dot(normalize(i.normal), _WorldSpaceLightPos0.xyz) * 0.4 + 0.6;
                return fixed4(albedo * light, 1);
            }
            ENDCG
        }
    }
}
