// A sprite with Lambert lighting.
Shader "Sprites/Diffuse" {
    Properties {
        [PerRendererData] _MainTex ("Texture", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        [MaterialToggle] PixelSnap ("Pixel snap", Float) = 0
        [HideInInspector] _RendererColor ("Renderer color", Color) = (1, 1, 1, 1)
        [HideInInspector] _Flip ("Flip", Vector) = (1, 1, 1, 1)
        [PerRendererData] _AlphaTex ("External alpha", 2D) = "white" {}
        [PerRendererData] _EnableExternalAlpha ("Enable external alpha", Float) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Tags { "CanUseSpriteAtlas" = "True" }
        Blend One OneMinusSrcAlpha
        Cull Off
        ZWrite Off
        CGPROGRAM
        #pragma surface surf Lambert vertex:vert keepalpha nofog nolightmap nodynlightmap noinstancing
        #pragma multi_compile_local _ PIXELSNAP_ON
        #pragma multi_compile _ ETC1_EXTERNAL_ALPHA
        #include "UnitySprites.cginc"
        struct Input {
            float2 uv_MainTex;
            float4 tint;
        };
        void vert(inout appdata_full v, out Input o) {
            v.vertex = UnityFlipSprite(v.vertex.xyz, _Flip);
        #ifdef PIXELSNAP_ON
            v.vertex = UnityPixelSnap(v.vertex);
        #endif
            o = (Input)0;
            o.tint = v.color * _Color * _RendererColor;
        }
        void surf(Input IN, inout SurfaceOutput o) {
            float4 color = SampleSpriteTexture(IN.uv_MainTex) * IN.tint;
            o.Albedo = color.rgb * color.a;
            o.Alpha = color.a;
        }
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/VertexLit"
}
