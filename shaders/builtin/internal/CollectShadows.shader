// Renders a directional light's screen-space shadow mask from the camera's depth texture.
Shader "Hidden/Fragscope/CollectShadows" {
    SubShader {
        Pass {
            Cull Off ZTest Always ZWrite Off
            CGPROGRAM
            #pragma vertex FragscopeVertFullScreen
            #pragma fragment frag
            #pragma multi_compile _ SHADOWS_SOFT
            #pragma multi_compile _ SHADOWS_SINGLE_CASCADE
            #define SHADOWS_SCREEN
            #include "FragscopeFullScreen.cginc"

            float4 frag(v2f_img input) : SV_Target {
                float depth = tex2Dlod(_CameraDepthTexture, float4(input.uv, 0, 0)).r;
                if (depth == 1) return 1;
                float3 cameraPos = FragscopeReconstructPosition(input.uv, depth);
                float4 worldPos = mul(unity_CameraToWorld, float4(cameraPos, 1));
                float3 coordinate = mul(unity_WorldToShadow[0], worldPos).xyz;
                float2 tile = 0;
                #ifndef SHADOWS_SINGLE_CASCADE
                [unroll] for (int cascade = 1; cascade < 4; cascade++) {
                    bool isPastSplit = cameraPos.z > _LightSplitsFar[cascade - 1];
                    coordinate = isPastSplit ? mul(unity_WorldToShadow[cascade], worldPos).xyz : coordinate;
                    tile = isPastSplit ? float2(cascade % 2, cascade / 2) : tile;
                }
                #endif
                // Receivers apply the distance fade. There is no shadow past its end.
                return UnityComputeShadowFade(cameraPos.z) < 1 ? FragscopeFilterShadow(coordinate, tile) : 1;
            }
            ENDCG
        }
    }
}
