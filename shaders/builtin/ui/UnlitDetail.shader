// A UI image with a detail texture, whose coordinates are the second UV set in texels.
Shader "UI/Unlit/Detail" {
    Properties {
        [PerRendererData] _MainTex ("Texture", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        _DetailTex ("Detail", 2D) = "white" {}
        _Strength ("Detail strength", Range(0, 1)) = 0.2
        _StencilComp ("Stencil comparison", Float) = 8
        _Stencil ("Stencil reference", Float) = 0
        _StencilOp ("Stencil operation", Float) = 0
        _StencilWriteMask ("Stencil write mask", Float) = 255
        _StencilReadMask ("Stencil read mask", Float) = 255
        _ColorMask ("Color mask", Float) = 15
        [Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Alpha test", Float) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        LOD 100
        Blend SrcAlpha OneMinusSrcAlpha
        ColorMask [_ColorMask]
        Cull Off
        ZTest [unity_GUIZTestMode]
        ZWrite Off
        Stencil { Ref [_Stencil] Comp [_StencilComp] Pass [_StencilOp] ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask] }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
            #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
            #include "UIProgram.cginc"
            struct v2f {
                float4 pos : SV_POSITION;
                float4 color : COLOR;
                float4 uv : TEXCOORD0;
                float2 objectPosition : TEXCOORD1;
            };
            v2f vert(appdata_full v) {
                float2 detailUv = v.texcoord1.xy * _DetailTex_TexelSize.xy;
                float4 uv = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(detailUv, _DetailTex));
                // As in Unity, _Color applies twice.
                v2f o = {UnityObjectToClipPos(v.vertex), ApplyTint(v.color) * _Color, uv, v.vertex.xy};
                return o;
            }
            float4 frag(v2f i) : SV_Target {
                float4 color = (tex2D(_MainTex, i.uv.xy) + _TextureSampleAdd) * i.color;
                float alpha = ApplyClipping(color.a, UnityGet2DClipping(i.objectPosition, _ClipRect));
                return float4(color.rgb * SampleDetail(i.uv.zw, _Strength), alpha);
            }
            ENDCG
        }
    }
}
