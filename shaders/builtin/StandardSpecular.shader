// Physically based shading with the specular workflow. Keywords enable its texture maps.
Shader "Standard (Specular setup)" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _GlossMapScale ("Smoothness scale", Range(0, 1)) = 1
        [Enum(Specular Alpha, 0, Albedo Alpha, 1)] _SmoothnessTextureChannel ("Smoothness source", Float) = 0
        _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
        _SpecGlossMap ("Specular (RGB) and smoothness (A)", 2D) = "white" {}
        [ToggleOff] _SpecularHighlights ("Specular highlights", Float) = 1
        [ToggleOff] _GlossyReflections ("Reflections", Float) = 1
        _BumpScale ("Normal scale", Float) = 1
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
        _ParallaxMap ("Height map", 2D) = "black" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _OcclusionMap ("Occlusion map", 2D) = "white" {}
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _DetailMask ("Detail mask", 2D) = "white" {}
        _DetailAlbedoMap ("Detail albedo", 2D) = "grey" {}
        _DetailNormalMapScale ("Detail normal scale", Float) = 1
        [Normal] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
        [Enum(UV0, 0, UV1, 1)] _UVSec ("Detail UV set", Float) = 0
        [HideInInspector] _Mode ("Rendering mode", Float) = 0
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Depth write", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "PerformanceChecks" = "False" }
        CGINCLUDE
        #pragma target 3.0
        #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
        #pragma shader_feature _SPECGLOSSMAP
        #pragma shader_feature _NORMALMAP
        #pragma shader_feature _EMISSION
        #pragma shader_feature _PARALLAXMAP
        #pragma shader_feature _DETAIL_MULX2
        #pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
        #pragma shader_feature _SPECULARHIGHLIGHTS_OFF
        #define UNITY_SETUP_BRDF_INPUT SpecularSetup
        ENDCG
        Pass {
            Name "FORWARD"
            Tags { "LightMode" = "ForwardBase" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex vertBase
            #pragma fragment fragBase
            #pragma multi_compile_fwdbase
            #pragma multi_compile_instancing
            #pragma shader_feature _GLOSSYREFLECTIONS_OFF
            #pragma multi_compile_fog
            #include "UnityStandardCoreForward.cginc"
            ENDCG
        }
        Pass {
            Name "FORWARD_DELTA"
            Tags { "LightMode" = "ForwardAdd" }
            Blend [_SrcBlend] One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vertAdd
            #pragma fragment fragAdd
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            #include "UnityStandardCoreForward.cginc"
            ENDCG
        }
        Pass {
            Name "SHADOWCASTER"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vertShadowCaster
            #pragma fragment fragShadowCaster
            #pragma multi_compile_shadowcaster
            #pragma multi_compile_instancing
            #include "UnityStandardShadow.cginc"
            ENDCG
        }
        Pass {
            Name "DEFERRED"
            Tags { "LightMode" = "Deferred" }
            CGPROGRAM
            #pragma vertex vertDeferred
            #pragma fragment fragDeferred
            #pragma multi_compile_prepassfinal
            #pragma multi_compile_instancing
            #include "UnityStandardCore.cginc"
            ENDCG
        }
        Pass {
            Name "META"
            Tags { "LightMode" = "Meta" }
            Cull Off
            CGPROGRAM
            #pragma vertex vert_meta
            #pragma fragment frag_meta
            #include "UnityStandardMeta.cginc"
            ENDCG
        }
    }
}
