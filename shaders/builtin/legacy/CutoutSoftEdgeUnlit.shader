// Unlit and two-sided. Texels above the cutoff write depth, and a second pass blends the rest.
Shader "Legacy Shaders/Transparent/Cutout/Soft Edge Unlit" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 0.9)) = 0.5
    }
    CGINCLUDE
    #include "UnlitProgram.cginc"
    float4 _Color;
    float _Cutoff;
    // Keeps the alphas above the cutoff if `side` is 1, and those below it if `side` is -1.
    float4 ShadeAlphaTested(v2f i, float side) {
        float4 color = tex2D(_MainTex, i.uv) * _Color;
        clip(side * (color.a - _Cutoff));
        UNITY_APPLY_FOG(i.fogCoord, color);
        return color;
    }
    ENDCG
    SubShader {
        Tags { "Queue" = "AlphaTest" "IgnoreProjector" = "True" "RenderType" = "TransparentCutout" }
        Cull Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            float4 frag(v2f i) : SV_Target { return ShadeAlphaTested(i, 1); }
            ENDCG
        }
        Pass {
            Tags { "RequireOption" = "SoftVegetation" }
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            float4 frag(v2f i) : SV_Target { return ShadeAlphaTested(i, -1); }
            ENDCG
        }
    }
}
