// A cube map reflection, plus per-vertex lighting.
Shader "Legacy Shaders/Reflective/VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "_Skybox" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 150
        Pass {
            Name "BASE"
            Tags { "LightMode" = "Always" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment ShadeReflection
            #pragma multi_compile_fog
            #include "ReflectiveProgram.cginc"
            ENDCG
        }
        Pass {
            Tags { "LightMode" = "Vertex" }
            Blend One One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment ShadeVertexLit
            #pragma multi_compile_fog
            #include "ReflectiveProgram.cginc"
            ENDCG
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
