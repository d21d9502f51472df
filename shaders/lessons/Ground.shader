// A pale, tiled floor that fades into the background, so that shadows show well on it.
Shader "Lessons/Ground"
{
    Properties
    {
        _Color ("Middle", Color) = (0.62, 0.67, 0.78, 1)
        _Rim ("Rim", Color) = (0.078, 0.094, 0.137, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color, _Rim;

            fixed4 frag(v2f_img i) : SV_Target
            {
                float falloff = smoothstep(0.5, 0.15, length(i.uv - 0.5));
                float2 tileOffset = abs(frac(i.uv * 16) - 0.5);
                float gridLine = saturate((max(tileOffset.x, tileOffset.y) - 0.46) * 4);
                return fixed4(lerp(_Rim.rgb, _Color.rgb * (1 - gridLine), falloff), 1);
            }
            ENDCG
        }
    }
}
