// Shows a model through its occluders. It must be drawn after them, hence the queue Geometry+10.
Shader "Lessons/X-Ray"
{
    Properties
    {
        _Color ("Color", Color) = (1, 0.7, 0.3, 1)
        _XRayColor ("X-ray color", Color) = (0.2, 0.8, 1, 1)
        _RimPower ("Rim power", Range(0.2, 5)) = 1.2
    }
    SubShader
    {
        Tags { "Queue" = "Geometry+10" "RenderType" = "Opaque" }

        CGINCLUDE
        #include "UnityCG.cginc"

        fixed4 _Color, _XRayColor;
        float _RimPower;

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
        ENDCG

        // The occluded parts. This pass comes first and writes no depth; otherwise the model would show through itself.
        Pass
        {
            Name "HIDDEN"
            ZTest Greater
            ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            fixed4 frag(v2f i) : SV_Target
            {
                float nDotV = saturate(dot(normalize(i.normal), normalize(i.toEye)));
                float rim = pow(1.001 - nDotV, _RimPower);
                return fixed4(_XRayColor.rgb, _XRayColor.a * (0.25 + 0.75 * rim));
            }
            ENDCG
        }

        Pass
        {
            Name "VISIBLE"
            Tags { "LightMode" = "ForwardBase" }
            ZTest LEqual
            ZWrite On

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            fixed4 frag(v2f i) : SV_Target
            {
                float light = dot(normalize(i.normal), _WorldSpaceLightPos0.xyz) * 0.5 + 0.5;
                return fixed4(_Color.rgb * lerp(float3(0.3, 0.34, 0.5), 1.08, light), 1);
            }
            ENDCG
        }
    }
}
