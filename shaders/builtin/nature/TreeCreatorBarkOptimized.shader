// Tree Creator bark with packed atlases.
Shader "Hidden/Nature/Tree Creator Bark Optimized" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpSpecMap ("Normal (GA), shininess (R)", 2D) = "bump" {}
        _TranslucencyMap ("Translucency (B), gloss (A)", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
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
        #pragma multi_compile _ BILLBOARD_FACE_CAMERA_POS
        #define TREE_OPTIMIZED
        #include "TreeCreatorSurface.cginc"
        ENDCG
    }
}
