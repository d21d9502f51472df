// Projects a mesh onto a horizontal plane along the light direction. Assign it to a second copy of the mesh.
Shader "Lessons/PlanarShadow"
{
    Properties
    {
        _Color ("Color", Color) = (0.04, 0.06, 0.16, 1)
        _Opacity ("Opacity", Range(0, 1)) = 0.45
        _Height ("Height of the plane", Float) = 0.01
        [NoScaleOffset] _MainTex ("Shape (alpha)", 2D) = "white" {}
        _Cutoff ("Alpha threshold", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "Transparent-1" }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            ZWrite Off
            Cull Off
            // The first fragment at a pixel sets the stencil value, and later fragments fail the stencil test.
            Stencil { Ref 1 Comp NotEqual Pass Replace }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            fixed4 _Color;
            float _Opacity, _Height, _Cutoff;

            v2f_img vert(appdata_img v)
            {
                float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
                float3 toLight = _WorldSpaceLightPos0.xyz;
                // Project along the light direction onto the plane y = _Height.
                worldPos -= toLight * (worldPos.y - _Height) / max(toLight.y, 0.05);

                v2f_img o;
                o.pos = UnityWorldToClipPos(worldPos);
                o.uv = v.texcoord;
                return o;
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float alpha = tex2D(_MainTex, i.uv).a;
                // A fully transparent fragment would still write the stencil buffer, so discard it.
                clip(alpha - _Cutoff);
                return fixed4(_Color.rgb, _Opacity * alpha);
            }
            ENDCG
        }
    }
}
