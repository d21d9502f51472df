// An isometric sprite of a box on a flat quad, which outputs a depth for each pixel.
// A game would read color and depth from textures; here they come from a ray-box intersection.
Shader "Lessons/Isometric Sprite"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Size ("Size of the box", Vector) = (1, 1, 1, 0)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" }

        Pass
        {
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;
            float3 _Size;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                return o;
            }

            fixed4 frag(v2f i, out float depth : SV_Depth) : SV_Target
            {
                float3 ray = -UNITY_MATRIX_V[2].xyz;
                float3 tCenter = (unity_ObjectToWorld._m03_m13_m23 - i.worldPos) / ray;
                float3 tEnter = tCenter - 0.5 * _Size / abs(ray);
                float3 tExit = tCenter + 0.5 * _Size / abs(ray);
                float tHit = max(tEnter.x, max(tEnter.y, tEnter.z));
                clip(min(tExit.x, min(tExit.y, tExit.z)) - tHit);

                float4 clipPos = UnityWorldToClipPos(i.worldPos + ray * tHit);
                depth = clipPos.z / clipPos.w;
                #if !UNITY_REVERSED_Z
                depth = (depth - UNITY_NEAR_CLIP_VALUE) / (1 - UNITY_NEAR_CLIP_VALUE);
                #endif
                float shade = tHit == tEnter.y ? 1 : tHit == tEnter.x ? 0.75 : 0.55;
                return fixed4(_Color.rgb * shade, 1);
            }
            ENDCG
        }
    }
}
