// A lit UI image with normal and detail maps that refract the screen.
Shader "UI/Lit/Refraction Detail" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Specular ("Specular color", Color) = (0, 0, 0, 0)
        _MainTex ("Texture", 2D) = "white" {}
        _MainBump ("Normal map", 2D) = "bump" {}
        _Mask ("Specular (R), shininess (G), refraction (B)", 2D) = "white" {}
        _DetailTex ("Detail", 2D) = "white" {}
        _DetailBump ("Detail normal map", 2D) = "bump" {}
        _DetailMask ("Detail mask", 2D) = "white" {}
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.2
        _Focus ("Focus", Range(-100, 100)) = -100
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
        LOD 400
        Blend SrcAlpha OneMinusSrcAlpha
        ColorMask [_ColorMask]
        Cull Off
        ZTest [unity_GUIZTestMode]
        ZWrite Off
        Stencil { Ref [_Stencil] Comp [_StencilComp] Pass [_StencilOp] ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask] }
        GrabPass { Name "BASE" Tags { "LightMode" = "Always" } }
        CGPROGRAM
        #pragma surface surf UI vertex:vert alpha noshadow novertexlights nolightmap nofog
        #pragma target 3.0
        #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
        #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
        #define UI_REFRACTION
        #define UI_DETAIL
        #include "UILitSurface.cginc"
        ENDCG
    }
    Fallback "UI/Lit/Detail"
}
