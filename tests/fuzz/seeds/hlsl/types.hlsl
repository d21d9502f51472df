interface I { float f(); };
class C : I { float2x3 m; float f() { return mul(m._m00_m11, m)[1] + this.m[1].z; } };
typedef struct { noperspective half3 n : NORMAL; vector<float, 4> p : SV_POSITION; } V;
cbuffer B : register(b0) { matrix mvp; C c; }
struct O { fixed4 a : SV_Target1; float z : SV_Depth; };
float g(I i) { return i.f(); }
void vert(float4 p : POSITION, out V v, out float d : SV_ClipDistance) { v = (V)g(c); v.p = mul(mvp, p); }
O frag(V v, fixed f : VFACE) {
  O o = {normalize(v.n), pow(f, 3), determinant(transpose((float3x3)mvp))};
  sincos(atan2(f, 1), o.a.x, o.a.y);
  o.a += lerp(f16tof32(asuint(f)), smoothstep(0, 1, modf(f, o.z)), any(cross(v.n, refract(v.n, 1, f))));
  return o;
}
