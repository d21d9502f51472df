// A shader for GPU instancing: one draw call renders many instances, each with its own matrix and color.
Shader "Lessons/Instanced"
{
    Properties
    {
        _Color ("Color", Color) = (0.27, 0.83, 0.51, 1)
        _Sway ("Sway", Range(0, 1)) = 0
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
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            float _Sway;

            UNITY_INSTANCING_BUFFER_START(PerInstance)
                UNITY_DEFINE_INSTANCED_PROP(fixed4, _Color)
            UNITY_INSTANCING_BUFFER_END(PerInstance)

            struct v2f
            {
                float4 pos : SV_POSITION;
                fixed4 color : COLOR;
            };

            v2f vert(appdata_base v)
            {
                // After this macro, the built-in matrices are those of the current instance.
                UNITY_SETUP_INSTANCE_ID(v);
                // Shears the mesh by an amount that depends on the object's world position.
                v.vertex.x += v.vertex.y * _Sway * sin(unity_ObjectToWorld[0].w * 1.5 + unity_ObjectToWorld[2].w);

                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                float light = dot(UnityObjectToWorldNormal(v.normal), _WorldSpaceLightPos0.xyz) * 0.4 + 0.6;
                o.color = fixed4(UNITY_ACCESS_INSTANCED_PROP(PerInstance, _Color).rgb * light, 1);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return i.color;
            }
            ENDCG
        }
    }
}
