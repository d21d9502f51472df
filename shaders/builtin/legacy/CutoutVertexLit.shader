// Per-vertex lighting. The surface and its shadow are alpha tested.
Shader "Legacy Shaders/Transparent/Cutout/VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (1, 1, 1, 0)
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.1, 1)) = 0.7
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "IgnoreProjector" = "True" "RenderType" = "TransparentCutout" }
        LOD 100
        Pass {
            Tags { "LightMode" = "Vertex" }
            AlphaTest Greater [_Cutoff]
            AlphaToMask On
            ColorMask RGB
            Lighting On
            SeparateSpecular On
            Material { Diffuse [_Color] Ambient [_Color] Specular [_SpecColor] Shininess [_Shininess] Emission [_Emission] }
            SetTexture [_MainTex] { Combine texture * primary double, texture * primary }
        }
        Pass {
            Name "Caster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            #pragma multi_compile_shadowcaster
            #pragma multi_compile_instancing
            #define CASTER_ALPHA_TEST
            #include "CasterProgram.cginc"
            ENDCG
        }
    }
}
