// A normal-mapped cube map reflection, plus ambient light.
Shader "Legacy Shaders/Reflective/Bumped Unlit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        Pass {
            Name "BASE"
            Tags { "LightMode" = "Always" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment ShadeBumpedReflection
            #pragma multi_compile_fog
            #include "ReflectiveProgram.cginc"
            ENDCG
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
