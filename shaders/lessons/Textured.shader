// One unlit texture. It can also tint each pixel by the mipmap level that it reads.
Shader "Lessons/Textured"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        [Enum(Off, 0, Nearest, 1, Mixed, 2)] _ShowLevels ("Show mipmap levels", Float) = 0
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            // _ST: tiling in xy and offset in zw. _TexelSize: 1/width, 1/height, width, height.
            float4 _MainTex_ST, _MainTex_TexelSize;
            float _ShowLevels;

            v2f_img vert(appdata_img v)
            {
                v2f_img o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord * _MainTex_ST.xy + _MainTex_ST.zw;
                return o;
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float3 color = tex2D(_MainTex, i.uv).rgb;
                // The mip level is log2 of the distance in texels between adjacent pixels.
                float2 texels = i.uv * _MainTex_TexelSize.zw;
                float level = log2(max(1, max(length(ddx(texels)), length(ddy(texels)))));
                if (_ShowLevels == 1) level = round(level);
                float3 tint = 0.6 + 0.4 * cos(level * 1.05 - float3(0, 2.1, 4.2));
                return fixed4(_ShowLevels ? tint * (0.5 + 0.5 * color) : color, 1);
            }
            ENDCG
        }
    }
}
