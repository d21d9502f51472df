// Rippling water with Fresnel reflection: transparent at normal incidence and reflective at grazing angles.
Shader "Lessons/Water"
{
    Properties
    {
        [NoScaleOffset] _Cube ("Sky", Cube) = "" {}
        _Ripples ("Ripples", Range(0, 0.2)) = 0.035
        _HeadOn ("Reflection head-on", Range(0, 1)) = 0.02
        _Grazing ("Reflection when grazing", Range(0, 1)) = 1
        _Power ("Power", Range(1, 8)) = 5
        [Toggle] _ShowTerm ("Show the Fresnel term", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            samplerCUBE _Cube;
            float _Ripples, _HeadOn, _Grazing, _Power, _ShowTerm;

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

            fixed4 frag(v2f i) : SV_Target
            {
                float3 toEye = normalize(UnityWorldSpaceViewDir(i.worldPos));
                float2 waves = sin(float2(dot(i.worldPos.xz, float2(3.1, 1.7)), dot(i.worldPos.xz, float2(-1.3, 4.3))) + _Time.y);
                // Distant ripples are smaller than a pixel, so they are faded out to avoid aliasing.
                float2 slope = (waves + waves.yx * 0.6) * _Ripples * saturate(toEye.y * 6);
                float3 normal = normalize(float3(slope.x, 1, slope.y));

                float fresnel = lerp(_HeadOn, _Grazing, pow(1 - saturate(dot(normal, toEye)), _Power));
                float3 sky = texCUBE(_Cube, reflect(-toEye, normal)).rgb;
                return _ShowTerm ? fixed4(fresnel.xxx, 1) : fixed4(sky, fresnel);
            }
            ENDCG
        }
    }
}
