// A SpeedTree 7 mesh. A GEOM_TYPE_ keyword selects the part of the tree.
Shader "Nature/SpeedTree" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _HueVariation ("Hue variation", Color) = (1, 0.5, 0, 0.1)
        _MainTex ("Texture", 2D) = "white" {}
        _DetailTex ("Detail", 2D) = "black" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.333
        [MaterialEnum(Off, 0, Front, 1, Back, 2)] _Cull ("Cull", Int) = 2
        [MaterialEnum(None, 0, Fastest, 1, Fast, 2, Better, 3, Best, 4, Palm, 5)] _WindQuality ("Wind quality", Range(0, 5)) = 0
    }
    CGINCLUDE
    #define ENABLE_WIND
    #include "SpeedTreeCommon.cginc"
    ENDCG
    SubShader {
        Tags { "Queue" = "Geometry" "IgnoreProjector" = "True" "RenderType" = "TransparentCutout" "DisableBatching" = "LODFading" }
        LOD 400
        Cull [_Cull]
        CGPROGRAM
        #pragma surface surf Lambert vertex:SpeedTreeVert fullforwardshadows
        #pragma target 3.0
        #pragma multi_compile_vertex LOD_FADE_PERCENTAGE
        #pragma shader_feature_local GEOM_TYPE_BRANCH GEOM_TYPE_BRANCH_DETAIL GEOM_TYPE_FROND GEOM_TYPE_LEAF GEOM_TYPE_MESH
        #pragma shader_feature_local EFFECT_BUMP
        #pragma shader_feature_local EFFECT_HUE_VARIATION
        void surf(Input IN, inout SurfaceOutput o) {
            SpeedTreeFragOut surface;
            SpeedTreeFrag(IN, surface);
            SPEEDTREE_COPY_FRAG(o, surface)
        }
        ENDCG
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #pragma multi_compile_shadowcaster
            #pragma multi_compile_instancing
            #pragma multi_compile_vertex LOD_FADE_PERCENTAGE
            #pragma shader_feature_local GEOM_TYPE_BRANCH GEOM_TYPE_BRANCH_DETAIL GEOM_TYPE_FROND GEOM_TYPE_LEAF GEOM_TYPE_MESH
            struct CasterVaryings {
                V2F_SHADOW_CASTER;
                float2 uv : TEXCOORD1;
            };
            CasterVaryings vert(SpeedTreeVB v) {
                UNITY_SETUP_INSTANCE_ID(v);
                OffsetSpeedTreeVertex(v, unity_LODFade.x);
                CasterVaryings o;
                o.uv = v.texcoord.xy;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                return o;
            }
            float4 frag(CasterVaryings i) : SV_Target {
                #ifdef SPEEDTREE_ALPHATEST
                clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
                #endif
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
    Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
