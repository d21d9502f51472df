// Per-vertex lighting plus a lightmap on the second UV set.
Shader "Legacy Shaders/Lightmapped/VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (1, 1, 1, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _MainTex ("Texture", 2D) = "white" {}
        _LightMap ("Lightmap", 2D) = "lightmap" {}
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
            BindChannels { Bind "texcoord1", texcoord0 Bind "texcoord1", texcoord1 Bind "texcoord", texcoord2 }
            SetTexture [_LightMap] { ConstantColor [_Color] Combine texture * constant }
            SetTexture [_LightMap] { ConstantColor (0.5, 0.5, 0.5, 0.5) Combine previous * constant + primary }
            SetTexture [_MainTex] { ConstantColor (1, 1, 1, 1) Combine texture * previous double, constant }
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
