// The default sprite program. Its output has premultiplied alpha.
#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED
#include "UnityCG.cginc"

sampler2D _MainTex, _AlphaTex;
float4 _Color, _RendererColor;
float2 _Flip;
float _EnableExternalAlpha;

// A SpriteRenderer never sets _Flip to 0, so that value means that the shader does not declare these two properties.
// They then have a SpriteRenderer's defaults.
float4 GetSpriteRendererColor() { return any(_Flip) || any(_RendererColor) ? _RendererColor : 1; }
float2 GetSpriteFlip() { return any(_Flip) ? _Flip : 1; }
#define _RendererColor GetSpriteRendererColor()
#define _Flip GetSpriteFlip()

struct appdata_t {
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct v2f {
    float4 vertex : SV_POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position * float3(flip, 1), 1); }

float4 SampleSpriteTexture(float2 uv) {
    float4 texel = tex2D(_MainTex, uv);
#ifdef ETC1_EXTERNAL_ALPHA
    texel.a = lerp(texel.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha);
#endif
    return texel;
}

v2f SpriteVert(appdata_t v) {
    UNITY_SETUP_INSTANCE_ID(v);
    v2f o = {UnityObjectToClipPos(UnityFlipSprite(v.vertex.xyz, _Flip)), v.color * _Color * _RendererColor, v.texcoord};
#ifdef PIXELSNAP_ON
    o.vertex = UnityPixelSnap(o.vertex);
#endif
    return o;
}

float4 SpriteFrag(v2f i) : SV_Target {
    float4 color = SampleSpriteTexture(i.texcoord) * i.color;
    return float4(color.rgb * color.a, color.a);
}

#endif
