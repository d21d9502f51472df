Shader "Test/Blur" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Pass {
            ZTest Always Cull Off ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            float4 _MainTex_TexelSize;
            v2f_img vert(appdata_img v) { return vert_img(v); }
            float4 frag(v2f_img i) : SV_Target {
                float4 sum = 0;
                for (int tap = -2; tap <= 2; tap++) sum += tex2D(_MainTex, i.uv + tap * float2(1.5, 0.5) * _MainTex_TexelSize.xy);
                return sum / 5;
            }
            ENDCG
        }
    }
}
