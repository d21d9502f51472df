// A normal-mapped cube map reflection, plus per-vertex lighting.
Shader "Legacy Shaders/Reflective/Bumped VertexLit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (1, 1, 1, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.1, 1)) = 0.7
        _ReflectColor ("Reflection color", Color) = (1, 1, 1, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
        _Cube ("Reflection", Cube) = "" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        UsePass "Legacy Shaders/Reflective/Bumped Unlit/BASE"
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
    Fallback "Legacy Shaders/Reflective/VertexLit"
}
