sampler2D s; samplerCUBE c; Texture2D<float2> t; Texture2DArray a; SamplerState p; RWBuffer<int> b;
float4 read(sampler x, float4 uv) { return tex2Dproj(x, uv) + tex2D(x, uv.xy, ddx(uv), fwidth(uv)); }
float4 vert(float4 v : POSITION, out float4 uv : TEXCOORD) : POSITION { uv = v; return tex2Dlod(s, v); }
float4 frag(float4 uv : TEXCOORD0) : COLOR {
  uint w, h; t.GetDimensions(w, h);
  for (int i = 0; i < 3; i++) { if (uv.x > w) break; uv += read(s, uv); clip(uv); }
  if (uv.y) return texCUBEbias(c, uv) + a.SampleGrad(p, uv, 1, 2) + t.Gather(p, uv, int2(1, 0));
  return t.Load(uv).x + t[uv.xy].y + t.SampleCmp(p, uv, h);
}
