// Bounds on everything that input controls. Input that exceeds one gets a diagnostic with the value and the limit.
#pragma once

namespace fragscope {

inline constexpr int kMaxDiagnostics = 100;

// Shader text.
inline constexpr int kMaxSourceBytes = 4 << 20;
// One .shader file. Generated toon shaders reach 8 MB and 5,000 properties.
inline constexpr int kMaxShaderFileBytes = 4 * kMaxSourceBytes;
inline constexpr int kMaxShaderProperties = 32'768;
// The HLSL of all of a shader's passes together, counting include blocks once for each program.
inline constexpr unsigned kMaxShaderProgramBytes = 8 * kMaxSourceBytes;
inline constexpr int kMaxIncludeDepth = 64;
// The total size of one program's includes. A file counts once for each time that it is included.
inline constexpr int kMaxIncludedBytes = 4 * kMaxSourceBytes;
inline constexpr int kMaxSourceFiles = 4096;
inline constexpr int kMaxMacroParameters = 256;
inline constexpr int kMaxExpandedTokens = 2'000'000;
inline constexpr int kMaxNesting = 200;
inline constexpr int kMaxOverloads = 256;
// In one fixed-function pass, and in one property list of a scene.
inline constexpr int kMaxProperties = 4096;
// In one shader.
inline constexpr int kMaxPasses = 256;
inline constexpr int kMaxTags = 256;
inline constexpr int kMaxKeywords = 512;
// References through UsePass and Fallback: their nesting depth, and their total count from one shader.
inline constexpr int kMaxShaderReferenceDepth = 32;
inline constexpr int kMaxShaderLookups = 4096;

// One stage of a program, after inlining and unrolling.
inline constexpr int kMaxInstructions = 200'000;
inline constexpr int kMaxArrayDwords = 16'384;
inline constexpr int kMaxInlinedNesting = 2 * kMaxNesting;
// A stage's inputs or outputs before dead code elimination, so far more than the varying limit.
inline constexpr int kMaxSignatureElements = 1024;
// The total iteration count of all loops, for one vertex or one fragment.
inline constexpr int kLoopBudget = 60'000;

// One function of a CPU kernel. Browsers accept at most 7,654,321 bytes and 50,000 locals.
inline constexpr int kMaxKernelBytes = 7'000'000;
inline constexpr int kMaxKernelLocals = 50'000;

// The engine's capacity for one program, which sizes its arrays. Platform::limits are what a program is checked
// against.
inline constexpr int kMaxUniformDwords = 4096;
inline constexpr int kMaxVaryings = 60;
inline constexpr int kMaxTextureSlots = 16;
inline constexpr int kMaxColorTargets = 4;

// Scenes.
inline constexpr int kMaxTextureSize = 8192;
inline constexpr int kMaxRenderTargetSize = 8192;
inline constexpr int kMaxVertices = 8'000'000;
inline constexpr int kMaxInstances = 100'000;
inline constexpr int kMaxDraws = 100'000;
inline constexpr int kMaxLights = 256;
// Layers that deferred lights exclude with their culling masks. Each needs one stencil bit.
inline constexpr int kMaxExcludedLightLayers = 8;
inline constexpr int kMaxModelTriangles = 16'000'000;
inline constexpr int kMaxFaceVertices = 4096;
// A text texture: the length of its text, and its width and height.
inline constexpr int kMaxTextBytes = 4096;
inline constexpr int kMaxTextTextureSize = 2048;
// In order: one texture's mip level 0, a scene's textures and meshes, a frame's surfaces, and a frame's uniform blocks.
inline constexpr int kMaxTextureMegabytes = 256;
inline constexpr int kMaxSceneMegabytes = 1024;
inline constexpr int kMaxSurfaceMegabytes = 1024;
inline constexpr int kMaxUniformMegabytes = 256;

// The textbook algorithms: a coordinate's magnitude, and the point count of a polygon or curve.
inline constexpr int kMaxCoordinate = 2000;
inline constexpr int kMaxControlPoints = 64;
// One run of an algorithm.
inline constexpr int kMaxAlgorithmSteps = 50'000;
inline constexpr int kMaxTraceVertices = 3'000'000;
inline constexpr int kMaxVolumeSamples = 64 << 20;

}  // namespace fragscope
