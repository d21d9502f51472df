Shader "Seed/Surface" {
  CGINCLUDE
  struct Input { float2 uv2_T; float4 tint : COLOR; float3 viewDir; float own[2]; float side : VFACE; };
  ENDCG
  SubShader {
    CGPROGRAM
    #pragma surface surf Lambert vertex:move alphatest:_Cut addshadow alpha:fade
    #pragma shader_feature_local _ ON
    #pragma target 3.0
    void move(inout appdata_tan v, out Input o) { o = (Input)0; v.vertex = mul(UNITY_MATRIX_MVP, v.vertex); }
    void surf(Input IN, inout SurfaceOutput o) { o.Normal = IN.viewDir * IN.own[1]; }
    ENDCG
  }
}
