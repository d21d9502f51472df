// An opaque texture.
Shader "Mobile/Unlit (Supports Lightmap)" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 100
        Pass {
            Tags { "LightMode" = "Vertex" }
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine texture, constant }
        }
    }
}
