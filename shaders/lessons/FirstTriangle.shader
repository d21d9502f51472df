// A minimal shader: it transforms each vertex and colors each pixel.
Shader "Lessons/FirstTriangle"
{
    Properties
    {
        [Toggle] _UseColors ("Vertex colors", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Cull Back

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _UseColors;

            struct v2f
            {
                float4 pos : SV_POSITION;
                fixed4 color : COLOR;
            };

            // Runs once for each vertex.
            v2f vert(float4 vertex : POSITION, fixed4 color : COLOR)
            {
                v2f o;
                o.pos = mul(UNITY_MATRIX_P, mul(UNITY_MATRIX_V, mul(unity_ObjectToWorld, vertex)));
                o.color = color;
                return o;
            }

            // Runs once for each pixel that the triangle covers.
            fixed4 frag(v2f i) : SV_Target
            {
                return _UseColors ? i.color : 1;
            }
            ENDCG
        }
    }
}
