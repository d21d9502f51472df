// GPU instancing and stereo. Each instance has its own uniform block, so an instanced property is a plain uniform.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED
#include "UnityShaderVariables.cginc"

#if SHADER_TARGET >= 35
#define UNITY_SUPPORT_INSTANCING
#endif
#define UNITY_SUPPORT_STEREO_INSTANCING
#define UNITY_INSTANCING_SUPPORT_FLEXIBLE_ARRAY_SIZE

uint unity_InstanceID;
#ifdef INSTANCING_ON
#define UNITY_INSTANCING_ENABLED
#define UNITY_INSTANCED_ARRAY_SIZE 2
static const int unity_BaseInstanceID = 0;
void UnitySetupInstanceID(uint instanceId) {}
void UnitySetupCompoundMatrices() {}
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_TRANSFER_INSTANCE_ID(from, to) to.instanceID = unity_InstanceID;
#else
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_TRANSFER_INSTANCE_ID(from, to)
#endif
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_GET_INSTANCE_ID(input) unity_InstanceID

// A shader may define these two before it includes this file.
#ifndef UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_INPUT_INSTANCE_ID DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
#ifndef UNITY_SETUP_INSTANCE_ID
#define UNITY_SETUP_INSTANCE_ID(input) DEFAULT_UNITY_SETUP_INSTANCE_ID(input)
#endif

#define UNITY_INSTANCING_CBUFFER_SCOPE_BEGIN(name) cbuffer name {
#define UNITY_INSTANCING_CBUFFER_SCOPE_END }
#define UNITY_INSTANCING_BUFFER_START(buffer)
#define UNITY_INSTANCING_BUFFER_END(buffer)
#define UNITY_INSTANCING_CBUFFER_START(buffer)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
// The property is the last of one or two arguments, because Unity 2017.3 added the buffer before it.
#define FRAGSCOPE_SECOND_ARGUMENT(first, second, ...) second
#define UNITY_ACCESS_INSTANCED_PROP(...) FRAGSCOPE_SECOND_ARGUMENT(__VA_ARGS__, __VA_ARGS__, 0)

// There is one eye, so the stereo macros are empty.
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO
#define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define DEFAULT_UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define DEFAULT_UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(output)
#define DEFAULT_UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to)
#define DEFAULT_UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

#endif
