// Cel shading: quantized diffuse lighting, a hard specular highlight, and an outline.
Shader "Lessons/Toon"
{
    Properties
    {
        _Color ("Lit color", Color) = (1, 0.62, 0.3, 1)
        _Shade ("Shaded color", Color) = (0.45, 0.16, 0.36, 1)
        [IntRange] _Bands ("Bands", Range(2, 64)) = 3
        _Highlight ("Highlight size", Range(0, 0.1)) = 0.02
        _Ink ("Ink width", Range(0, 0.1)) = 0.035
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color, _Shade;
            float _Bands, _Highlight;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 normal = normalize(i.normal);
                float3 toLight = _WorldSpaceLightPos0.xyz;
                float light = dot(normal, toLight) * 0.5 + 0.5;
                float band = saturate(floor(light * _Bands) / (_Bands - 1));

                float3 halfDir = normalize(toLight + normalize(UnityWorldSpaceViewDir(i.worldPos)));
                bool isHighlight = _Highlight > 0 && dot(normal, halfDir) > 1 - _Highlight;
                return isHighlight ? 1 : lerp(_Shade, _Color, band);
            }
            ENDCG
        }
        // The back faces of a slightly larger copy.
        Pass
        {
            Cull Front

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _Ink;

            float4 vert(appdata_base v) : SV_POSITION
            {
                float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                return UnityWorldToClipPos(worldPos + UnityObjectToWorldNormal(v.normal) * _Ink);
            }

            fixed4 frag() : SV_Target
            {
                return fixed4(0.06, 0.03, 0.1, 1);
            }
            ENDCG
        }
    }
    Fallback "VertexLit"
}
