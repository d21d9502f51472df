// A game character in one surface shader: tint, added color, normal map, masked reflection and self-illumination.
Shader "Lessons/Character"
{
    Properties
    {
        _MainTex ("Albedo, with the reflection mask in alpha", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _AddColor ("Added color", Color) = (0, 0, 0, 1)
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Bumpiness ("Bumpiness", Range(0, 1)) = 1
        [NoScaleOffset] _Cube ("Environment", Cube) = "" {}
        _Reflection ("Reflection", Range(0, 1)) = 0.85
        [NoScaleOffset] _Illum ("Self-illumination", 2D) = "black" {}
        _Glow ("Glow", Range(0, 1)) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert

        sampler2D _MainTex, _BumpMap, _Illum;
        samplerCUBE _Cube;
        fixed4 _Color, _AddColor;
        half _Bumpiness, _Reflection, _Glow;

        struct Input
        {
            float2 uv_MainTex;
            float2 uv_BumpMap;
            float3 worldRefl;
            // Lets WorldReflectionVector follow the normal map.
            INTERNAL_DATA
        };

        void surf(Input IN, inout SurfaceOutput o)
        {
            fixed4 albedo = tex2D(_MainTex, IN.uv_MainTex);
            half reflectivity = albedo.a * _Reflection;
            o.Albedo = albedo.rgb * _Color.rgb * (1 - reflectivity);
            half3 mappedNormal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap));
            o.Normal = normalize(lerp(half3(0, 0, 1), mappedNormal, _Bumpiness * (1 - albedo.a)));
            o.Emission = _AddColor.rgb + tex2D(_Illum, IN.uv_MainTex).rgb * _Glow;
            o.Emission += texCUBE(_Cube, WorldReflectionVector(IN, o.Normal)).rgb * reflectivity;
            o.Alpha = 1;
        }
        ENDCG
    }
    Fallback "VertexLit"
}
