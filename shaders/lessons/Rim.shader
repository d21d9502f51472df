// A rim outline: the surface takes another color where its normal is nearly perpendicular to the view direction.
Shader "Lessons/Rim"
{
    Properties
    {
        _Color ("Color", Color) = (0.3, 0.55, 1, 1)
        _RimColor ("Rim color", Color) = (1, 0.82, 0.25, 1)
        _Width ("Width", Range(0, 1)) = 0.45
        _Softness ("Softness", Range(0.01, 1)) = 0.6
    }
    SubShader
    {
        Tags { "Queue" = "Geometry" "RenderType" = "Opaque" }

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color, _RimColor;
            float _Width, _Softness;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 toEye : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.toEye = WorldSpaceViewDir(v.vertex);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 normal = normalize(i.normal);
                float light = dot(normal, _WorldSpaceLightPos0.xyz) * 0.5 + 0.5;
                float nDotV = dot(normal, normalize(i.toEye));
                float rim = saturate((_Width - nDotV) / _Softness + 0.5);
                return fixed4(lerp(_Color.rgb * lerp(0.3, 1.05, light), _RimColor.rgb, rim), 1);
            }
            ENDCG
        }
    }
}
