// Alpha-blended particles with per-vertex lighting.
Shader "Legacy Shaders/Particles/VertexLit Blended" {
    Properties {
        _EmisColor ("Emission", Color) = (0.2, 0.2, 0.2, 0)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Tags { "LightMode" = "Vertex" }
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask RGB
            Cull Off
            ZWrite Off
            Lighting On
            Material { Emission [_EmisColor] }
            ColorMaterial AmbientAndDiffuse
            SetTexture [_MainTex] { Combine texture * primary }
        }
    }
}
