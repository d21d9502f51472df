float u; int4 list[3]; static const float table[] = {1, 2, 3}; static uint calls;
int find(int p, inout float2 v, out bool b, float k = 2) {
  static int n = 1;
  for (int i = 0; i < 4; i++) { if (i == p) continue; v[i] += table[i]; if (v.x > k) return i % n++; }
  switch (p) { case 1: b = true; case 2: break; default: calls <<= 1; }
  return -1;
}
float4 vert(uint id : SV_VertexID, out int2 a[2] : TEXCOORD0) : SV_POSITION { a[id] = list[id]; return u++; }
float4 frag(int2 a[2] : TEXCOORD0, float4 p : VPOS) : SV_Target {
  bool b; float g[2][2];
  [loop] do { g[a[0].x][1] = find(p.x, p.zw, b) / a[1].y; } while (--p.y > 0);
  while (b) { if (ddx(p.x) < u) break; discard; }
  return b ? g[1][1] : p;
}
