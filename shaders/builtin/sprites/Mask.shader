// An alpha-tested sprite that writes no color. The material's state supplies the stencil operation.
Shader "Sprites/Mask" {
    Properties {
        [PerRendererData] _MainTex ("Texture", 2D) = "white" {}
        [PerRendererData] _AlphaTex ("External alpha", 2D) = "white" {}
        [HideInInspector] _Cutoff ("Alpha cutoff", Range(0, 1)) = 0
        _Color ("Color", Color) = (1, 1, 1, 0.2)
        [PerRendererData] _EnableExternalAlpha ("Enable external alpha", Float) = 0
        [MaterialToggle] PixelSnap ("Pixel snap", Float) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Tags { "CanUseSpriteAtlas" = "True" }
        Pass {
            ColorMask 0
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex SpriteVert
            #pragma fragment frag
            #pragma multi_compile_local _ PIXELSNAP_ON
            #pragma multi_compile _ ETC1_EXTERNAL_ALPHA
            #include "UnitySprites.cginc"
            float _Cutoff;
            float4 frag(v2f i) : SV_Target {
                clip(SampleSpriteTexture(i.texcoord).a - _Cutoff);
                return _Color;
            }
            ENDCG
        }
    }
}
