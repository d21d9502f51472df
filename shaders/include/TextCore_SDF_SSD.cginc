// Signed distance field text, antialiased with screen-space derivatives. Its output has premultiplied alpha.
// Requires UnityCG.cginc and TextCore_Properties.cginc.
sampler2D _GUIClipTexture;
float4x4 unity_GUIClipTextureMatrix;
float4 _MainTex_TexelSize;

struct vertex_t {
    float4 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    // A glyph is bold if w <= 0.
    float4 texcoord0 : TEXCOORD0;
    float2 texcoord1 : TEXCOORD1;
};
struct pixel_t {
    float4 position : SV_POSITION;
    float4 faceColor : COLOR;
    float4 outlineColor : COLOR1;
    float2 texcoord0 : TEXCOORD0;
    // (the field's value on the edge, the UV distance of a unit step of the field, half the outline's width, 0)
    float4 param : TEXCOORD1;
    float2 clipUV : TEXCOORD2;
    // The underlay's UV in xy, and the opacity in z.
    float4 texcoord2 : TEXCOORD3;
    float4 underlayColor : COLOR2;
};

float4 SRGBToLinear(float4 color) {
    return float4(color.rgb < 0.04045 ? color.rgb / 12.92 : pow((color.rgb + 0.055) / 1.055, 2.4), color.a);
}

float4 FragscopePremultiply(float4 color) { return float4(color.rgb, 1) * color.a; }

pixel_t VertShader(vertex_t v) {
    float4 color = v.color;
#if FORCE_LINEAR && !UNITY_COLORSPACE_GAMMA
    color = SRGBToLinear(color);
#endif
#if UNDERLAY_ON || UNDERLAY_INNER
    // The opacity applies after compositing with the underlay.
    color.a = 1;
#endif
    float dilation = (v.texcoord0.w <= 0 ? _WeightBold : _WeightNormal) / 4 + _FaceDilate;
    float2 underlayOffset =
        float2(_UnderlayOffsetX, _UnderlayOffsetY) * _ScaleRatioC * _GradientScale * _MainTex_TexelSize.xy;
    pixel_t o = {
        UnityObjectToClipPos(v.position + float4(_VertexOffsetX, _VertexOffsetY, 0, 0)),
        FragscopePremultiply(_FaceColor * color),
        FragscopePremultiply(_OutlineColor) * color.a,
        v.texcoord0.xy,
        float4(0.5 - 0.5 * dilation * _ScaleRatioA, 1.3333 * _GradientScale * (1 + _Sharpness) * _MainTex_TexelSize.x,
               0.5 * _OutlineWidth * _ScaleRatioA, 0),
        mul(unity_GUIClipTextureMatrix, float4(UnityObjectToViewPos(v.position).xy, 0, 1)).xy,
        float4(v.texcoord0.xy - underlayOffset, v.color.a, 0),
        FragscopePremultiply(_UnderlayColor)};
    return o;
}

float4 PixShader(pixel_t i) : SV_Target {
    float pixelsPerUnit = i.param.y * rsqrt(abs(determinant(float2x2(ddx(i.texcoord0), ddy(i.texcoord0)))));
    float slope = pixelsPerUnit / (1 + pixelsPerUnit * _OutlineSoftness * _ScaleRatioA);
    float coverage = 0.5 + slope * (tex2D(_MainTex, i.texcoord0).a - i.param.x);
#ifdef OUTLINE_ON
    float halfWidth = slope * i.param.z;
    float outline = sqrt(min(1, 2 * halfWidth)) * (1 - saturate(coverage - halfWidth));
    float4 color = lerp(i.faceColor, i.outlineColor, outline) * saturate(coverage + halfWidth);
#else
    float4 color = i.faceColor * saturate(coverage);
#endif
#if UNDERLAY_ON || UNDERLAY_INNER
    float underlaySlope = pixelsPerUnit / (1 + pixelsPerUnit * _UnderlaySoftness * _ScaleRatioC);
    float underlay = saturate(
        0.5 + underlaySlope * (tex2D(_MainTex, i.texcoord2.xy).a - i.param.x + 0.5 * _UnderlayDilate * _ScaleRatioC));
#if UNDERLAY_INNER
    underlay = (1 - underlay) * saturate(coverage - i.param.z);
#endif
    color = (color + i.underlayColor * underlay * (1 - color.a)) * i.texcoord2.z;
#endif
    return color * tex2D(_GUIClipTexture, i.clipUV).a;
}
