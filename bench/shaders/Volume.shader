// Counts depth-fail crossings of a shadow volume. The mesh needs edge quads.
Shader "Bench/Volume" {
  SubShader {
    Tags { "Queue" = "Geometry+10" }
    Pass {
      Cull Off ZWrite Off ZTest Less ColorMask 0 Offset 1, 4
      Stencil { ZFailFront DecrWrap ZFailBack IncrWrap }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "UnityCG.cginc"
      float4 vert(appdata_base v) : SV_POSITION {
        float3 world = mul(unity_ObjectToWorld, v.vertex).xyz;
        if (dot(UnityObjectToWorldNormal(v.normal), _WorldSpaceLightPos0.xyz) < 0) world -= 8 * _WorldSpaceLightPos0.xyz;
        return mul(UNITY_MATRIX_VP, float4(world, 1));
      }
      fixed4 frag() : SV_Target { return 0; }
      ENDCG
    }
  }
}
