// Receives Unity's shadows from every pixel light, and casts them through its Fallback.
Shader "Lessons/ShadowReceiver"
{
    Properties
    {
        _Color ("Color", Color) = (0.68, 0.73, 0.84, 1)
        [Enum(Shaded, 0, Shadow alone, 1, Cascades, 2)] _View ("Show", Float) = 0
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
            #pragma multi_compile_fog
            #include "Lighting.cginc"
            #include "AutoLight.cginc"

            fixed4 _Color;
            float _View;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
                SHADOW_COORDS(2)
                UNITY_FOG_COORDS(3)
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                // The macro reads v.vertex and o.pos, so those names are fixed.
                TRANSFER_SHADOW(o)
                UNITY_TRANSFER_FOG(o, o.pos);
                return o;
            }

            float3 getCascadeTint(float3 worldPos)
            {
                float depth = -mul(UNITY_MATRIX_V, float4(worldPos, 1)).z;
                return depth < _LightSplitsFar.x ? float3(1, 0.45, 0.4)
                     : depth < _LightSplitsFar.y ? float3(0.45, 0.9, 0.5)
                     : depth < _LightSplitsFar.z ? float3(0.4, 0.6, 1) : float3(1, 0.85, 0.35);
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float shadow = SHADOW_ATTENUATION(i);
                float diffuse = saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                float3 albedo = _View == 2 ? getCascadeTint(i.worldPos) : _Color.rgb;
                fixed4 color = fixed4(albedo * (unity_AmbientSky.rgb + _LightColor0.rgb * diffuse * shadow), 1);
                UNITY_APPLY_FOG(i.fogCoord, color);
                return _View == 1 ? fixed4(shadow.xxx, 1) : color;
            }
            ENDCG
        }
        // With multi_compile_fwdadd instead, the additional lights would have no shadows.
        Pass
        {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdadd_fullshadows
            #include "Lighting.cginc"
            #include "AutoLight.cginc"

            fixed4 _Color;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                TRANSFER_SHADOW(o)
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                // Declares `attenuation`: the distance attenuation times the shadow term.
                UNITY_LIGHT_ATTENUATION(attenuation, i, i.worldPos)
                float diffuse = saturate(dot(normalize(i.normal), normalize(UnityWorldSpaceLightDir(i.worldPos))));
                return fixed4(_Color.rgb * _LightColor0.rgb * diffuse * attenuation, 0);
            }
            ENDCG
        }
    }
    Fallback "VertexLit"
}
