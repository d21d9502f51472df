// The vertex stage and the soft-particle fade of the Legacy particle shaders.
#include "UnityCG.cginc"

sampler2D _MainTex;
UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
float4 _MainTex_ST, _TintColor;
float _InvFade;

struct v2f {
    float4 pos : SV_POSITION;
    float4 color : COLOR;
    // The current flipbook frame in xy, and the next in zw.
    float4 uv : TEXCOORD0;
    float frameBlend : TEXCOORD1;
    // The eye depth is in z.
    float4 screenPos : TEXCOORD2;
    UNITY_FOG_COORDS(3)
};

v2f vert(appdata_full v) {
    v2f o = (v2f)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.color = v.color;
    o.uv = v.texcoord * _MainTex_ST.xyxy + _MainTex_ST.zwzw;
    o.frameBlend = v.texcoord1.x;
    o.screenPos = ComputeScreenPos(o.pos);
    COMPUTE_EYEDEPTH(o.screenPos.z);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

// Returns a factor that falls to 0 where the particle meets opaque geometry.
float ComputeSoftFade(v2f i) {
#ifdef SOFTPARTICLES_ON
    return saturate(_InvFade *
                    (LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.screenPos)) - i.screenPos.z));
#else
    return 1;
#endif
}

// Returns the vertex color, with the fade applied to its alpha.
float4 GetFadedColor(v2f i) { return float4(i.color.rgb, i.color.a * ComputeSoftFade(i)); }
