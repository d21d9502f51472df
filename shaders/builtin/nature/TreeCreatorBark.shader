// Blinn-Phong bark that bends in the wind.
Shader "Nature/Tree Creator Bark" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _GlossMap ("Gloss (A)", 2D) = "black" {}
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader {
        Tags { "IgnoreProjector" = "True" "RenderType" = "TreeBark" }
        LOD 200
        CGPROGRAM
        #pragma surface surf BlinnPhong vertex:TreeVertBark addshadow nolightmap
        #include "TreeCreatorSurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Diffuse"
}
