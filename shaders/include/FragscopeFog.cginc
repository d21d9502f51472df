// The fog macros of UnityCG.cginc. The fog factor is 1 where there is no fog. Below target 3.0 it is computed per
// vertex; from 3.0 on, the clip-space depth is interpolated and the factor is computed per pixel.
#if defined(UNITY_PASS_DEFERRED) || defined(UNITY_PASS_SHADOWCASTER)
#undef FOG_LINEAR
#undef FOG_EXP
#undef FOG_EXP2
#endif

#if defined(FOG_LINEAR)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = (depth) * unity_FogParams.z + unity_FogParams.w
#elif defined(FOG_EXP)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = exp2(-(depth) * unity_FogParams.y)
#elif defined(FOG_EXP2)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = exp2(-(depth) * (depth) * unity_FogParams.x * unity_FogParams.x)
#else
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = 0
#endif
#define UNITY_CALC_FOG_FACTOR(depth) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(depth))
#define UNITY_FOG_LERP_COLOR(color, fogColor, factor) color.rgb = lerp((fogColor).rgb, (color).rgb, saturate(factor))
#define UNITY_FOG_COORDS_PACKED(texcoordIndex, type) type fogCoord : TEXCOORD##texcoordIndex;

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#if SHADER_TARGET < 30 || defined(SHADER_API_MOBILE)
#define FRAGSCOPE_WRITE_FOG(varying, clipPos) UNITY_CALC_FOG_FACTOR((clipPos).z); varying = unityFogFactor
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, clipPos) o.tSpace1.y = tangentSign; FRAGSCOPE_WRITE_FOG(o.tSpace2.y, clipPos)
#define UNITY_APPLY_FOG_COLOR(fog, color, fogColor) UNITY_FOG_LERP_COLOR(color, fogColor, (fog).x)
#else
#define FRAGSCOPE_WRITE_FOG(varying, clipPos) varying = (clipPos).z
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, clipPos) FRAGSCOPE_WRITE_FOG(o.tSpace2.y, clipPos)
#define UNITY_APPLY_FOG_COLOR(fog, color, fogColor) UNITY_CALC_FOG_FACTOR((fog).x); UNITY_FOG_LERP_COLOR(color, fogColor, unityFogFactor)
#endif
#define FRAGSCOPE_READ_FOG(varying) float _unity_fogCoord = varying
#define UNITY_FOG_COORDS(texcoordIndex) UNITY_FOG_COORDS_PACKED(texcoordIndex, float1)
// Fog replaces the bitangent in the varyings, so the bitangent is recomputed.
#define UNITY_RECONSTRUCT_TBN(i) \
    UNITY_EXTRACT_TBN_T(i); UNITY_EXTRACT_TBN_N(i); UNITY_EXTRACT_TBN_B(i); UNITY_CORRECT_TBN_B_SIGN(i) \
    UNITY_RECONSTRUCT_TBN_0; UNITY_RECONSTRUCT_TBN_1; UNITY_RECONSTRUCT_TBN_2
#else
#define FRAGSCOPE_WRITE_FOG(varying, clipPos)
#define FRAGSCOPE_READ_FOG(varying)
#define UNITY_FOG_COORDS(texcoordIndex)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, clipPos)
#define UNITY_APPLY_FOG_COLOR(fog, color, fogColor)
#define UNITY_RECONSTRUCT_TBN(i) UNITY_EXTRACT_TBN(i)
#endif

#define UNITY_TRANSFER_FOG(o, clipPos) FRAGSCOPE_WRITE_FOG(o.fogCoord.x, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(o, clipPos) FRAGSCOPE_WRITE_FOG(o.worldPos.w, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, clipPos) FRAGSCOPE_WRITE_FOG(o.eyeVec.w, clipPos)
#define UNITY_EXTRACT_FOG(i) FRAGSCOPE_READ_FOG(i.fogCoord)
#define UNITY_EXTRACT_FOG_FROM_TSPACE(i) FRAGSCOPE_READ_FOG(i.tSpace2.y)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(i) FRAGSCOPE_READ_FOG(i.worldPos.w)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(i) FRAGSCOPE_READ_FOG(i.eyeVec.w)

#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(fog, color) UNITY_APPLY_FOG_COLOR(fog, color, float4(0, 0, 0, 0))
#else
#define UNITY_APPLY_FOG(fog, color) UNITY_APPLY_FOG_COLOR(fog, color, unity_FogColor)
#endif
