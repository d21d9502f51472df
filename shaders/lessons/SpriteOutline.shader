// An outline for any sprite, image or text: a transparent pixel takes the outline color when one of twelve samples on a
// circle around it is opaque.
Shader "Lessons/Sprite Outline (12 Directions)"
{
    Properties
    {
        _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _OutlineColor ("Outline color", Color) = (1, 0.85, 0.2, 1)
        _Width ("Width in texels", Range(0, 40)) = 5
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            // The shader returns premultiplied color.
            Blend One OneMinusSrcAlpha
            ZWrite Off
            Cull Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _MainTex_TexelSize;
            fixed4 _Color, _OutlineColor;
            float _Width;

            v2f_img vert(appdata_img v)
            {
                v2f_img o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                return o;
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                fixed4 sprite = tex2D(_MainTex, i.uv) * _Color;
                float2 radius = _Width * _MainTex_TexelSize.xy;
                float maxAlpha = 0;
                [unroll]
                for (int direction = 0; direction < 12; direction++)
                {
                    float angle = direction * UNITY_TWO_PI / 12;
                    maxAlpha = max(maxAlpha, tex2D(_MainTex, i.uv + radius * float2(cos(angle), sin(angle))).a);
                }
                // Composite the sprite over its outline.
                fixed4 outline = fixed4(_OutlineColor.rgb, 1) * _OutlineColor.a * maxAlpha;
                return lerp(outline, fixed4(sprite.rgb, 1), sprite.a);
            }
            ENDCG
        }
    }
}
