// A sprite outline from a single texture sample: semi-transparent pixels are replaced with a solid color.
// The texture provides the band, as a low-alpha and slightly larger copy of the sprite underneath it.
Shader "Lessons/Sprite Outline (Alpha Band)"
{
    Properties
    {
        _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _OutlineColor ("Outline color", Color) = (1, 1, 0, 1)
        _Floor ("Minimum alpha of the band", Range(0, 1)) = 0.1
        [Toggle] _OnHover ("Only when the tint's green is 0.6", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            Cull Off
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            fixed4 _Color, _OutlineColor;
            float _Floor, _OnHover;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 tint : COLOR;
            };

            v2f vert(appdata_full v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                // A SpriteRenderer passes its color as the vertex color.
                o.tint = v.color * _Color;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                fixed4 color = tex2D(_MainTex, i.uv);
                bool hovered = abs(i.tint.g - 0.6) < 0.001;
                bool inBand = color.a > _Floor && color.a < 0.99;
                return inBand && (hovered || _OnHover == 0) ? _OutlineColor : color;
            }
            ENDCG
        }
    }
}
