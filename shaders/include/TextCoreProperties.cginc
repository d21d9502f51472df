// The material properties of the signed distance field text shaders.
sampler2D _MainTex, _FaceTex, _OutlineTex, _BumpMap, _MaskTex;
samplerCUBE _Cube;
float4 _FaceColor, _OutlineColor, _ReflectFaceColor, _ReflectOutlineColor, _SpecularColor, _UnderlayColor, _GlowColor;
float4 _MaskCoord, _ClipRect;
float4x4 _EnvMatrix;
float3 _EnvMatrixRotation;
float _FaceUVSpeedX, _FaceUVSpeedY, _FaceDilate, _OutlineUVSpeedX, _OutlineUVSpeedY, _OutlineWidth, _OutlineSoftness;
float _Bevel, _BevelOffset, _BevelWidth, _BevelClamp, _BevelRoundness, _BumpOutline, _BumpFace;
float _LightAngle, _SpecularPower, _Reflectivity, _Diffuse, _Ambient;
float _UnderlayOffsetX, _UnderlayOffsetY, _UnderlayDilate, _UnderlaySoftness, _GlowOffset, _GlowOuter, _GlowInner;
float _GlowPower;
float _ShaderFlags, _WeightNormal, _WeightBold, _ScaleRatioA, _ScaleRatioB, _ScaleRatioC, _VertexOffsetX;
float _VertexOffsetY;
float _MaskID, _MaskSoftnessX, _MaskSoftnessY;
float _TextureWidth, _TextureHeight, _GradientScale, _ScaleX, _ScaleY, _PerspectiveFilter, _Sharpness;
