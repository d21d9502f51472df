// Tree Creator leaves with packed atlases.
Shader "Hidden/Nature/Tree Creator Leaves Optimized" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _TranslucencyColor ("Translucency color", Color) = (0.73, 0.85, 0.41, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
        _TranslucencyViewDependency ("View dependency", Range(0, 1)) = 0.7
        _ShadowStrength ("Shadow strength", Range(0, 1)) = 0.8
        _ShadowOffsetScale ("Shadow offset scale", Float) = 1
        _MainTex ("Texture", 2D) = "white" {}
        _ShadowTex ("Shadow", 2D) = "white" {}
        _BumpSpecMap ("Normal (GA), shininess (R)", 2D) = "bump" {}
        _TranslucencyMap ("Translucency (B), gloss (A)", 2D) = "white" {}
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader {
        Tags { "IgnoreProjector" = "True" "RenderType" = "TreeLeaf" }
        LOD 200
        CGPROGRAM
        #pragma surface surf TreeLeaf vertex:TreeVertLeaf alphatest:_Cutoff nolightmap noforwardadd
        #define TREE_LEAVES
        #pragma multi_compile _ BILLBOARD_FACE_CAMERA_POS
        #define TREE_OPTIMIZED
        #include "TreeCreatorSurface.cginc"
        ENDCG
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            #include "UnityBuiltin3xTreeLibrary.cginc"
            sampler2D _MainTex;
            float4 _MainTex_ST;
            float _Cutoff;
            struct CasterVaryings {
                V2F_SHADOW_CASTER;
                float2 uv : TEXCOORD1;
            };
            CasterVaryings vert(appdata_full v) {
                UNITY_SETUP_INSTANCE_ID(v);
                TreeVertLeaf(v);
                CasterVaryings o;
                o.uv = v.texcoord.xy;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                return o;
            }
            float4 frag(CasterVaryings i) : SV_Target {
                clip(tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)).a - _Cutoff);
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}
