// The surface function of the terrain shaders. It is Lambert unless TERRAIN_SPECULAR or TERRAIN_STANDARD_SHADER is
// defined.
#ifdef TERRAIN_STANDARD_SHADER
#include "UnityPBSLighting.cginc"
#define TERRAIN_INSTANCED_PERPIXEL_NORMAL
#define TERRAIN_SURFACE_OUTPUT SurfaceOutputStandard
#endif
#include "TerrainSplatmapCommon.cginc"

float _Shininess, _Metallic0, _Metallic1, _Metallic2, _Metallic3, _Smoothness0, _Smoothness1, _Smoothness2;
float _Smoothness3;

void surf(Input IN, inout TERRAIN_SURFACE_OUTPUT o) {
    float4 control, diffuse;
#ifdef TERRAIN_STANDARD_SHADER
    SplatmapMix(IN, float4(_Smoothness0, _Smoothness1, _Smoothness2, _Smoothness3), control, o.Alpha, diffuse,
                o.Normal);
    o.Smoothness = diffuse.a;
    o.Metallic = dot(control, float4(_Metallic0, _Metallic1, _Metallic2, _Metallic3));
#else
    SplatmapMix(IN, control, o.Alpha, diffuse, o.Normal);
#endif
#ifdef TERRAIN_SPECULAR
    o.Gloss = diffuse.a;
    o.Specular = _Shininess;
#endif
    o.Albedo = diffuse.rgb;
}
