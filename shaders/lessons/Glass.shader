// Glass that refracts what was drawn before it, by sampling a copy of the screen.
Shader "Lessons/Glass"
{
    Properties
    {
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Distortion ("Distortion", Range(0, 0.2)) = 0.06
        _Color ("Tint", Color) = (0.75, 0.95, 1, 1)
        _Sheen ("Sheen", Range(0, 1)) = 0.12
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Opaque" }
        // Copies the screen into _GrabTexture, for each object that uses this shader.
        GrabPass { }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _GrabTexture, _BumpMap;
            float4 _BumpMap_ST;
            fixed4 _Color;
            float _Distortion, _Sheen;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float4 screenPos : TEXCOORD0;
                float2 uv : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.screenPos = ComputeGrabScreenPos(o.pos);
                o.uv = TRANSFORM_TEX(v.texcoord, _BumpMap);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float2 normalXY = UnpackNormal(tex2D(_BumpMap, i.uv)).xy;
                float3 background = tex2D(_GrabTexture, i.screenPos.xy / i.screenPos.w + normalXY * _Distortion).rgb;
                return fixed4(background * _Color.rgb + _Sheen * (1 + 2 * normalXY.y), 1);
            }
            ENDCG
        }
    }
}
