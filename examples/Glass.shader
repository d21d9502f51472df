// Tinted glass with a Fresnel rim: opacity increases at grazing view angles.
Shader "Examples/Glass"
{
    Properties
    {
        _Color ("Tint", Color) = (0.45, 0.8, 1, 0.25)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Pass
        {
            ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;

            struct v2f
            {
                float4 position : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 viewDir : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.viewDir = WorldSpaceViewDir(v.vertex);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float rim = pow(1 - saturate(dot(normalize(i.normal), normalize(i.viewDir))), 2);
                return lerp(_Color, 1, rim);
            }
            ENDCG
        }
    }
}
