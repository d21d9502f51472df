// Pass 0 is a bright-pass filter, pass 1 blurs along _Direction, and pass 2 composites _Bloom over the source.
Shader "Bench/Bloom" {
  Properties { _MainTex ("Source", 2D) = "white" {} }
  SubShader {
    Cull Off ZWrite Off ZTest Always
    CGINCLUDE
    #pragma vertex vert_img
    #pragma fragment frag
    #include "UnityCG.cginc"
    sampler2D _MainTex, _Bloom;
    float4 _MainTex_TexelSize, _Direction;
    ENDCG
    Pass {
      CGPROGRAM
      fixed4 frag(v2f_img i) : SV_Target { return saturate((tex2D(_MainTex, i.uv) - 0.5) * 2); }
      ENDCG
    }
    Pass {
      CGPROGRAM
      fixed4 frag(v2f_img i) : SV_Target {
        float4 sum = 0;
        for (int tap = -4; tap <= 4; tap++) {
          sum += tex2D(_MainTex, i.uv + 1.5 * tap * _Direction.xy * _MainTex_TexelSize.xy) * exp(-tap * tap / 8.0) * 0.204;
        }
        return sum;
      }
      ENDCG
    }
    Pass {
      CGPROGRAM
      fixed4 frag(v2f_img i) : SV_Target {
        fixed4 bloom = tex2D(_Bloom, i.uv);
        return tex2D(_MainTex, i.uv) * (1 - bloom) + bloom;
      }
      ENDCG
    }
  }
}
