// The surface function of terrain grass. The vertex color has the wind's tint, and the distance fade in alpha.
#include "TerrainEngine.cginc"

sampler2D _MainTex;
float _Cutoff;

struct Input {
    float2 uv_MainTex;
    float4 color : COLOR;
};

void surf(Input IN, inout SurfaceOutput o) {
    float4 color = tex2D(_MainTex, IN.uv_MainTex) * IN.color;
    clip(color.a - _Cutoff);
    o.Albedo = color.rgb;
}
