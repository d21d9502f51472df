// The program of UI/Default and UI/DefaultETC1, whose clip rectangle has a soft edge.
#include "UIProgram.cginc"

float _UIMaskSoftnessX, _UIMaskSoftnessY;

struct v2f {
    float4 pos : SV_POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    // Twice the offset from the clip rectangle's center in xy, and the slope of the edge in zw.
    float4 mask : TEXCOORD1;
};

v2f vert(appdata_full v) {
    float4 position = UnityObjectToClipPos(v.vertex);
    float2 halfPixel = abs(position.w / mul((float2x2)UNITY_MATRIX_P, _ScreenParams.xy));
    float2 slope = 1 / (float2(_UIMaskSoftnessX, _UIMaskSoftnessY) + 4 * halfPixel);
    float4 rectangle = clamp(_ClipRect, -2e10, 2e10);
    float4 mask = float4(2 * v.vertex.xy - rectangle.xy - rectangle.zw, slope);
    v2f o = {position, ApplyTint(v.color), TRANSFORM_TEX(v.texcoord, _MainTex), mask};
    return o;
}

// Returns a premultiplied color. The tint's alpha is quantized to 8 bits, which removes interpolation error.
float4 ShadeImage(v2f i, float4 texel) {
    float2 coverage = saturate((_ClipRect.zw - _ClipRect.xy - abs(i.mask.xy)) * i.mask.zw);
    float alpha = ApplyClipping(texel.a * round(255 * i.color.a) / 255, coverage.x * coverage.y);
    return float4(texel.rgb * i.color.rgb, 1) * alpha;
}
