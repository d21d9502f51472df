// Tree bark with per-vertex lighting and precomputed occlusion.
Shader "Nature/Tree Soft Occlusion Bark" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 0)
        _MainTex ("Texture", 2D) = "white" {}
        _BaseLight ("Base light", Range(0, 1)) = 0.35
        _AO ("Ambient occlusion", Range(0, 10)) = 2.4
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    CGINCLUDE
    #include "UnityBuiltin2xTreeLibrary.cginc"
    sampler2D _MainTex;
    ENDCG
    SubShader {
        Tags { "IgnoreProjector" = "True" "RenderType" = "TreeOpaque" "DisableBatching" = "True" }
        Pass {
            Lighting On
            CGPROGRAM
            #pragma vertex bark
            #pragma fragment frag
            #pragma multi_compile_fog
            float4 frag(v2f i) : SV_Target {
                float4 color = float4(tex2D(_MainTex, i.uv.xy).rgb * i.color.rgb, 1);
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
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}
