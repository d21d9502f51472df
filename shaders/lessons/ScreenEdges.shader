// An image effect that draws a line at depth and normal discontinuities between neighboring pixels.
// In Unity, set the camera's depthTextureMode to DepthNormals.
Shader "Lessons/Screen Edges"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "white" {}
        _LineColor ("Line color", Color) = (1, 0.95, 0.8, 1)
        _Depth ("Sensitivity to depth", Range(0, 100)) = 25
        _Normal ("Sensitivity to normals", Range(0, 20)) = 5.5
    }
    SubShader
    {
        Pass
        {
            ZTest Always
            ZWrite Off
            Cull Off

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _CameraDepthNormalsTexture;
            float4 _MainTex_TexelSize;
            fixed4 _LineColor;
            float _Depth, _Normal;

            // The normals are compared in encoded form, which is enough to detect a discontinuity.
            float measureEdge(float2 uv, float2 offset)
            {
                float4 a = tex2D(_CameraDepthNormalsTexture, uv + offset * _MainTex_TexelSize.xy);
                float4 b = tex2D(_CameraDepthNormalsTexture, uv - offset * _MainTex_TexelSize.xy);
                float depthA = DecodeFloatRG(a.zw), depthB = DecodeFloatRG(b.zw);
                float depthDelta = abs(depthA - depthB) / min(depthA, depthB);
                float normalDelta = abs(a.x - b.x) + abs(a.y - b.y);
                return max(depthDelta * _Depth, normalDelta * _Normal);
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float edge = saturate(2 * max(measureEdge(i.uv, float2(1, 1)), measureEdge(i.uv, float2(1, -1))) - 1.5);
                return fixed4(lerp(tex2D(_MainTex, i.uv).rgb, _LineColor.rgb, edge), 1);
            }
            ENDCG
        }
    }
}
