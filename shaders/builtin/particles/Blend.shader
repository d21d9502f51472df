// Particles that multiply the color buffer by one plus their color.
Shader "Legacy Shaders/Particles/Blend" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _InvFade ("Soft particle factor", Range(0.01, 3)) = 1
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend DstColor One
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
                float4 color = i.color * ComputeSoftFade(i) * tex2D(_MainTex, i.uv.xy);
                UNITY_APPLY_FOG_COLOR(i.fogCoord, color, (float4)0);
                return color;
            }
            ENDCG
        }
    }
}
