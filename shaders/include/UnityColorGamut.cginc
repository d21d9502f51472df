// Transfer functions and gamut conversions for HDR displays. Requires UnityCG.cginc.
#ifndef UNITY_COLOR_GAMUT_INCLUDED
#define UNITY_COLOR_GAMUT_INCLUDED

#define kColorGamutSRGB 0
#define kColorGamutRec709 1
#define kColorGamutRec2020 2
#define kColorGamutDisplayP3 3
#define kColorGamutHDR10 4
#define kColorGamutDolbyHDR 5
#define kColorGamutP3D65G22 6
#define kReferenceLuminanceWhiteForRec709 80

static const float3x3 Rec709ToRec2020 = {0.627402, 0.329292, 0.043306, 0.069095, 0.919544,
                                         0.01136,  0.016394, 0.088028, 0.895578};
static const float3x3 Rec2020ToRec709 = {1.660496,  -0.587656, -0.07284,  -0.124547, 1.132895,
                                         -0.008348, -0.018154, -0.100597, 1.118751};
static const float3x3 Rec709ToP3D65Mat = {0.822462, 0.177538, 0, 0.033194, 0.966806, 0, 0.017083, 0.072397, 0.91052};
static const float3x3 P3D65MatToRec709 = {1.22494, -0.22494, 0, -0.042056, 1.042056, 0, -0.019637, -0.078636, 1.098273};

float3 LinearToSRGB(float3 x) { return x < 0.0031308 ? 12.92 * x : 1.055 * pow(abs(x), 1 / 2.4) - 0.055; }
float3 SRGBToLinear(float3 x) { return x < 0.04045 ? x / 12.92 : pow(abs(x + 0.055) / 1.055, 2.4); }
float3 LinearToGamma22(float3 x) { return pow(abs(x), 1 / 2.2); }
float3 Gamma22ToLinear(float3 x) { return pow(abs(x), 2.2); }

// The perceptual quantizer of SMPTE ST 2084, in which a linear 1 is 10,000 nits.
#define PQ_M1 0.1593017578125
#define PQ_M2 78.84375
#define PQ_C1 0.8359375
#define PQ_C2 18.8515625
#define PQ_C3 18.6875
float3 LinearToST2084(float3 x) {
    x = pow(abs(x), PQ_M1);
    return pow((PQ_C1 + PQ_C2 * x) / (1 + PQ_C3 * x), PQ_M2);
}
float3 ST2084ToLinear(float3 x) {
    x = pow(abs(x), 1 / PQ_M2);
    return pow(max(0, x - PQ_C1) / (PQ_C2 - PQ_C3 * x), 1 / PQ_M1);
}

// Encodes a scene color for a display with `gamut`. `whiteNits` is the luminance of a scene value of 1.
float3 SimpleHDRDisplayToneMapAndOETF(float3 color, int gamut, bool isGamma, float whiteNits, float maxNits) {
    if (isGamma || IsGammaSpace()) {
        [unroll] for (int channel = 0; channel < 3; channel++) color[channel] = GammaToLinearSpaceExact(color[channel]);
    }
    if (gamut == kColorGamutSRGB) return IsGammaSpace() ? color : LinearToSRGB(color);
    float3 nits = color * whiteNits;
    if (gamut == kColorGamutHDR10) return LinearToST2084(mul(Rec709ToRec2020, nits / 10000));
    if (gamut == kColorGamutP3D65G22) return LinearToGamma22(mul(Rec709ToP3D65Mat, nits / maxNits));
    return nits / kReferenceLuminanceWhiteForRec709;
}

float3 InverseSimpleHDRDisplayToneMapAndOETF(float3 color, int gamut, bool isGamma, float whiteNits, float maxNits) {
    if (gamut == kColorGamutSRGB) color = IsGammaSpace() ? color : SRGBToLinear(color);
    else if (gamut == kColorGamutHDR10) color = mul(Rec2020ToRec709, ST2084ToLinear(color)) * 10000 / whiteNits;
    else if (gamut == kColorGamutP3D65G22) color = mul(P3D65MatToRec709, Gamma22ToLinear(color)) * maxNits / whiteNits;
    else color *= kReferenceLuminanceWhiteForRec709 / whiteNits;
    if (isGamma || IsGammaSpace()) {
        [unroll] for (int channel = 0; channel < 3; channel++) color[channel] = LinearToGammaSpaceExact(color[channel]);
    }
    return color;
}

#endif
