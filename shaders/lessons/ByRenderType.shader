// For Camera.SetReplacementShader(shader, "RenderType"): each object is drawn by the SubShader that has its tag.
Shader "Lessons/ByRenderType"
{
    CGINCLUDE
    #include "UnityCG.cginc"

    sampler2D _MainTex;

    struct v2f
    {
        float4 pos : SV_POSITION;
        float2 uv : TEXCOORD0;
        float facing : TEXCOORD1;
    };

    v2f vert(appdata_base v)
    {
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.uv = v.texcoord.xy;
        o.facing = 0.35 + 0.65 * abs(dot(v.normal, normalize(ObjSpaceViewDir(v.vertex))));
        return o;
    }
    ENDCG

    // Blue.
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(float3(0.3, 0.55, 1) * i.facing, 1);
            }
            ENDCG
        }
    }
    // Green, alpha-tested with the object's own texture.
    SubShader
    {
        Tags { "RenderType" = "TransparentCutout" }
        Pass
        {
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            fixed4 frag(v2f i) : SV_Target
            {
                clip(tex2D(_MainTex, i.uv).a - 0.5);
                return fixed4(0.27, 0.83, 0.51, 1);
            }
            ENDCG
        }
    }
    // Orange, and alpha-blended.
    SubShader
    {
        Tags { "RenderType" = "Transparent" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(1, 0.6, 0.2, 0.6);
            }
            ENDCG
        }
    }
}
