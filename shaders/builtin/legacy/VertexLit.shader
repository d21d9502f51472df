// Per-vertex lighting. Most fallback chains end here, for the ShadowCaster pass.
Shader "Legacy Shaders/VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (1, 1, 1, 1)
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 100
        Pass {
            Tags { "LightMode" = "Vertex" }
            Lighting On
            SeparateSpecular On
            Material { Diffuse [_Color] Ambient [_Color] Specular [_SpecColor] Shininess [_Shininess] Emission [_Emission] }
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine texture * primary double, constant }
        }
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            #pragma multi_compile_shadowcaster
            #pragma multi_compile_instancing
            #include "CasterProgram.cginc"
            ENDCG
        }
    }
}
