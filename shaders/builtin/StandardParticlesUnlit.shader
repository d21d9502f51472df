// Unlit particles. The scene loader derives the keywords and the hidden properties, as Unity's inspector does.
Shader "Particles/Standard Unlit" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
        _BumpScale ("Normal scale", Float) = 1
        _BumpMap ("Normal map", 2D) = "bump" {}
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _DistortionStrength ("Distortion strength", Float) = 1
        _DistortionBlend ("Distortion blend", Range(0, 1)) = 0.5
        _SoftParticlesNearFadeDistance ("Soft fade start", Float) = 0
        _SoftParticlesFarFadeDistance ("Soft fade end", Float) = 1
        _CameraNearFadeDistance ("Camera fade start", Float) = 1
        _CameraFarFadeDistance ("Camera fade end", Float) = 2
        [HideInInspector] _Mode ("Rendering mode", Float) = 0
        [HideInInspector] _ColorMode ("Color mode", Float) = 0
        [HideInInspector] _FlipbookMode ("Flipbook blending", Float) = 0
        [HideInInspector] _LightingEnabled ("Lighting", Float) = 0
        [HideInInspector] _DistortionEnabled ("Distortion", Float) = 0
        [HideInInspector] _EmissionEnabled ("Emission enabled", Float) = 0
        [HideInInspector] _BlendOp ("Blend operation", Float) = 0
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Depth write", Float) = 1
        [HideInInspector] _Cull ("Cull mode", Float) = 2
        [HideInInspector] _SoftParticlesEnabled ("Soft particles", Float) = 0
        [HideInInspector] _CameraFadingEnabled ("Camera fading", Float) = 0
        [HideInInspector] _SoftParticleFadeParams ("Soft fade parameters", Vector) = (0, 0, 0, 0)
        [HideInInspector] _CameraFadeParams ("Camera fade parameters", Vector) = (0, 0, 0, 0)
        [HideInInspector] _ColorAddSubDiff ("Color mode parameters", Vector) = (0, 0, 0, 0)
        [HideInInspector] _DistortionStrengthScaled ("Scaled distortion strength", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "IgnoreProjector" = "True" "PreviewType" = "Plane" "PerformanceChecks" = "False" }
        BlendOp [_BlendOp]
        Blend [_SrcBlend] [_DstBlend]
        ZWrite [_ZWrite]
        Cull [_Cull]
        ColorMask RGB
        CGINCLUDE
        #pragma target 2.5
        #pragma multi_compile_instancing
        #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
        #pragma shader_feature _REQUIRE_UV2
        ENDCG
        GrabPass {
            Tags { "LightMode" = "GrabPass" }
            "_GrabTexture"
        }
        Pass {
            Name "SHADOWCASTER"
            Tags { "LightMode" = "ShadowCaster" }
            BlendOp Add Blend One Zero ZWrite On Cull Off
            CGPROGRAM
            #pragma vertex vertParticleShadowCaster
            #pragma fragment fragParticleShadowCaster
            #pragma multi_compile_shadowcaster
            #include "UnityStandardParticleShadow.cginc"
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vertParticleUnlit
            #pragma fragment fragParticleUnlit
            #pragma multi_compile_fog
            #pragma shader_feature _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
            #pragma multi_compile_particles
            #pragma shader_feature _NORMALMAP
            #pragma shader_feature _EMISSION
            #pragma shader_feature _FADING_ON
            #pragma shader_feature EFFECT_BUMP
            #include "UnityStandardParticles.cginc"
            ENDCG
        }
    }
}
