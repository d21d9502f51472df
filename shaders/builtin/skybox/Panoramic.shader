// A sky from one image: a latitude-longitude panorama whose center faces +X, or six faces in a strip or a cross.
Shader "Skybox/Panoramic" {
    Properties {
        _Tint ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
        _Rotation ("Rotation", Range(0, 360)) = 0
        [NoScaleOffset] _MainTex ("Panorama", 2D) = "grey" {}
        [KeywordEnum(6 Frames Layout, Latitude Longitude Layout)] _Mapping ("Mapping", Float) = 1
        [Enum(360 Degrees, 0, 180 Degrees, 1)] _ImageType ("Image type", Float) = 0
        [Toggle] _MirrorOnBack ("Mirror on back", Float) = 0
        [Enum(None, 0, Side by Side, 1, Over Under, 2)] _Layout ("Stereo layout", Float) = 0
    }
    SubShader {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 2.0
            #pragma multi_compile_local _ _MAPPING_6_FRAMES_LAYOUT
            #include "SkyboxProgram.cginc"
            sampler2D _MainTex;
            float4 _MainTex_TexelSize, _MainTex_HDR;
            float _ImageType, _MirrorOnBack, _Layout;

            // The layouts are a column, a vertical cross, a horizontal cross and a row. Each has its size in cells,
            // and the cell index (row * columns + column) of the faces +X, -X, +Y, -Y, +Z and -Z.
            static const float2 kGridSizes[4] = {{1, 6}, {3, 4}, {4, 3}, {6, 1}};
            static const int kFaceCells[24] = {5, 4, 3, 2, 1, 0, 8, 6, 10, 4, 7, 1, 6, 4, 9, 1, 5, 7, 0, 1, 2, 3, 4, 5};

            float2 ComputeFaceUv(float3 direction) {
                // The thresholds lie midway between the layouts' aspect ratios, except for the one at 1.
                float aspect = _MainTex_TexelSize.z / _MainTex_TexelSize.w;
                int layout = (aspect > 11.0 / 24) + (aspect > 1) + (aspect > 11.0 / 3);
                float3 size = abs(direction);
                int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
                float major = direction[axis];
                float2 offset = axis == 0 ? float2(-direction.z * sign(major), direction.y)
                              : axis == 1 ? float2(direction.x, -direction.z * sign(major))
                                          : float2(direction.x * sign(major), direction.y);
                int face = 2 * axis + (major < 0);
                // A vertical cross stores -Z upside down.
                if (layout == 1 && face == 5) offset = -offset;
                float2 grid = kGridSizes[layout];
                float2 limit = 0.5 - 0.5 * _MainTex_TexelSize.xy * grid;
                int cell = kFaceCells[6 * layout + face], columnCount = grid.x;
                float2 center = float2(cell % columnCount, cell / columnCount) + 0.5;
                return (center + clamp(0.5 * offset / abs(major), -limit, limit)) / grid;
            }

            float4 frag(v2f i) : SV_Target {
            #ifdef _MAPPING_6_FRAMES_LAYOUT
                float2 uv = ComputeFaceUv(i.direction);
            #else
                float3 direction = normalize(i.direction);
                float2 uv = float2(0.5 - atan2(direction.z, direction.x) * UNITY_INV_TWO_PI,
                                   1 - acos(direction.y) * UNITY_INV_PI);
                bool isHemisphere = _ImageType != 0;
                if (isHemisphere && _MirrorOnBack == 0 && uv.x > 0.5) return float4(0, 0, 0, 1);
                uv.x = frac(uv.x * (isHemisphere ? 2 : 1));
                // The left eye's half of a stereo image.
                if (_Layout == 1) uv.x *= 0.5;
                else if (_Layout != 0) uv.y = 0.5 + 0.5 * uv.y;
            #endif
                return ShadeSky(tex2D(_MainTex, uv), _MainTex_HDR);
            }
            ENDCG
        }
    }
}
