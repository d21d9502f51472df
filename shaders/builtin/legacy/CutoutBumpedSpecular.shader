// Blinn-Phong with a normal map, alpha tested.
Shader "Legacy Shaders/Transparent/Cutout/Bumped Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 0)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "IgnoreProjector" = "True" "RenderType" = "TransparentCutout" }
        LOD 400
        CGPROGRAM
        #pragma surface surf BlinnPhong alphatest:_Cutoff
        #pragma target 3.0
        #define LEGACY_SPECULAR
        #define LEGACY_BUMPED
        #include "LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
