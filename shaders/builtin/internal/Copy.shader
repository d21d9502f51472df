// A blit with no material.
Shader "Hidden/Fragscope/Copy" {
    SubShader {
        Pass {
            Cull Off ZTest Always ZWrite Off
            CGPROGRAM
            #pragma vertex FragscopeVertFullScreen
            #pragma fragment frag
            #include "FragscopeFullScreen.cginc"
            sampler2D _MainTex;
            float4 frag(v2f_img input) : SV_Target { return tex2D(_MainTex, input.uv); }
            ENDCG
        }
    }
}
