// Translucent leaves that bend in the wind.
Shader "Nature/Tree Creator Leaves" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _GlossMap ("Gloss (A)", 2D) = "black" {}
        _TranslucencyMap ("Translucency", 2D) = "white" {}
        _ShadowOffset ("Shadow offset (A)", 2D) = "black" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader {
        Tags { "IgnoreProjector" = "True" "RenderType" = "TreeLeaf" }
        LOD 200
        CGPROGRAM
        #pragma surface surf TreeLeaf vertex:TreeVertLeaf alphatest:_Cutoff addshadow nolightmap noforwardadd
        #define TREE_LEAVES
        #include "TreeCreatorSurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Diffuse"
}
