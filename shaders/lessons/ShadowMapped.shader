// Manual shadow mapping. A script sets _WorldToMap, which transforms a world position to the shadow map's UV and to the
// depth that Lessons/LightDepth would store.
Shader "Lessons/ShadowMapped"
{
    Properties
    {
        _Color ("Color", Color) = (0.68, 0.73, 0.84, 1)
        [NoScaleOffset] _Map ("Shadow map", 2D) = "white" {}
        _Bias ("Bias", Range(0, 0.1)) = 0.008
        [Toggle(FILTERED)] _Filtered ("Average nine comparisons", Float) = 0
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
            #pragma shader_feature FILTERED
            #include "UnityCG.cginc"

            fixed4 _Color;
            sampler2D_float _Map;
            float4 _Map_TexelSize;
            float4x4 _WorldToMap;
            float _Bias;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                return o;
            }

            // Returns 0 if the shadow map has an occluder nearer to the light than this point, and otherwise 1.
            float sampleShadow(float3 shadowCoord, float2 texelOffset)
            {
                float occluderDepth = tex2Dlod(_Map, float4(shadowCoord.xy + texelOffset * _Map_TexelSize.xy, 0, 0)).r;
                return shadowCoord.z - _Bias <= occluderDepth;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 shadowCoord = mul(_WorldToMap, float4(i.worldPos, 1)).xyz;
                float visibility = 0;
                #ifdef FILTERED
                for (int y = -1; y <= 1; y++)
                    for (int x = -1; x <= 1; x++)
                        visibility += sampleShadow(shadowCoord, float2(x, y)) / 9;
                #else
                visibility = sampleShadow(shadowCoord, 0);
                #endif
                float diffuse = saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                return fixed4(_Color.rgb * (float3(0.3, 0.33, 0.44) + diffuse * visibility), 1);
            }
            ENDCG
        }
    }
}
