// An image effect that maps HDR color to the display range [0, 1].
Shader "Lessons/ToneMapping"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "black" {}
        _Exposure ("Exposure, in stops", Range(-5, 3)) = 0
        [Enum(Clip, 0, Reinhard, 1, Exponential, 2)] _Curve ("Curve", Float) = 0
    }
    SubShader
    {
        Pass
        {
            Cull Off ZTest Always ZWrite Off

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Exposure, _Curve;

            float4 frag(v2f_img i) : SV_Target
            {
                float3 light = tex2D(_MainTex, i.uv).rgb * exp2(_Exposure);
                if (_Curve == 1) light = light / (1 + light);
                if (_Curve == 2) light = 1 - exp(-light);
                return float4(saturate(light), 1);
            }
            ENDCG
        }
    }
}
