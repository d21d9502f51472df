// BRDF terms that the Standard shader no longer uses. As in Unity, they exist only together with UnityStandardBRDF.cginc.
#if defined(UNITY_STANDARD_BRDF_INCLUDED) && !defined(FRAGSCOPE_DEPRECATED_INCLUDED)
#define FRAGSCOPE_DEPRECATED_INCLUDED

half DotClamped(half3 a, half3 b) { return SHADER_TARGET < 30 ? saturate(dot(a, b)) : max(dot(a, b), 0); }
half LambertTerm(half3 normal, half3 lightDir) { return DotClamped(normal, lightDir); }
half BlinnTerm(half3 normal, half3 halfDir) { return DotClamped(normal, halfDir); }
half RoughnessToSpecPower(half perceptual) { return PerceptualRoughnessToSpecPower(perceptual); }
half RDFBlinnPhongNormalizedTerm(half nh, half power) { return NDFBlinnPhongNormalizedTerm(nh, power) / 4; }
half3 DecodeHDR_NoLinearSupportInSM2(half4 texel, half4 decode) {
    return IsGammaSpace() && SHADER_TARGET < 30 ? texel.rgb * texel.a * decode.x : DecodeHDR(texel, decode);
}

half3 LazarovFresnelTerm(half3 f0, half roughness, half cosine) { return lerp(f0, 1, Pow5(1 - cosine) / (4 - 3 * roughness)); }
half3 SebLagardeFresnelTerm(half3 f0, half roughness, half cosine) { return FresnelLerp(f0, max(f0, roughness), cosine); }

half ImplicitVisibilityTerm() { return 1; }
half KelemenVisibilityTerm(half lh) { return 1 / (lh * lh); }
half ModifiedKelemenVisibilityTerm(half lh, half perceptual) {
    return KelemenVisibilityTerm(lerp(lh, 1, perceptual * perceptual * sqrt(2 / UNITY_PI)));
}
half SmithGGXVisibilityTerm(half nl, half nv, half perceptual) { return SmithVisibilityTerm(nl, nv, perceptual * perceptual / 2); }
half CookTorranceVisibilityTerm(half nl, half nv, half nh, half vh) {
    half2 occlusion = 2 * nh * half2(nl, nv) / (vh + 0.00001);
    return min(min(occlusion.x, occlusion.y), 1) / (nl * nv + 0.0001);
}

#ifdef UNITY_COLORSPACE_GAMMA
#define FRAGSCOPE_SQUARE_IN_GAMMA(x) ((x) * (x))
#else
#define FRAGSCOPE_SQUARE_IN_GAMMA(x) (x)
#endif
#define unity_LightGammaCorrectionConsts_8 FRAGSCOPE_SQUARE_IN_GAMMA(8)
#define unity_LightGammaCorrectionConsts_HalfDivPI FRAGSCOPE_SQUARE_IN_GAMMA(UNITY_INV_TWO_PI)
#define unity_LightGammaCorrectionConsts_PIDiv4 FRAGSCOPE_SQUARE_IN_GAMMA(UNITY_PI / 4)
#define unity_LightGammaCorrectionConsts_SqrtHalfPI FRAGSCOPE_SQUARE_IN_GAMMA(0.79788456)

#endif
