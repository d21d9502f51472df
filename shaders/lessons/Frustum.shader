// Shows what a virtual camera at (-3, 1, 0), looking along +X, would clip. A unit cube with _IsVolume set is deformed
// into the camera's frustum.
Shader "Lessons/Frustum"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Fov ("Field of view", Range(10, 60)) = 26
        _Near ("Near", Range(0.5, 3)) = 1.2
        _Far ("Far", Range(3.1, 7)) = 5.6
        [Toggle] _Orthographic ("Orthographic", Float) = 0
        _Divide ("Divide by w", Range(0, 1)) = 0
        [HideInInspector] _IsVolume ("", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGINCLUDE
        #include "UnityCG.cginc"

        fixed4 _Color;
        float _Fov, _Near, _Far, _Orthographic, _Divide, _IsVolume;
        static const float3 eye = float3(-3, 1, 0);

        // Returns half the height of the frustum at `depth`.
        float getHalfHeight(float depth)
        {
            return _Orthographic ? 0.8 : depth * tan(radians(_Fov) / 2);
        }

        // Returns the clip-space position, with axes ordered like the world's: x is depth.
        float4 toClipSpace(float3 worldPos)
        {
            float3 view = worldPos - eye;
            float w = _Orthographic ? 1 : view.x;
            float depth = _Orthographic ? 2 * view.x - _Far - _Near : view.x * (_Far + _Near) - 2 * _Far * _Near;
            return float4(depth / (_Far - _Near), view.yz / getHalfHeight(1), w);
        }

        struct v2f
        {
            float4 pos : SV_POSITION;
            float4 clipPos : TEXCOORD0;
            float light : TEXCOORD1;
            float2 uv : TEXCOORD2;
        };

        v2f vert(appdata_base v)
        {
            float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
            float depth = v.vertex.x < 0 ? _Near : _Far;
            if (_IsVolume) worldPos = eye + float3(depth, v.vertex.yz * 2 * getHalfHeight(depth));

            v2f o;
            o.clipPos = toClipSpace(worldPos);
            float3 ndc = o.clipPos.xyz / o.clipPos.w;
            o.pos = UnityWorldToClipPos(lerp(worldPos, float3(0, 1.2, 0) + ndc * 1.2, _Divide));
            o.light = dot(UnityObjectToWorldNormal(v.normal), normalize(float3(-0.5, 0.8, -0.5))) * 0.35 + 0.7;
            o.uv = v.texcoord.xy;
            return o;
        }

        // Tests against all six frustum planes.
        bool isInsideFrustum(float4 clipPos)
        {
            return all(abs(clipPos.xyz) <= clipPos.w);
        }
        ENDCG

        // The geometry inside the frustum.
        Pass
        {
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0

            fixed4 frag(v2f i, fixed facing : VFACE) : SV_Target
            {
                if (_IsVolume || !isInsideFrustum(i.clipPos)) discard;
                return fixed4(_Color.rgb * (facing > 0 ? i.light : 0.45), 1);
            }
            ENDCG
        }
        // The clipped geometry, drawn faintly, and the frustum's edges.
        Pass
        {
            Cull Off
            ZWrite Off
            Blend One One

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0

            fixed4 frag(v2f i) : SV_Target
            {
                float2 pixelsToEdge = (0.5 - abs(i.uv - 0.5)) / max(fwidth(i.uv), 1e-6);
                float edge = saturate(1.6 - min(pixelsToEdge.x, pixelsToEdge.y));
                float glow = _IsVolume ? 0.035 + edge * 0.5 : isInsideFrustum(i.clipPos) ? 0 : 0.11 * i.light * (1 - _Divide);
                return fixed4(glow * float3(0.75, 0.85, 1), 0);
            }
            ENDCG
        }
    }
}
