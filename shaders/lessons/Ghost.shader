// A transparent model. The first pass, which has no program, is a depth prepass, so that only the model's nearest
// surface is blended.
Shader "Lessons/Ghost"
{
    Properties
    {
        _Color ("Color", Color) = (0.4, 0.7, 1, 0.7)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }

        Pass
        {
            Name "DEPTH"
            ZWrite On
            ColorMask 0
        }

        Pass
        {
            Name "COLOR"
            Tags { "LightMode" = "ForwardBase" }
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;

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
                float rim = 1 - saturate(dot(normal, normalize(i.toEye)));
                return fixed4(_Color.rgb * lerp(0.3, 1.1, light) + rim * rim * 0.5, _Color.a);
            }
            ENDCG
        }
    }
}
