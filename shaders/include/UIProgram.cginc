// The declarations, the tint and the clipping of the built-in UI shaders.
#include "UnityCG.cginc"
#include "UnityUI.cginc"

sampler2D _MainTex, _DetailTex;
float4 _MainTex_ST, _DetailTex_ST, _DetailTex_TexelSize, _Color, _TextureSampleAdd, _ClipRect;
float _Strength, _UIVertexColorAlwaysGammaSpace;

float4 ApplyTint(float4 vertexColor) {
    if (_UIVertexColorAlwaysGammaSpace != 0 && !IsGammaSpace()) vertexColor.rgb = UIGammaToLinear(vertexColor.rgb);
    return vertexColor * _Color;
}

// Returns the factor by which a detail texel multiplies the color.
float3 SampleDetail(float2 uv, float strength) {
    float4 texel = tex2D(_DetailTex, uv);
    return lerp(1, texel.rgb, texel.a * strength);
}

// Returns `alpha`, masked by the clip rectangle's `coverage`, and applies the alpha test.
float ApplyClipping(float alpha, float coverage) {
#ifdef UNITY_UI_CLIP_RECT
    alpha *= coverage;
#endif
#ifdef UNITY_UI_ALPHACLIP
    clip(alpha - 0.001);
#endif
    return alpha;
}
