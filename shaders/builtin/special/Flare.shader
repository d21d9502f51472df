// An additive lens flare, with no depth test.
Shader "FX/Flare" {
    Properties {
        _MainTex ("Texture", 2D) = "black" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend One One
            Cull Off
            ZTest Always
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            #include "UnlitProgram.cginc"
            float4 frag(v2f i) : SV_Target { return tex2D(_MainTex, i.uv) * float4(i.color.rgb, 1); }
            ENDCG
        }
    }
}
