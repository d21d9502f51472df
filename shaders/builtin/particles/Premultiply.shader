// Particles whose texture has premultiplied alpha. Fog does not affect them.
Shader "Legacy Shaders/Particles/Alpha Blended Premultiply" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _InvFade ("Soft particle factor", Range(0.01, 3)) = 1
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend One OneMinusSrcAlpha
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            #pragma multi_compile_particles
            #include "ParticleProgram.cginc"
            float4 frag(v2f i) : SV_Target {
                float4 color = GetFadedColor(i);
                color *= tex2D(_MainTex, i.uv.xy) * color.a;
                return color;
            }
            ENDCG
        }
    }
}
