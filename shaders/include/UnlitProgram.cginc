// The vertex stage of the built-in unlit shaders.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST;

struct v2f {
    float4 pos : SV_POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

v2f vert(appdata_full v) {
    v2f o = (v2f)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.color = v.color;
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}
