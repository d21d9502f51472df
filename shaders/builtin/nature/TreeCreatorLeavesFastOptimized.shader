// Tree Creator leaves with per-vertex lighting and an alpha-tested shadow.
Shader "Hidden/Nature/Tree Creator Leaves Fast Optimized" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _TranslucencyColor ("Translucency color", Color) = (0.73, 0.85, 0.41, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
        _TranslucencyViewDependency ("View dependency", Range(0, 1)) = 0.7
        _ShadowStrength ("Shadow strength", Range(0, 1)) = 1
        _MainTex ("Texture", 2D) = "white" {}
        _ShadowTex ("Shadow", 2D) = "white" {}
        [HideInInspector] _TreeInstanceColor ("Instance color", Vector) = (1, 1, 1, 1)
        [HideInInspector] _TreeInstanceScale ("Instance scale", Vector) = (1, 1, 1, 1)
        [HideInInspector] _SquashAmount ("Squash", Float) = 1
    }
    SubShader {
        Tags { "IgnoreProjector" = "True" "RenderType" = "TreeLeaf" }
        LOD 200
        UsePass "Nature/Tree Creator Leaves Fast/FORWARDBASE"
        UsePass "Hidden/Nature/Tree Creator Leaves Optimized/SHADOWCASTER"
    }
}
