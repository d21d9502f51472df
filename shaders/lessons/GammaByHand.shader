// Diffuse lighting with the two sRGB conversions that Linear color space applies automatically. Disable both in Linear.
Shader "Lessons/GammaByHand"
{
    Properties
    {
        _MainTex ("Albedo", 2D) = "white" {}
        [Toggle] _Decode ("Decode the texture", Float) = 0
        [Toggle] _Encode ("Encode the result", Float) = 0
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
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Decode, _Encode;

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

            // The sRGB curve approximates a power of 2.2, with a short linear segment near black.
            float3 decodeSrgb(float3 encoded)
            {
                return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
            }

            float3 encodeSrgb(float3 light)
            {
                return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(max(light, 0.0031308), 1 / 2.4) - 0.055;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 albedo = tex2D(_MainTex, i.uv).rgb;
                if (_Decode) albedo = decodeSrgb(albedo);
                float3 light = albedo * saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                return fixed4(_Encode ? encodeSrgb(light) : light, 1);
            }
            ENDCG
        }
    }
}
