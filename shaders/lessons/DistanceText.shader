// Text from a signed distance field, whose alpha is 0.5 on the edge of a glyph and decreases outside it.
// The glyph, its outline and its glow are three thresholds on one sample.
Shader "Lessons/Distance Field Text"
{
    Properties
    {
        _MainTex ("Distance field", 2D) = "black" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        _OutlineColor ("Outline color", Color) = (0.3, 0.55, 1, 1)
        _Width ("Width", Range(0, 0.45)) = 0.25
        _Softness ("Outline softness", Range(0.02, 0.5)) = 0.03
        [Toggle] _ShowField ("Show the field", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }

        Pass
        {
            Blend One OneMinusSrcAlpha
            ZWrite Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            fixed4 _Color, _OutlineColor;
            float _Width, _Softness, _ShowField;

            fixed4 frag(v2f_img i) : SV_Target
            {
                float field = tex2D(_MainTex, i.uv).a;
                float glyph = saturate((field - 0.485) / 0.03);
                float outline = saturate((field - (0.5 - _Width)) / _Softness);
                return lerp(lerp(_OutlineColor * outline, _Color, glyph), field, _ShowField);
            }
            ENDCG
        }
    }
}
