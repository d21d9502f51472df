// Particles that multiply the color buffer.
Shader "Mobile/Particles/Multiply" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend Zero SrcColor
            Cull Off
            ZWrite Off
            Fog { Color (1, 1, 1, 1) }
            BindChannels { Bind "Vertex", vertex Bind "Color", color Bind "TexCoord", texcoord }
            SetTexture [_MainTex] { Combine texture * primary }
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine previous lerp(previous) constant }
        }
    }
}
