// Particles that multiply the color buffer. An output of 0.5 is the identity.
Shader "Legacy Shaders/Particles/Multiply (Double)" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _InvFade ("Soft particle factor", Range(0.01, 3)) = 1
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend DstColor SrcColor
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            #pragma multi_compile_particles
            #pragma multi_compile_fog
            #include "ParticleProgram.cginc"
            float4 frag(v2f i) : SV_Target {
                float4 color = float4(2, 2, 2, 1) * GetFadedColor(i) * tex2D(_MainTex, i.uv.xy);
                color = lerp(0.5, color, color.a);
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, (float4)0.5);
                return color;
            }
            ENDCG
        }
    }
}
