// Text whose coverage is the texture's alpha, with no depth test.
Shader "GUI/Text Shader" {
    Properties {
        _MainTex ("Font texture", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend SrcAlpha OneMinusSrcAlpha
            Cull Off
            ZTest Always
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnlitProgram.cginc"
            float4 _Color;
            float4 frag(v2f i) : SV_Target { return i.color * _Color * float4(1, 1, 1, tex2D(_MainTex, i.uv).a); }
            ENDCG
        }
    }
}
