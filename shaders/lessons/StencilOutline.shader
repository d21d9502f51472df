// An outline of the silhouette only: the model writes _Ref to the stencil buffer, and an extruded copy is drawn where
// the stencil value differs.
Shader "Lessons/Stencil Outline"
{
    Properties
    {
        _Color ("Color", Color) = (0.35, 0.6, 1, 1)
        _OutlineColor ("Outline color", Color) = (1, 0.82, 0.25, 1)
        _Width ("Width", Range(0, 0.2)) = 0.06
        [IntRange] _Ref ("Stencil value", Range(1, 255)) = 1
    }
    SubShader
    {
        Tags { "Queue" = "Geometry+10" "RenderType" = "Opaque" }

        CGINCLUDE
        #include "UnityCG.cginc"

        fixed4 _Color, _OutlineColor;
        float _Width;
        ENDCG

        Pass
        {
            Name "SURFACE"
            Tags { "LightMode" = "ForwardBase" }
            Stencil { Ref [_Ref] Comp Always Pass Replace }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float light = dot(normalize(i.normal), _WorldSpaceLightPos0.xyz) * 0.5 + 0.5;
                return fixed4(_Color.rgb * lerp(float3(0.3, 0.34, 0.5), 1.08, light), 1);
            }
            ENDCG
        }

        Pass
        {
            Name "OUTLINE"
            Stencil { Ref [_Ref] Comp NotEqual }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 vert(appdata_base v) : SV_POSITION
            {
                float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                return UnityWorldToClipPos(worldPos + UnityObjectToWorldNormal(v.normal) * _Width);
            }

            fixed4 frag() : SV_Target
            {
                return _OutlineColor;
            }
            ENDCG
        }
    }
}
