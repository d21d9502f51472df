// Per-vertex lighting, replaced by _Color where the mask is opaque.
Shader "Legacy Shaders/Self-Illumin/VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (1, 1, 1, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.1, 1)) = 0.7
        _MainTex ("Texture", 2D) = "white" {}
        _Illum ("Emission mask (A)", 2D) = "white" {}
        _Emission ("Emission in baked lighting", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 100
        Pass {
            Name "BASE"
            Tags { "LightMode" = "Vertex" }
            Lighting On
            SeparateSpecular On
            Material { Diffuse [_Color] Specular [_SpecColor] Shininess [_Shininess] }
            SetTexture [_Illum] { ConstantColor [_Color] Combine constant lerp(texture) previous }
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine texture * previous, constant }
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
