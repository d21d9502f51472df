// Surface detail from textures: normals from a height map or a normal map, and a specular mask.
Shader "Lessons/Bumps"
{
    Properties
    {
        _MainTex ("Albedo", 2D) = "white" {}
        [NoScaleOffset] _HeightMap ("Height map", 2D) = "gray" {}
        [NoScaleOffset] [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        [NoScaleOffset] _Mask ("Highlight mask (red)", 2D) = "white" {}
        [KeywordEnum(Mesh, Height, Map)] _Normals ("Normals from", Float) = 2
        _Strength ("Strength", Range(-2, 2)) = 1
        _Shine ("Highlight", Range(0, 1)) = 0
        [Toggle] _ShowNormals ("Show tangent-space normals", Float) = 0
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
            #pragma shader_feature _NORMALS_MESH _NORMALS_HEIGHT _NORMALS_MAP
            #include "UnityCG.cginc"
            #include "Lighting.cginc"

            sampler2D _MainTex, _HeightMap, _BumpMap, _Mask;
            float4 _MainTex_ST, _HeightMap_TexelSize;
            float _Strength, _Shine, _ShowNormals;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 toLight : TEXCOORD1;
                float3 toEye : TEXCOORD2;
            };

            v2f vert(appdata_tan v)
            {
                // The rows are the basis vectors: object space to tangent space. tangent.w is -1 for mirrored UVs.
                float3 bitangent = cross(v.normal, v.tangent.xyz) * v.tangent.w;
                float3x3 toTangent = float3x3(v.tangent.xyz, bitangent, v.normal);

                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.toLight = mul(toTangent, ObjSpaceLightDir(v.vertex));
                o.toEye = mul(toTangent, ObjSpaceViewDir(v.vertex));
                return o;
            }

            float3 getTangentNormal(float2 uv)
            {
                #if defined(_NORMALS_HEIGHT)
                // The normal's xy is the negated height gradient.
                float2 texel = _HeightMap_TexelSize.xy;
                float2 neighborHeights = float2(tex2D(_HeightMap, uv + float2(texel.x, 0)).r,
                                      tex2D(_HeightMap, uv + float2(0, texel.y)).r);
                return normalize(float3((tex2D(_HeightMap, uv).r - neighborHeights) * 3.5 * _Strength, 1));
                #elif defined(_NORMALS_MAP)
                // A normal has length 1, so z can be rebuilt from x and y.
                float2 normalXY = UnpackNormal(tex2D(_BumpMap, uv)).xy * _Strength;
                return normalize(float3(normalXY, sqrt(1 - saturate(dot(normalXY, normalXY)))));
                #else
                return float3(0, 0, 1);
                #endif
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 normal = getTangentNormal(i.uv);
                float3 toLight = normalize(i.toLight);
                float diffuse = saturate(dot(normal, toLight));
                float specular = pow(saturate(dot(normal, normalize(toLight + normalize(i.toEye)))), 6);
                float3 color = tex2D(_MainTex, i.uv).rgb * (unity_AmbientSky.rgb + _LightColor0.rgb * diffuse);
                color += specular * _Shine * tex2D(_Mask, i.uv).r;
                return fixed4(_ShowNormals ? normal * 0.5 + 0.5 : color, 1);
            }
            ENDCG
        }
    }
    Fallback "VertexLit"
}
