// The deferred lighting pass for one light. ZTest Greater rejects the background pixels.
Shader "Hidden/Fragscope/DeferredLight" {
    SubShader {
        Pass {
            Cull Off ZTest Greater ZWrite Off Blend One One ColorMask RGB
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex FragscopeVertFullScreen
            #pragma fragment frag
            #pragma multi_compile_fwdadd_fullshadows
            #include "FragscopeFullScreen.cginc"
            #include "UnityPBSLighting.cginc"

            sampler2D _CameraGBufferTexture0, _CameraGBufferTexture1, _CameraGBufferTexture2;

            struct ShadowInput { float4 _ShadowCoord; };

            float4 frag(v2f_img input) : SV_Target {
                float4 screenPos = float4(input.uv, 0, 1);
                float3 cameraPos = FragscopeReconstructPosition(input.uv, tex2D(_CameraDepthTexture, input.uv).r);
                float3 worldPos = mul(unity_CameraToWorld, float4(cameraPos, 1)).xyz;
                ShadowInput shadowInput = { screenPos };
                UNITY_LIGHT_ATTENUATION(attenuation, shadowInput, worldPos)

                UnityLight light = (UnityLight)0;
                light.color = _LightColor0.rgb * attenuation;
                light.dir = normalize(UnityWorldSpaceLightDir(worldPos));
                float3 diffuse = tex2D(_CameraGBufferTexture0, input.uv).rgb;
                float4 specular = tex2D(_CameraGBufferTexture1, input.uv);
                float3 normal = normalize(tex2D(_CameraGBufferTexture2, input.uv).rgb * 2 - 1);
                return UNITY_BRDF_PBS(diffuse, specular.rgb, 1 - max(specular.r, max(specular.g, specular.b)), specular.a,
                                      normal, normalize(UnityWorldSpaceViewDir(worldPos)), light, (UnityIndirect)0);
            }
            ENDCG
        }
    }
}
