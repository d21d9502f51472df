// The entry points of the Standard shader's forward passes, in their full or their simplified form.
#ifndef UNITY_STANDARD_CORE_FORWARD_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_INCLUDED
#ifdef UNITY_NO_FULL_STANDARD_SHADER
#define UNITY_STANDARD_SIMPLE 1
#endif

#define FRAGSCOPE_DEFINE_FORWARD_PASS(Pass, Varyings, Implementation) \
    Varyings vert##Pass(VertexInput v) { return vertForward##Implementation(v); } \
    half4 frag##Pass(Varyings i) : SV_Target { return fragForward##Implementation##Internal(i); }

#if UNITY_STANDARD_SIMPLE
#include "UnityStandardCoreForwardSimple.cginc"
FRAGSCOPE_DEFINE_FORWARD_PASS(Base, VertexOutputBaseSimple, BaseSimple)
FRAGSCOPE_DEFINE_FORWARD_PASS(Add, VertexOutputForwardAddSimple, AddSimple)
#else
#include "UnityStandardCore.cginc"
FRAGSCOPE_DEFINE_FORWARD_PASS(Base, VertexOutputForwardBase, Base)
FRAGSCOPE_DEFINE_FORWARD_PASS(Add, VertexOutputForwardAdd, Add)
#endif

#endif
