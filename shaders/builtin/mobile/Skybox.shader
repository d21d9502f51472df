// A sky from six images, without tint, exposure or rotation.
Shader "Mobile/Skybox" {
    Properties {
        _FrontTex ("Front (+Z)", 2D) = "white" {}
        _BackTex ("Back (-Z)", 2D) = "white" {}
        _LeftTex ("Left (+X)", 2D) = "white" {}
        _RightTex ("Right (-X)", 2D) = "white" {}
        _UpTex ("Up (+Y)", 2D) = "white" {}
        _DownTex ("Down (-Y)", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Fog { Mode Off }
        Pass { SetTexture [_FrontTex] { Combine texture } }
        Pass { SetTexture [_BackTex] { Combine texture } }
        Pass { SetTexture [_LeftTex] { Combine texture } }
        Pass { SetTexture [_RightTex] { Combine texture } }
        Pass { SetTexture [_UpTex] { Combine texture } }
        Pass { SetTexture [_DownTex] { Combine texture } }
    }
}
