// Alpha-blended particles with per-vertex lighting.
Shader "Mobile/Particles/VertexLit Blended" {
    Properties {
        _EmisColor ("Emission", Color) = (0.2, 0.2, 0.2, 0)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend SrcAlpha OneMinusSrcAlpha
            Cull Off
            ZWrite Off
            Fog { Color (0, 0, 0, 0) }
            Lighting On
            Material { Emission [_EmisColor] }
            ColorMaterial AmbientAndDiffuse
            SetTexture [_MainTex] { Combine texture * primary }
        }
    }
}
