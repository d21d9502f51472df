// Unity's platform abstraction macros, with their WebGL2 definitions.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

#define UNITY_COMPILER_HLSLCC
#define UNITY_SUPPORT_DEPTH_FETCH 1
#define UNITY_FIXED_IS_HALF 1
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define UNITY_USE_RGBA_FOR_POINT_SHADOWS
#define UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS 1
#define SHADOWS_NATIVE
#define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#define UNITY_NEAR_CLIP_VALUE (-1.0)
// Unity's value for a desktop platform. WebGL2 guarantees only 4 color targets, which the compiler checks.
#define UNITY_ALLOWED_MRT_COUNT 8
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_0 0
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_90 1
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_180 2
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM_270 3
#define UNITY_DISPLAY_ORIENTATION_PRETRANSFORM 0

// Keywords of earlier Unity versions, derived from their replacements.
#if !defined(LIGHTMAP_ON) && !defined(LIGHTMAP_OFF)
#define LIGHTMAP_OFF 1
#endif
#if !defined(DIRLIGHTMAP_COMBINED) && !defined(DIRLIGHTMAP_OFF)
#define DIRLIGHTMAP_OFF 1
#endif
#if !defined(DYNAMICLIGHTMAP_ON) && !defined(DYNAMICLIGHTMAP_OFF)
#define DYNAMICLIGHTMAP_OFF 1
#endif
#ifdef UNITY_HDR_ON
#define HDR_LIGHT_PREPASS_ON 1
#endif
#ifdef UNITY_COLORSPACE_GAMMA
#define UNITY_NO_LINEAR_COLORSPACE 1
#endif

// Tessellation code compiles, although no pass that uses it can be drawn.
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints

#define FOGC FOG
#define SAMPLER_UNIFORM
#define UNITY_ATTEN_CHANNEL r
#define UNITY_ALPHA_CHANNEL a
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_UNROLLX(count) [unroll(count)]
#define UNITY_LOOP [loop]
#define UNITY_FASTOPT [fastopt]
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(coordinate) (coordinate)
#define UNITY_SAMPLE_1CHANNEL(tex, uv) tex2D(tex, uv).a
#define CBUFFER_START(name)
#define CBUFFER_END
#define CBUFFER_START_WITH_BINDING(name, set, binding)
#define GLOBAL_CBUFFER_START(name)
#define GLOBAL_CBUFFER_END
#define DECL_WITH_BINDING(type, name, set, binding) type name
#define UNITY_REQUIRE_ADVANCED_BLEND(mode)

// Microsoft's HLSL compiler accepts these type names in any letter case.
typedef float Float;
typedef float FLOAT;
typedef float4 Vector;
typedef float4x4 Matrix;

#define samplerRECT sampler2D
#define texRECT tex2D
#define texRECTlod tex2Dlod
#define texRECTbias tex2Dbias
#define texRECTproj tex2Dproj

