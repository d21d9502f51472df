// Video from two textures, ported from GLSL: vec3 becomes float3, texture2D becomes tex2D, matrix * vector becomes
// mul(), and a global constant needs "static const".
Shader "Lessons/YuvToRgb"
{
    Properties
    {
        [NoScaleOffset] _Luma ("Y", 2D) = "black" {}
        [NoScaleOffset] _Chroma ("U and V", 2D) = "gray" {}
        [Enum(BT709, 0, BT601, 1, Analog, 2)] _Standard ("Matrix", Float) = 0
        [Toggle] _Transposed ("Rows and columns swapped", Float) = 0
        _Bottom ("Leave the bottom alone", Range(0, 1)) = 0.12
    }
    SubShader
    {
        Pass
        {
            Cull Off ZTest Always ZWrite Off

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _Luma, _Chroma;
            float _Standard, _Transposed, _Bottom;

            // HLSL fills a matrix row by row. GLSL's mat3() takes the same nine numbers column by column.
            static const float3x3 bt709 = float3x3(1, 0, 1.7927,   1, -0.2132, -0.5329,   1, 2.1124, 0);
            static const float3x3 bt601 = float3x3(1, 0, 1.5960,   1, -0.3918, -0.8130,   1, 2.0172, 0);
            static const float3x3 analog = float3x3(1, 0, 1.28033,   1, -0.21482, -0.38059,   1, 2.12798, 0);

            fixed4 frag(v2f_img i) : SV_Target
            {
                // Limited range: black is 16, white is 235, and zero chroma is 128.
                float3 yuv = float3(tex2D(_Luma, i.uv).r, tex2D(_Chroma, i.uv).rg) - float3(16, 128, 128) / 255;
                yuv.x *= 255.0 / 219;
                clip(i.uv.y - _Bottom);

                float3x3 toRgb = bt709;
                if (_Standard == 1) toRgb = bt601;
                if (_Standard == 2) toRgb = analog;
                return fixed4(_Transposed ? mul(yuv, toRgb) : mul(toRgb, yuv), 1);
            }
            ENDCG
        }
    }
}
