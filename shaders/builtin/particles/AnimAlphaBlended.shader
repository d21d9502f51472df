// Alpha-blended particles that interpolate two flipbook frames.
Shader "Legacy Shaders/Particles/Anim Alpha Blended" {
    Properties {
        _TintColor ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
        _InvFade ("Soft particle factor", Range(0.01, 3)) = 1
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Blend SrcAlpha OneMinusSrcAlpha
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
                float4 texel = lerp(tex2D(_MainTex, i.uv.xy), tex2D(_MainTex, i.uv.zw), i.frameBlend);
                float4 color = 2 * _TintColor * GetFadedColor(i) * texel;
                color.a = saturate(color.a);
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }
    }
}
