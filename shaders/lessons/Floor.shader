// A grid with a radial falloff. It is drawn first and writes no depth, so it does not affect any depth test.
Shader "Lessons/Floor"
{
    Properties
    {
        _Color ("Middle", Color) = (0.2, 0.24, 0.33, 1)
        _Rim ("Rim", Color) = (0.078, 0.094, 0.137, 1)
        _Cells ("Cells across", Float) = 16
    }
    SubShader
    {
        Tags { "Queue" = "Background" }
        Pass
        {
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color, _Rim;
            float _Cells;

            fixed4 frag(v2f_img i) : SV_Target
            {
                float2 fromCenter = i.uv * 2 - 1;
                float falloff = saturate(1 - dot(fromCenter, fromCenter));
                float2 cellOffset = abs(frac(i.uv * _Cells) - 0.5);
                float grid = saturate((max(cellOffset.x, cellOffset.y) - 0.465) * 10);
                return fixed4(lerp(_Rim.rgb, _Color.rgb, falloff * falloff * (1 + grid)), 1);
            }
            ENDCG
        }
    }
}
