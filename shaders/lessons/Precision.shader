// Emulates the rounding of half and fixed, which a desktop GPU treats as float. Real hardware rounds after every
// operation; this shader rounds only at two points.
Shader "Lessons/Precision"
{
    Properties
    {
        [NoScaleOffset] _MainTex ("Texture", 2D) = "white" {}
        [Enum(float, 0, half, 1, fixed, 2)] _Type ("Type", Float) = 0
        _Scroll ("Added to the UVs", Range(0, 100)) = 0
        _Shine ("Highlight", Range(0, 1)) = 0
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
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Type, _Scroll, _Shine;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
                float2 uv : TEXCOORD2;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.uv = v.texcoord.xy;
                return o;
            }

            // A half has 11 significant bits, so its step grows with the value. A fixed steps by 1/256 in [-2, 2].
            float2 quantize(float2 value)
            {
                if (_Type == 1) return f16tof32(f32tof16(value));
                if (_Type == 2) return clamp(round(value * 256) / 256, -2, 2);
                return value;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 albedo = tex2Dlod(_MainTex, float4(frac(quantize(i.uv + _Scroll)), 0, 0)).rgb;
                float3 normal = normalize(i.normal);
                float3 halfDir = normalize(_WorldSpaceLightPos0.xyz + UNITY_MATRIX_V[2].xyz);
                float highlight = pow(quantize(saturate(dot(normal, halfDir))).x, 60);
                return fixed4(lerp(albedo, lerp(float3(0.1, 0.16, 0.4), float3(1, 0.95, 0.8), highlight), _Shine), 1);
            }
            ENDCG
        }
    }
}
