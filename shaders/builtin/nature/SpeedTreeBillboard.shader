// A SpeedTree 7 billboard.
Shader "Nature/SpeedTree Billboard" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _HueVariation ("Hue variation", Color) = (1, 0.5, 0, 0.1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
        [MaterialEnum(None, 0, Fastest, 1)] _WindQuality ("Wind quality", Range(0, 1)) = 0
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "IgnoreProjector" = "True" "RenderType" = "TransparentCutout" "DisableBatching" = "LODFading" }
        LOD 400
        CGPROGRAM
        #pragma surface surf Lambert vertex:SpeedTreeBillboardVert addshadow noinstancing
        #pragma target 3.0
        #pragma multi_compile _ BILLBOARD_FACE_CAMERA_POS
        #pragma shader_feature_local EFFECT_BUMP
        #pragma shader_feature_local EFFECT_HUE_VARIATION
        #define ENABLE_WIND
        #include "SpeedTreeBillboardCommon.cginc"
        void surf(Input IN, inout SurfaceOutput o) {
            SpeedTreeFragOut surface;
            SpeedTreeFrag(IN, surface);
            SPEEDTREE_COPY_FRAG(o, surface)
        }
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
