// The surface function of the Tree Creator shaders. Define TREE_LEAVES for translucency, and TREE_OPTIMIZED
// for the packed atlases that Unity's tree editor generates.
#include "UnityBuiltin3xTreeLibrary.cginc"

sampler2D _MainTex, _BumpMap, _BumpSpecMap, _GlossMap, _TranslucencyMap;
float _Shininess;

struct Input {
    float2 uv_MainTex;
    // Ambient occlusion is in alpha.
    float4 color : COLOR;
#ifdef BILLBOARD_FACE_CAMERA_POS
    float4 screenPos;
#endif
};

#ifdef TREE_LEAVES
#define TREE_OUTPUT LeafSurfaceOutput
#else
#define TREE_OUTPUT SurfaceOutput
#endif

void surf(Input IN, inout TREE_OUTPUT o) {
    float4 texel = tex2D(_MainTex, IN.uv_MainTex), translucency = tex2D(_TranslucencyMap, IN.uv_MainTex);
    o.Albedo = texel.rgb * IN.color.rgb * IN.color.a;
    o.Alpha = texel.a;
#ifdef BILLBOARD_FACE_CAMERA_POS
    if (_TreeInstanceColor.a < 1) o.Alpha *= ComputeAlphaCoverage(IN.screenPos, _TreeInstanceColor.a);
#endif
#ifdef TREE_OPTIMIZED
    float4 packed = tex2D(_BumpSpecMap, IN.uv_MainTex);
    o.Normal = UnpackNormalDXT5nm(packed);
    o.Gloss = translucency.a * _Color.r;
    o.Specular = packed.r;
    translucency.r = translucency.b;
#else
    o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
    o.Gloss = tex2D(_GlossMap, IN.uv_MainTex).a;
    o.Specular = _Shininess;
#endif
#ifdef TREE_LEAVES
    o.Translucency = translucency.r;
#endif
}
