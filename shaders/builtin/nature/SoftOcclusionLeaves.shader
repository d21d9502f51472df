// Tree leaves with per-vertex lighting and precomputed occlusion.
Shader "Nature/Tree Soft Occlusion Leaves" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0.25, 0.9)) = 0.5
        _BaseLight ("Base light", Range(0, 1)) = 0.35
        _AO ("Ambient occlusion", Range(0, 10)) = 2.4
        _Occlusion ("Directional occlusion", Range(0, 20)) = 7.5
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    CGINCLUDE
    #include "UnityBuiltin2xTreeLibrary.cginc"
    sampler2D _MainTex;
    float _Cutoff;
    ENDCG
    SubShader {
        Tags { "Queue" = "AlphaTest" "IgnoreProjector" = "True" "RenderType" = "TreeTransparentCutout" "DisableBatching" = "True" }
        ColorMask RGB
        Cull Off
        Pass {
            Lighting On
            CGPROGRAM
            #pragma vertex leaves
            #pragma fragment frag
            #pragma multi_compile_fog
            float4 frag(v2f i) : SV_Target {
                float4 color = tex2D(_MainTex, i.uv.xy) * float4(i.color.rgb, 1);
                clip(color.a - _Cutoff);
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            struct CasterVaryings {
                V2F_SHADOW_CASTER;
                float2 uv : TEXCOORD1;
            };
            CasterVaryings vert(appdata_tree v) {
                UNITY_SETUP_INSTANCE_ID(v);
                TerrainAnimateTree(v.vertex, v.color.a);
                CasterVaryings o;
                o.uv = v.texcoord.xy;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                return o;
            }
            float4 frag(CasterVaryings i) : SV_Target {
                clip(tex2D(_MainTex, i.uv).a - _Cutoff);
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}
