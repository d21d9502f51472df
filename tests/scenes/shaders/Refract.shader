Shader "Test/Refract" {
    Properties {
    }
    SubShader {
        Tags { "Queue" = "Transparent" }
        GrabPass { }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _GrabTexture;
            struct Varyings { float4 position : SV_POSITION; float4 screen : TEXCOORD0; };
            Varyings vert(appdata_base v) {
                Varyings o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.screen = ComputeGrabScreenPos(o.position) + float4(0.2 * v.normal.xy, 0, 0);
                return o;
            }
            float4 frag(Varyings i) : SV_Target { return tex2Dproj(_GrabTexture, i.screen) * float4(0.8, 1, 0.9, 1); }
            ENDCG
        }
    }
}
