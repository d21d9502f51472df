// Procedural instancing of mesh particles requires structured buffers, which WebGL2 lacks, so
// UNITY_PARTICLE_INSTANCING_ENABLED is never defined. These are Unity's functions for that case.
#ifndef UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED
#define UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED

void vertInstancingSetup() {}
void vertInstancingColor(inout fixed4 color) {}
void vertInstancingUVs(float2 uv, out float2 frameUv) { frameUv = 0; }
void vertInstancingUVs(float2 uv, out float2 frameUv, out float3 nextFrameUvAndBlend) {
    frameUv = 0;
    nextFrameUvAndBlend = 0;
}

#endif
