Shader "Seed/States" {
  Properties {
    [KeywordEnum(A, B)] [Header(Text)] _A ("A", Range(0, 1)) = 1
    _C ("C", Color) = (1, 1, 1, 1)
    _T ("T", 2D) = "white" { TexGen SphereMap }
  }
  Category {
    Tags { "Queue" = "Overlay+1" "RenderPipeline" = "" }
    Fog { Mode Off Color (0, 0, 0) Range 1, 2 }
    BindChannels { Bind "texcoord1", texcoord0 }
    SubShader {
      Pass {
        Name "P" Tags { "LightMode" = "Vertex" }
        Stencil { Ref [_A] CompBack Less ZFail Invert }
        Blend One Zero, One One BlendOp Min ColorMask RG Offset -1, 1 Cull Off ZClip False
        AlphaTest Less 0.5 Lighting On ColorMaterial Emission
        Material { Diffuse (1, [_A], 0) Shininess 1 }
        SetTexture [_T] { ConstantColor [_C] Combine texture lerp (previous) one - primary alpha, texture +- constant }
      }
      GrabPass { "G" }
      UsePass "VertexLit/SHADOWCASTER"
    }
  }
  Fallback Off
}
