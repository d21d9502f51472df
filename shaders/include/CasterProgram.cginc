// The ShadowCaster program of the VertexLit shaders. Define CASTER_ALPHA_TEST to clip by the texture's alpha.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Cutoff;

struct v2f {
    V2F_SHADOW_CASTER;
    float2 uv : TEXCOORD1;
};

v2f vert(appdata_base v) {
    UNITY_SETUP_INSTANCE_ID(v);
    v2f o;
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
    return o;
}

float4 frag(v2f i) : SV_Target {
#ifdef CASTER_ALPHA_TEST
    clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
#endif
    SHADOW_CASTER_FRAGMENT(i)
}
