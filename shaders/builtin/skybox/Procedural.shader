// A clear sky and a ground, lit by the sun. It evaluates single Rayleigh and Mie scattering per vertex, by O'Neil's
// method (GPU Gems 2, chapter 16) with Unity's constants. Lengths are in planet radii.
Shader "Skybox/Procedural" {
    Properties {
        [KeywordEnum(None, Simple, High Quality)] _SunDisk ("Sun", Int) = 2
        _SunSize ("Sun size", Range(0, 1)) = 0.04
        _SunSizeConvergence ("Sun size convergence", Range(1, 10)) = 5
        _AtmosphereThickness ("Atmosphere thickness", Range(0, 5)) = 1
        _SkyTint ("Sky tint", Color) = (0.5, 0.5, 0.5, 1)
        _GroundColor ("Ground", Color) = (0.369, 0.349, 0.341, 1)
        _Exposure ("Exposure", Range(0, 8)) = 1.3
    }
    SubShader {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_local _SUNDISK_NONE _SUNDISK_SIMPLE _SUNDISK_HIGH_QUALITY
            #include "UnityCG.cginc"
            #include "UnityLightingCommon.cginc"
            float3 _SkyTint, _GroundColor;
            float _SunSize, _SunSizeConvergence, _AtmosphereThickness, _Exposure;

            static const float kAtmosphereHeight = 0.025, kEyeHeight = 0.0001, kScaleHeight = 0.25;
            static const float kMie = 0.001, kMieAsymmetry = 0.99, kSunIntensity = 20;
            static const float3 kEye = float3(0, 1 + kEyeHeight, 0);

            // The colors are linear.
            struct v2f {
                float4 pos : SV_POSITION;
                float3 ray : TEXCOORD0;
                float3 sky : TEXCOORD1;
                float3 ground : TEXCOORD2;
                float3 sun : TEXCOORD3;
            };

            // The density of the air at `radius`, relative to that on the ground.
            float ComputeDensity(float radius) { return exp((1 - radius) / (kAtmosphereHeight * kScaleHeight)); }

            // The optical depth from the ground to space, by the cosine of the ray's zenith angle.
            float ComputeOpticalDepth(float cosine) {
                float x = 1 - cosine;
                return kScaleHeight * exp((((5.25 * x - 6.8) * x + 3.83) * x + 0.459) * x - 0.00287);
            }

            float3 ComputeTransmittance(float opticalDepth, float3 rayleigh) {
                return exp(-4 * UNITY_PI * (rayleigh + kMie) * clamp(opticalDepth, 0, 50));
            }

            v2f vert(float4 vertex : POSITION) {
                float3 ray = normalize(mul((float3x3)unity_ObjectToWorld, vertex.xyz));
                float3 toSun = _WorldSpaceLightPos0.xyz;
                float3 tint = IsGammaSpace() ? _SkyTint : pow(_SkyTint, 1 / 2.2);
                float3 wavelength = float3(0.65, 0.57, 0.475) + 0.3 * (0.5 - tint);
                float3 rayleigh = 0.0025 * pow(_AtmosphereThickness, 2.5) / pow(wavelength, 4);

                // `scattered` is the light that the air adds, and `direct` scales the sun and the ground.
                float3 scattered, direct;
                if (ray.y >= 0) {
                    // Midpoint rule with two steps to the top of the atmosphere.
                    float stepLength = (sqrt(ray.y * ray.y + kAtmosphereHeight * (2 + kAtmosphereHeight)) - ray.y) / 2;
                    float eyeDepth = ComputeDensity(kEye.y) * ComputeOpticalDepth(ray.y);
                    float3 sum = 0;
                    [unroll] for (int index = 0; index < 2; index++) {
                        float3 position = kEye + ray * stepLength * (index + 0.5);
                        float3 up = normalize(position);
                        float density = ComputeDensity(length(position));
                        float depth = ComputeOpticalDepth(dot(toSun, up)) - ComputeOpticalDepth(dot(ray, up));
                        sum += density * ComputeTransmittance(eyeDepth + density * depth, rayleigh);
                    }
                    sum *= kSunIntensity * stepLength / kAtmosphereHeight;
                    scattered = sum * rayleigh;
                    direct = sum * kMie;
                } else {
                    // One step, over the first half of the distance to the ground.
                    float stepLength = kEyeHeight / max(0.001, -ray.y) / 2;
                    float3 hit = kEye + 2 * stepLength * ray;
                    float density = ComputeDensity(length(kEye + 0.5 * stepLength * ray));
                    float eyeDepth = ComputeOpticalDepth(-dot(ray, hit));
                    float depth = density * (ComputeOpticalDepth(dot(toSun, hit)) + eyeDepth);
                    direct = ComputeTransmittance(depth - exp(-kEyeHeight / kScaleHeight) * eyeDepth, rayleigh);
                    scattered = direct * density * (rayleigh + kMie) * kSunIntensity * stepLength / kAtmosphereHeight;
                }

                v2f o;
                o.pos = UnityObjectToClipPos(vertex);
                o.ray = ray;
                float cosine = dot(toSun, ray);
                o.sky = _Exposure * scattered * 0.75 * (1 + cosine * cosine);
                o.ground = _Exposure * (scattered + direct * (IsGammaSpace() ? _GroundColor * _GroundColor : _GroundColor));
                o.sun = _LightColor0.rgb / clamp(length(_LightColor0.rgb), 0.25, 1);
            #ifdef _SUNDISK_SIMPLE
                o.sun *= 27 * saturate(400 * kSunIntensity * direct);
            #else
                o.sun *= 15 * saturate(direct);
            #endif
                return o;
            }

            float4 frag(v2f i) : SV_Target {
            #if defined(_SUNDISK_NONE)
                float3 ray = i.ray;
                float disk = 0;
            #elif defined(_SUNDISK_SIMPLE)
                float3 ray = i.ray;
                float disk = 1 - smoothstep(0, _SunSize, distance(ray, _WorldSpaceLightPos0.xyz));
                disk *= disk;
            #else
                // The Cornette-Shanks phase function, with an exponent that sets the disk's size.
                float3 ray = normalize(i.ray);
                float cosine = pow(saturate(dot(ray, _WorldSpaceLightPos0.xyz)), _SunSizeConvergence);
                float g2 = kMieAsymmetry * kMieAsymmetry;
                float falloff = pow(1 + g2 - 2 * kMieAsymmetry * cosine, 10 * pow(_SunSize, 0.65));
                float disk = 1.5 * (1 - g2) / (2 + g2) * (1 + cosine * cosine) / max(falloff, 1e-4);
            #endif
                float3 color = lerp(i.sky, i.ground, saturate(-ray.y / 0.02));
                if (ray.y > 0) color += i.sun * disk;
                return float4(IsGammaSpace() ? sqrt(color) : color, 1);
            }
            ENDCG
        }
    }
}
