// The textbook lighting models: emission + ambient + diffuse + specular, per pixel or per vertex.
Shader "Lessons/ClassicLighting"
{
    Properties
    {
        _Color ("Albedo", Color) = (1, 1, 1, 1)
        _Emission ("Emission", Color) = (0, 0, 0, 1)
        [Enum(Lambert, 0, Half Lambert, 1, Clamped first, 2)] _Diffuse ("Diffuse", Float) = 0
        [Enum(None, 0, Phong, 1, Blinn Phong, 2)] _Specular ("Specular", Float) = 0
        _Gloss ("Gloss", Range(1, 256)) = 24
        [Toggle(PER_VERTEX)] _PerVertex ("Per vertex", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            // Without this tag, Unity does not set the light's uniforms.
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature PER_VERTEX
            #include "UnityCG.cginc"
            #include "Lighting.cginc"

            fixed4 _Color, _Emission;
            float _Diffuse, _Specular, _Gloss;

            float3 computeLighting(float3 worldPos, float3 normal)
            {
                float3 toLight = normalize(UnityWorldSpaceLightDir(worldPos));
                float3 toEye = normalize(UnityWorldSpaceViewDir(worldPos));
                float nDotL = dot(normal, toLight);

                float diffuse = max(0, nDotL);
                if (_Diffuse == 1) diffuse = nDotL * 0.5 + 0.5;
                if (_Diffuse == 2) diffuse = max(0, nDotL) * 0.5 + 0.5;

                float specularCosine = 0;
                if (_Specular == 1) specularCosine = dot(toEye, reflect(-toLight, normal));
                if (_Specular == 2) specularCosine = dot(normal, normalize(toLight + toEye));
                // Faded out at the terminator, so that the unlit side has no highlight.
                float specular = pow(max(0, specularCosine), _Gloss) * saturate(nDotL * 4);

                float3 ambient = unity_AmbientSky.rgb * _Color.rgb;
                return _Emission.rgb + ambient + _LightColor0.rgb * (_Color.rgb * diffuse + 0.8 * specular);
            }

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
                float3 normal : TEXCOORD1;
                float3 color : TEXCOORD2;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.color = computeLighting(o.worldPos, o.normal);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                #ifdef PER_VERTEX
                return fixed4(i.color, 1);
                #else
                return fixed4(computeLighting(i.worldPos, normalize(i.normal)), 1);
                #endif
            }
            ENDCG
        }
    }
    Fallback "VertexLit"
}
