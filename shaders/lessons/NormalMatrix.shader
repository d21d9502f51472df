// Transforms normals to world space with the model matrix, which is incorrect, or with its inverse transpose.
Shader "Lessons/NormalMatrix"
{
    Properties
    {
        _Color ("Color", Color) = (1, 0.72, 0.3, 1)
        [Toggle] _InverseTranspose ("Inverse transpose", Float) = 1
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

            fixed4 _Color;
            float _InverseTranspose;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                // mul(v, M) multiplies by the transpose of M. UnityObjectToWorldNormal does the same.
                float3 correct = mul(v.normal, (float3x3)unity_WorldToObject);
                float3 incorrect = mul((float3x3)unity_ObjectToWorld, v.normal);
                o.normal = normalize(_InverseTranspose ? correct : incorrect);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(_Color.rgb * (0.15 + 0.85 * saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz))), 1);
            }
            ENDCG
        }
    }
}
