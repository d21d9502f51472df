// The prelude of fixed-function passes.
#include "UnityCG.cginc"

// Fixed-function lighting (`Lighting On`). Light colors are halved, because texture combiners double them.
void FragscopeComputeFixedFunctionLighting(float4 vertex, float3 normal, float shininess,
                                           out float3 diffuse, out float3 specular) {
    float3 viewPos = UnityObjectToViewPos(vertex.xyz);
    float3 viewNormal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));
    diffuse = specular = 0;
    for (int index = 0; index < 8; ++index) {
        float3 toLight;
        float3 light = 0.5 * FragscopeEvaluateVertexLight(index, viewPos, true, toLight);
        float facing = dot(viewNormal, toLight);
        float highlight = pow(max(dot(viewNormal, normalize(toLight - normalize(viewPos))), 0.000001), shininess * 128);
        diffuse += light * max(facing, 0);
        specular += facing > 0 ? light * highlight : 0;
    }
}
