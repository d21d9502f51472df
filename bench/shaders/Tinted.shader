// A tinted texture, alpha-tested when CUTOUT is defined. Each workload sets the render state.
Shader "Bench/Tinted" {
  Properties {
    _MainTex ("Texture", 2D) = "white" {}
    _Color ("Tint", Color) = (1, 1, 1, 1)
  }
  SubShader {
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature CUTOUT
      #include "UnityCG.cginc"
      sampler2D _MainTex;
      float4 _MainTex_ST, _Color;
      v2f_img vert(appdata_img v) {
        v2f_img o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
        return o;
      }
      fixed4 frag(v2f_img i) : SV_Target {
        fixed4 color = tex2D(_MainTex, i.uv) * _Color;
        #ifdef CUTOUT
        clip(color.a - 0.5);
        #endif
        return color;
      }
      ENDCG
    }
  }
}
