// Per-vertex diffuse lighting with no tint. Its shadow is two-sided.
Shader "Mobile/VertexLit" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 80
        Pass {
            Tags { "LightMode" = "Vertex" }
            Lighting On
            Material { Diffuse (1, 1, 1, 1) Ambient (1, 1, 1, 1) }
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine texture * primary double, constant }
        }
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            Cull Off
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
