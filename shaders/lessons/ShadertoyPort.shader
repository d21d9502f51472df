// A grid of dots in Shadertoy style, with the definitions that let such GLSL compile as HLSL.
Shader "Lessons/ShadertoyPort"
{
    Properties
    {
        [Toggle] _UseFmod ("Translate mod as fmod", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float _UseFmod;

            #define vec2 float2
            #define vec3 float3
            #define vec4 float4
            #define mix lerp
            #define iTime _Time.y
            #define iResolution _ScreenParams

            // GLSL's mod takes the sign of y, and HLSL's fmod the sign of x.
            vec2 mod(vec2 x, float y)
            {
                return _UseFmod ? fmod(x, y) : x - y * floor(x / y);
            }

            void mainImage(out vec4 fragColor, in vec2 fragCoord)
            {
                vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
                float wave = sin(3.0 * length(p) - 2.0 * iTime);
                vec3 dotColor = 0.6 + 0.4 * cos(wave + p.x + vec3(0.0, 2.0, 4.0));
                float signedDistance = length(mod(p, 0.25) - 0.125) - (0.08 + 0.03 * wave);
                fragColor = vec4(mix(dotColor, vec3(0.08, 0.09, 0.14), smoothstep(-0.004, 0.004, signedDistance)), 1.0);
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                fixed4 color;
                mainImage(color, i.uv * _ScreenParams.xy);
                return color;
            }
            ENDCG
        }
    }
}
