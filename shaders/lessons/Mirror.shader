// Samples a reflection camera's render texture at the fragment's screen position.
Shader "Lessons/Mirror"
{
    Properties
    {
        [NoScaleOffset] _Reflection ("Reflection", 2D) = "black" {}
        _Color ("Tint", Color) = (0.8, 0.9, 1, 1)
        [Toggle] _DivideEarly ("Divide in the vertex shader", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _Reflection;
            fixed4 _Color;
            float _DivideEarly;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float4 screenPos : TEXCOORD0;
            };

            v2f vert(float4 vertex : POSITION)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(vertex);
                // A homogeneous position: divide xy by w after interpolation to get the UV.
                o.screenPos = ComputeScreenPos(o.pos);
                if (_DivideEarly) o.screenPos /= o.screenPos.w;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(tex2D(_Reflection, i.screenPos.xy / i.screenPos.w).rgb * _Color.rgb + float3(0.06, 0.09, 0.13), 1);
            }
            ENDCG
        }
    }
}
