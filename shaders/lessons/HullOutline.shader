// The inverted hull: the model is drawn again, extruded along its normals and with front faces culled.
Shader "Lessons/Hull Outline"
{
    Properties
    {
        _Color ("Color", Color) = (0.35, 0.6, 1, 1)
        _OutlineColor ("Outline color", Color) = (1, 0.82, 0.25, 1)
        _Width ("Width", Range(0, 0.2)) = 0.06
        [Toggle] _Smoothed ("Smoothed normals, stored as tangents", Float) = 0
        [Toggle] _ScreenWidth ("Constant width on screen", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Geometry" "RenderType" = "Opaque" }

        CGINCLUDE
        #include "UnityCG.cginc"

        fixed4 _Color, _OutlineColor;
        float _Width, _Smoothed, _ScreenWidth;
        ENDCG

        Pass
        {
            Name "SURFACE"
            Tags { "LightMode" = "ForwardBase" }
            Cull Back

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
            Name "HULL"
            Cull Front

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 vert(appdata_tan v) : SV_POSITION
            {
                float3 normal = UnityObjectToWorldNormal(lerp(v.normal, v.tangent.xyz, _Smoothed));
                float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                // The perspective divide scales by 1 / w. Multiplying the width by w cancels it.
                float depth = UnityWorldToClipPos(worldPos).w;
                float width = _Width * lerp(1, depth / 6, _ScreenWidth);
                return UnityWorldToClipPos(worldPos + normal * width);
            }

            fixed4 frag() : SV_Target
            {
                return _OutlineColor;
            }
            ENDCG
        }
    }
}
