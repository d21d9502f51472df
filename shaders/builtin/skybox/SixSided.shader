// A sky from six images, with one pass for each face.
Shader "Skybox/6 Sided" {
    Properties {
        _Tint ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
        _Rotation ("Rotation", Range(0, 360)) = 0
        [NoScaleOffset] _FrontTex ("Front (+Z)", 2D) = "grey" {}
        [NoScaleOffset] _BackTex ("Back (-Z)", 2D) = "grey" {}
        [NoScaleOffset] _LeftTex ("Left (+X)", 2D) = "grey" {}
        [NoScaleOffset] _RightTex ("Right (-X)", 2D) = "grey" {}
        [NoScaleOffset] _UpTex ("Up (+Y)", 2D) = "grey" {}
        [NoScaleOffset] _DownTex ("Down (-Y)", 2D) = "grey" {}
    }
    CGINCLUDE
    #include "SkyboxProgram.cginc"
    #define SKYBOX_FACE(image) \
        sampler2D image;       \
        float4 image##_HDR;    \
        float4 frag(v2f i) : SV_Target { return ShadeSky(tex2D(image, i.uv), image##_HDR); }
    ENDCG
    SubShader {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            SKYBOX_FACE(_FrontTex)
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            SKYBOX_FACE(_BackTex)
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            SKYBOX_FACE(_LeftTex)
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            SKYBOX_FACE(_RightTex)
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            SKYBOX_FACE(_UpTex)
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            SKYBOX_FACE(_DownTex)
            ENDCG
        }
    }
}
