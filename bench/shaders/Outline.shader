// A sprite outline from a center tap and a ring of twelve taps.
Shader "Bench/Outline" {
  Properties {
    _MainTex ("Sprite", 2D) = "white" {}
    _Width ("Width in UV", Float) = 0.01
  }
  SubShader {
    Tags { "Queue" = "Transparent" }
    Pass {
      ZWrite Off
      Blend SrcAlpha OneMinusSrcAlpha
      CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"
      sampler2D _MainTex;
      float _Width;
      fixed4 frag(v2f_img i) : SV_Target {
        fixed4 sprite = tex2D(_MainTex, i.uv);
        float maxAlpha = 0;
        for (int tap = 0; tap < 12; tap++) {
          float angle = radians(30 * tap);
          maxAlpha = max(maxAlpha, tex2D(_MainTex, i.uv + float2(cos(angle), sin(angle)) * _Width).a);
        }
        return lerp(fixed4(1, 0.8, 0, maxAlpha), sprite, sprite.a);
      }
      ENDCG
    }
  }
}
