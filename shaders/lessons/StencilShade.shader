// Darkens every pixel whose stencil value is not 0. Assign it to a quad, which it stretches over the screen.
Shader "Lessons/StencilShade"
{
    Properties
    {
        _Color ("Color", Color) = (0.03, 0.05, 0.14, 0.6)
    }
    SubShader
    {
        Tags { "Queue" = "Geometry+20" }
        Pass
        {
            Cull Off ZTest Always ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            Stencil { Ref 0 Comp NotEqual }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;

            float4 vert(float2 uv : TEXCOORD0) : SV_POSITION
            {
                return float4(uv * 2 - 1, 0.5, 1);
            }

            fixed4 frag() : SV_Target
            {
                return _Color;
            }
            ENDCG
        }
    }
}
