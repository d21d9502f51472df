// Extrudes a closed mesh into its shadow volume, and counts the volume's faces in the stencil buffer. The mesh needs
// face normals, and a degenerate quad along every edge. Lessons/StencilShade then darkens the pixels whose count is
// not 0.
Shader "Lessons/ShadowVolume"
{
    Properties
    {
        _Length ("Length", Range(0, 30)) = 14
        _Glow ("Show the volume", Range(0, 1)) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Geometry+10" }
        CGINCLUDE
        #include "UnityCG.cginc"

        float _Length, _Glow;

        // Faces that point away from the light are extruded, which stretches the quads on silhouette edges into the
        // sides of the volume. Lit faces are offset slightly to avoid self-shadowing.
        float4 vert(appdata_base v) : SV_POSITION
        {
            float3 toLight = _WorldSpaceLightPos0.xyz;
            bool isLit = dot(UnityObjectToWorldNormal(v.normal), toLight) > 0;
            float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
            return UnityWorldToClipPos(worldPos - toLight * (isLit ? 0.02 : _Length));
        }

        fixed4 frag(fixed facing : VFACE) : SV_Target
        {
            return _Glow * (facing > 0 ? fixed4(0.5, 0.32, 0.05, 0) : fixed4(0.05, 0.15, 0.5, 0));
        }
        ENDCG

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            Cull Off
            ZWrite Off
            // Only to visualize the volume. A game would use ColorMask 0.
            Blend One One
            // Depth-pass counting. For depth-fail, use ZFailFront DecrWrap ZFailBack IncrWrap instead.
            Stencil { PassFront IncrWrap PassBack DecrWrap }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            ENDCG
        }
    }
}
