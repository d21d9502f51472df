// Samples a cube map along the reflected ray, the refracted ray, or both.
Shader "Lessons/Environment"
{
    Properties
    {
        [NoScaleOffset] _Cube ("Environment", Cube) = "" {}
        [Enum(Reflect, 0, Refract, 1, Fresnel mix, 2)] _Mode ("Rays", Float) = 0
        _Index ("Index of refraction", Range(1, 2.5)) = 1.5
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            samplerCUBE _Cube;
            float _Mode, _Index;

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
                float3 normal = normalize(i.normal);
                float3 ray = -normalize(UnityWorldSpaceViewDir(i.worldPos));
                fixed4 reflected = texCUBE(_Cube, reflect(ray, normal));
                // Only the entering ray is refracted. Real glass would refract it again on exit.
                fixed4 refracted = texCUBE(_Cube, refract(ray, normal, 1 / _Index));

                // Schlick's approximation: the reflectance is f0 at normal incidence, and rises to 1 at grazing angles.
                float f0 = pow((_Index - 1) / (_Index + 1), 2);
                float fresnel = lerp(f0, 1, pow(1 - saturate(dot(normal, -ray)), 5));
                return lerp(refracted, reflected, _Mode == 2 ? fresnel : 1 - _Mode);
            }
            ENDCG
        }
    }
}
