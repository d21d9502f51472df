// The complete forward path: one base pass, then one additive pass for each additional pixel light.
Shader "Lessons/ForwardLights"
{
    Properties
    {
        _Color ("Albedo", Color) = (0.85, 0.85, 0.85, 1)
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
            #pragma multi_compile_fwdbase
            #include "UnityCG.cginc"
            #include "Lighting.cginc"

            fixed4 _Color;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
                float3 vertexLight : TEXCOORD2;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                // Ambient light and the least important lights are encoded as spherical harmonics.
                o.vertexLight = ShadeSH9(float4(o.normal, 1));
                #ifdef VERTEXLIGHT_ON
                o.vertexLight += Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
                    unity_LightColor[0].rgb, unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                    unity_4LightAtten0, o.worldPos, o.normal);
                #endif
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float diffuse = saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                return fixed4(_Color.rgb * (i.vertexLight + _LightColor0.rgb * diffuse), 1);
            }
            ENDCG
        }
        Pass
        {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdadd
            #include "Lighting.cginc"
            #include "AutoLight.cginc"

            fixed4 _Color;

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
                // Falls to 0 at the light's range, and outside a spot light's cone.
                UNITY_LIGHT_ATTENUATION(attenuation, i, i.worldPos)
                float diffuse = saturate(dot(normalize(i.normal), normalize(UnityWorldSpaceLightDir(i.worldPos))));
                return fixed4(_Color.rgb * _LightColor0.rgb * diffuse * attenuation, 0);
            }
            ENDCG
        }
    }
}
