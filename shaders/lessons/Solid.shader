// An opaque surface with half-Lambert lighting. Its render state is Unity's default, stated explicitly.
Shader "Lessons/Solid"
{
    Properties
    {
        _Color ("Color", Color) = (0.8, 0.8, 0.8, 1)
        _Edge ("Light edges", Range(0, 1)) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Geometry" "RenderType" = "Opaque" }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            ZTest LEqual
            ZWrite On
            Cull Back

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;
            float _Edge;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
                float2 uv : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.uv = v.texcoord.xy;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float light = dot(normalize(i.normal), _WorldSpaceLightPos0.xyz) * 0.5 + 0.5;
                float3 color = _Color.rgb * lerp(float3(0.3, 0.34, 0.5), float3(1.1, 1.08, 1.04), light);
                float2 fromCenter = abs(i.uv - 0.5);
                float edge = smoothstep(0.478, 0.496, max(fromCenter.x, fromCenter.y));
                return fixed4(lerp(color, 1, edge * _Edge), 1);
            }
            ENDCG
        }
    }
    Fallback "VertexLit"
}
