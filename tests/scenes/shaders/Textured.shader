Shader "Test/Textured" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            float4 _MainTex_ST;
            v2f_img vert(appdata_img v) { return vert_img(v); }
            float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)); }
            ENDCG
        }
    }
}
