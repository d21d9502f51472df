// Draws _CameraDepthNormalsTexture: pass 0 for the RenderType Opaque, and pass 1 for TransparentCutout.
Shader "Hidden/Fragscope/DepthNormals" {
    CGINCLUDE
    #include "UnityCG.cginc"
    sampler2D _MainTex;
    float4 _MainTex_ST, _Color;
    float _Cutoff;

    struct Varyings {
        float4 position : SV_POSITION;
        float2 uv : TEXCOORD0;
        float4 normalAndDepth : TEXCOORD1;
    };

    Varyings vert(appdata_base v) {
        Varyings output;
        output.position = UnityObjectToClipPos(v.vertex);
        output.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
        output.normalAndDepth = float4(COMPUTE_VIEW_NORMAL, COMPUTE_DEPTH_01);
        return output;
    }

    float4 fragOpaque(Varyings input) : SV_Target {
        return EncodeDepthNormal(input.normalAndDepth.w, normalize(input.normalAndDepth.xyz));
    }

    float4 fragCutout(Varyings input) : SV_Target {
        clip(tex2D(_MainTex, input.uv).a * _Color.a - _Cutoff);
        return fragOpaque(input);
    }
    ENDCG

    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment fragOpaque
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment fragCutout
            ENDCG
        }
    }
}
