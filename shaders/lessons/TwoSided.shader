// A transparent, two-sided convex mesh: one pass draws the back faces, then another the front faces.
Shader "Lessons/Two-Sided"
{
    Properties
    {
        _Color ("Outside", Color) = (0.3, 0.55, 1, 0.6)
        _Inside ("Inside", Color) = (1, 0.6, 0.25, 0.8)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }

        CGINCLUDE
        #include "UnityCG.cginc"

        fixed4 _Color, _Inside;

        v2f_img vert(appdata_img v)
        {
            v2f_img o;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.uv = v.texcoord;
            return o;
        }

        fixed4 frag(v2f_img i, fixed facing : VFACE) : SV_Target
        {
            fixed4 color = facing > 0 ? _Color : _Inside;
            float2 fromCenter = abs(i.uv - 0.5);
            float border = smoothstep(0.455, 0.465, max(fromCenter.x, fromCenter.y));
            return lerp(color, fixed4(color.rgb * 0.6 + 0.4, 1), border);
        }
        ENDCG

        Pass
        {
            Name "BACK"
            Cull Front
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }

        Pass
        {
            Name "FRONT"
            Cull Back
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
    }
}
