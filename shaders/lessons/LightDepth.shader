// A replacement shader for a camera at the light's position. It outputs view depth divided by the far plane distance.
Shader "Lessons/LightDepth"
{
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            struct v2f
            {
                float4 pos : SV_POSITION;
                float depth : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.depth = COMPUTE_DEPTH_01;
                return o;
            }

            float4 frag(v2f i) : SV_Target
            {
                return i.depth;
            }
            ENDCG
        }
    }
}
