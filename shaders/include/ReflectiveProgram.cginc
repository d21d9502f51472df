// The programs of the Reflective shaders that have no per-pixel lighting.
#include "UnityCG.cginc"

sampler2D _MainTex, _BumpMap;
samplerCUBE _Cube;
float4 _MainTex_ST, _BumpMap_ST, _Color, _ReflectColor;

// The vectors are in world space.
struct v2f {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 incident : TEXCOORD1;
    float3 reflected : TEXCOORD2;
    float3 tangent : TEXCOORD3;
    float3 bitangent : TEXCOORD4;
    float3 normal : TEXCOORD5;
    float3 light : COLOR;
    UNITY_FOG_COORDS(6)
};

v2f vert(appdata_tan v) {
    v2f o = (v2f)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(v.texcoord, _BumpMap));
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.tangent = UnityObjectToWorldDir(v.tangent.xyz);
    o.bitangent = cross(o.normal, o.tangent) * v.tangent.w;
    o.incident = -WorldSpaceViewDir(v.vertex);
    o.reflected = reflect(o.incident, o.normal);
    o.light = ShadeVertexLightsFull(v.vertex, v.normal, 4, true) * _Color.rgb;
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 ShadeReflection(v2f i) : SV_Target {
    float4 color = texCUBE(_Cube, i.reflected) * _ReflectColor * tex2D(_MainTex, i.uv.xy).a;
    UNITY_APPLY_FOG(i.fogCoord, color);
    return float4(color.rgb, 1);
}

// Includes the ambient light.
float4 ShadeBumpedReflection(v2f i) : SV_Target {
    float3 normal = mul(UnpackNormal(tex2D(_BumpMap, i.uv.zw)), float3x3(i.tangent, i.bitangent, i.normal));
    float4 texel = tex2D(_MainTex, i.uv.xy);
    float4 color =
        UNITY_LIGHTMODEL_AMBIENT * texel + texCUBE(_Cube, reflect(i.incident, normal)) * _ReflectColor * texel.a;
    UNITY_APPLY_FOG(i.fogCoord, color);
    return float4(color.rgb, 1);
}

// For an additive pass, so fog fades it to black.
float4 ShadeVertexLit(v2f i) : SV_Target {
    float4 color = float4(tex2D(_MainTex, i.uv.xy).rgb * i.light, 1);
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, float4(0, 0, 0, 0));
    return color;
}
