// Per-vertex lighting, blended by alpha. It casts no shadow.
Shader "Legacy Shaders/Transparent/VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (1, 1, 1, 0)
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.1, 1)) = 0.7
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" }
        LOD 100
        Pass {
            Tags { "LightMode" = "Vertex" }
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            ColorMask RGB
            Lighting On
            SeparateSpecular On
            Material { Diffuse [_Color] Ambient [_Color] Specular [_SpecColor] Shininess [_Shininess] Emission [_Emission] }
            SetTexture [_MainTex] { Combine texture * primary double, texture * primary }
        }
    }
}
