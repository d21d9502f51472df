// Additive particles with no tint.
Shader "Mobile/Particles/Additive" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend SrcAlpha One
            Cull Off
            ZWrite Off
            Fog { Color (0, 0, 0, 0) }
            BindChannels { Bind "Vertex", vertex Bind "Color", color Bind "TexCoord", texcoord }
            SetTexture [_MainTex] { Combine texture * primary }
        }
    }
}
