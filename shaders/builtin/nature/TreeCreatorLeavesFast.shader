// Translucent leaves with per-vertex lighting.
Shader "Nature/Tree Creator Leaves Fast" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _TranslucencyColor ("Translucency color", Color) = (0.73, 0.85, 0.41, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
        _TranslucencyViewDependency ("View dependency", Range(0, 1)) = 0.7
        _ShadowStrength ("Shadow strength", Range(0, 1)) = 1
        _MainTex ("Texture", 2D) = "white" {}
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader {
        Tags { "IgnoreProjector" = "True" "RenderType" = "TreeLeaf" }
        LOD 200
        Pass {
            Name "ForwardBase"
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            #include "UnityBuiltin3xTreeLibrary.cginc"
            #include "AutoLight.cginc"
            sampler2D _MainTex;
            float4 _MainTex_ST;
            float _Cutoff;
            struct v2f {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 mainLight : TEXCOORD1;
                float3 otherLights : TEXCOORD2;
                SHADOW_COORDS(3)
                UNITY_FOG_COORDS(4)
            };
            v2f vert(appdata_full v) {
                TreeVertLeaf(v);
                float3 normal = UnityObjectToWorldNormal(v.normal);
                float3 tint = v.color.rgb * saturate(pow(v.color.a + 0.1, 3));
                v2f o = (v2f)0;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.mainLight = tint * ShadeTranslucentMainLight(v.vertex, normal);
                o.otherLights = tint * ShadeTranslucentLights(v.vertex, normal);
                TRANSFER_SHADOW(o)
                UNITY_TRANSFER_FOG(o, o.pos);
                return o;
            }
            float4 frag(v2f i) : SV_Target {
                float4 texel = tex2D(_MainTex, i.uv);
                clip(texel.a - _Cutoff);
                float shadow = lerp(1, SHADOW_ATTENUATION(i), _ShadowStrength);
                float4 color = float4(texel.rgb * (shadow * i.mainLight + i.otherLights), 0);
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }
    }
    Fallback "Legacy Shaders/Diffuse"
}
