// Draws with its fallback, as in Unity.
Shader "UI/Unlit/Text Detail" {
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
    Fallback "UI/Unlit/Detail"
}
