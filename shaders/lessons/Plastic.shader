// A surface shader, from which Unity generates both the forward passes and the deferred one.
Shader "Lessons/Plastic"
{
    Properties
    {
        _Color ("Albedo", Color) = (0.8, 0.8, 0.8, 1)
        _SpecColor ("Specular color", Color) = (0.2, 0.2, 0.2, 1)
        _Shininess ("Shininess", Range(0.03, 1)) = 0.6
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf BlinnPhong

        fixed4 _Color;
        half _Shininess;

        struct Input
        {
            float3 worldPos;
        };

        void surf(Input IN, inout SurfaceOutput o)
        {
            o.Albedo = _Color.rgb;
            o.Specular = _Shininess;
            o.Gloss = 1;
            o.Alpha = 1;
        }
        ENDCG
    }
    Fallback "VertexLit"
}
