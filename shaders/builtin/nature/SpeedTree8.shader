// A SpeedTree 8 mesh or billboard, with Standard lighting and subsurface scattering.
Shader "Nature/SpeedTree8" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        [Toggle(EFFECT_HUE_VARIATION)] _HueVariationKwToggle ("Hue variation", Float) = 0
        _HueVariationColor ("Hue variation color", Color) = (1, 0.5, 0, 0.1)
        [Toggle(EFFECT_BUMP)] _NormalMapKwToggle ("Normal mapping", Float) = 0
        _BumpMap ("Normal map", 2D) = "bump" {}
        _ExtraTex ("Smoothness (R), metallic (G), occlusion (B)", 2D) = "(0.5, 0, 1)" {}
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _Metallic ("Metallic", Range(0, 1)) = 0
        [Toggle(EFFECT_SUBSURFACE)] _SubsurfaceKwToggle ("Subsurface", Float) = 0
        _SubsurfaceTex ("Subsurface texture", 2D) = "white" {}
        _SubsurfaceColor ("Subsurface color", Color) = (1, 1, 1, 1)
        _SubsurfaceIndirect ("Subsurface indirect", Range(0, 1)) = 0.25
        [Toggle(EFFECT_BILLBOARD)] _BillboardKwToggle ("Billboard", Float) = 0
        _BillboardShadowFade ("Billboard shadow fade", Range(0, 1)) = 0.5
        [Enum(No, 2, Yes, 0)] _TwoSided ("Two-sided", Int) = 2
        [KeywordEnum(None, Fastest, Fast, Better, Best, Palm)] _WindQuality ("Wind quality", Range(0, 5)) = 0
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "IgnoreProjector" = "True" "RenderType" = "TransparentCutout" "DisableBatching" = "LODFading" }
        LOD 400
        Cull [_TwoSided]
        CGPROGRAM
        #pragma surface SpeedTreeSurf SpeedTreeSubsurface vertex:SpeedTreeVert addshadow
        #pragma target 3.0
        #pragma multi_compile_vertex LOD_FADE_PERCENTAGE
        #pragma shader_feature_local _WINDQUALITY_NONE _WINDQUALITY_FASTEST _WINDQUALITY_FAST _WINDQUALITY_BETTER _WINDQUALITY_BEST _WINDQUALITY_PALM
        #pragma shader_feature_local EFFECT_BILLBOARD
        #pragma shader_feature_local EFFECT_HUE_VARIATION
        #pragma shader_feature_local EFFECT_SUBSURFACE
        #pragma shader_feature_local EFFECT_BUMP
        #pragma shader_feature_local EFFECT_EXTRA_TEX
        #define ENABLE_WIND
        #define EFFECT_BACKSIDE_NORMALS
        #include "SpeedTree8Common.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