#define UNITY_DECLARE_DEPTH_TEXTURE(tex) sampler2D tex
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(tex) Texture2DMS<float> tex;
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(tex) sampler2D tex;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(tex, uv) tex2D(tex, uv)
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define SAMPLE_RAW_DEPTH_TEXTURE(tex, uv) tex2D(tex, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(tex, uv) tex2Dproj(tex, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(tex, uv) tex2Dlod(tex, uv)
#define SAMPLE_DEPTH_TEXTURE(tex, uv) tex2D(tex, uv).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(tex, uv) tex2Dproj(tex, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(tex, uv) tex2Dlod(tex, uv).r
#define SAMPLE_DEPTH_CUBE_TEXTURE(tex, direction) texCUBE(tex, direction).r

// Shadow maps use comparison samplers. The reference depth is the coordinate's last component.
#define UNITY_DECLARE_SHADOWMAP(tex) Texture2D tex; SamplerComparisonState sampler##tex
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(tex) TextureCube tex; SamplerComparisonState sampler##tex
#define UNITY_SAMPLE_SHADOW(tex, position) tex.SampleCmpLevelZero(sampler##tex, (position).xy, (position).z)
#define UNITY_SAMPLE_SHADOW_PROJ(tex, position) \
    tex.SampleCmpLevelZero(sampler##tex, (position).xy / (position).w, (position).z / (position).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(tex, position) tex.SampleCmp(sampler##tex, (position).xyz, (position).w)
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(tex) sampler2D tex
#define UNITY_SAMPLE_SCREEN_SHADOW(tex, position) tex2Dproj(tex, position).r

// Textures with separate samplers. All texture dimensions share the same sampling macros.
#define UNITY_DECLARE_TEX2D(tex) Texture2D tex; SamplerState sampler##tex
#define UNITY_DECLARE_TEX2D_NOSAMPLER(tex) Texture2D tex
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(tex) Texture2D<int4> tex
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(tex) Texture2D<uint4> tex
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT UNITY_DECLARE_TEX2D_NOSAMPLER
#define UNITY_DECLARE_TEXCUBE(tex) TextureCube tex; SamplerState sampler##tex
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(tex) TextureCube tex
#define UNITY_DECLARE_TEX3D(tex) Texture3D tex; SamplerState sampler##tex
#define UNITY_DECLARE_TEX3D_NOSAMPLER(tex) Texture3D tex
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX2DARRAY(tex) Texture2DArray tex; SamplerState sampler##tex
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(tex) Texture2DArray tex
#define UNITY_DECLARE_TEX2DARRAY_MS(tex) Texture2DMSArray<float> tex; SamplerState sampler##tex
#define UNITY_DECLARE_TEX2DARRAY_MS_NOSAMPLER(tex) Texture2DArray<float> tex
#define UNITY_DECLARE_TEXCUBEARRAY(tex) TextureCubeArray tex; SamplerState sampler##tex
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(tex) TextureCubeArray tex

#define UNITY_SAMPLE_TEX2D(tex, uv) tex.Sample(sampler##tex, uv)
#define UNITY_SAMPLE_TEX2D_LOD(tex, uv, lod) tex.SampleLevel(sampler##tex, uv, lod)
#define UNITY_SAMPLE_TEX2D_SAMPLER(tex, owner, uv) tex.Sample(sampler##owner, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(tex, owner, uv, lod) tex.SampleLevel(sampler##owner, uv, lod)
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX3D_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD
#define SampleCubeReflection UNITY_SAMPLE_TEX2D_LOD

#define UNITY_ARGS_TEXCUBE(tex) TextureCube tex, SamplerState sampler##tex
#define UNITY_ARGS_TEX2DARRAY(tex) Texture2DArray tex, SamplerState sampler##tex
#define UNITY_ARGS_TEXCUBEARRAY(tex) TextureCubeArray tex, SamplerState sampler##tex
#define UNITY_ARGS_TEXCUBE_NOSAMPLER UNITY_DECLARE_TEXCUBE_NOSAMPLER
#define UNITY_ARGS_TEX2DARRAY_NOSAMPLER UNITY_DECLARE_TEX2DARRAY_NOSAMPLER
#define UNITY_ARGS_TEXCUBEARRAY_NOSAMPLER UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER
#define UNITY_PASS_TEXCUBE(tex) tex, sampler##tex
#define UNITY_PASS_TEXCUBE_SAMPLER(tex, owner) tex, sampler##owner
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(tex, owner, lod) tex, sampler##owner, lod
#define UNITY_PASS_TEXCUBE_NOSAMPLER(tex) tex
#define UNITY_PASS_TEX2DARRAY UNITY_PASS_TEXCUBE
#define UNITY_PASS_TEX2DARRAY_NOSAMPLER(tex) tex
#define UNITY_PASS_TEXCUBEARRAY UNITY_PASS_TEXCUBE
#define UNITY_PASS_TEXCUBEARRAY_NOSAMPLER(tex) tex

// Render pass inputs are ordinary textures.
#define FRAGSCOPE_FRAMEBUFFER_INPUT(type, index) type _UnityFBInput##index; float4 _UnityFBInput##index##_TexelSize;
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2D, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2D, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_INT(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2D<int4>, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_UINT(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2D<uint4>, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT_MS(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2DMS<float4>, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF_MS(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2DMS<float4>, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_INT_MS(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2DMS<int4>, index)
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_UINT_MS(index) FRAGSCOPE_FRAMEBUFFER_INPUT(Texture2DMS<uint4>, index)
#define UNITY_READ_FRAMEBUFFER_INPUT(index, pixel) _UnityFBInput##index.Load(uint3((pixel).xy, 0))
#define UNITY_READ_FRAMEBUFFER_INPUT_MS(index, sampleIndex, pixel) _UnityFBInput##index.Load(uint2((pixel).xy), sampleIndex)

#endif
