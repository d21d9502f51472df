// A texture under Blinn-Phong lighting from the main light.
Shader "Bench/Lit" {
  Properties { _MainTex ("Texture", 2D) = "white" {} }
  SubShader {
    Pass {
      Tags { "LightMode" = "ForwardBase" }
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "Lighting.cginc"
      sampler2D _MainTex;
      struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; float3 world : TEXCOORD2; };
      v2f vert(appdata_base v) {
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.uv = v.texcoord.xy;
        o.normal = UnityObjectToWorldNormal(v.normal);
        o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
        return o;
      }
      fixed4 frag(v2f i) : SV_Target {
        float3 normal = normalize(i.normal);
        float3 halfVector = normalize(_WorldSpaceLightPos0.xyz + normalize(_WorldSpaceCameraPos - i.world));
        float diffuse = max(0, dot(normal, _WorldSpaceLightPos0.xyz));
        float specular = pow(max(0, dot(normal, halfVector)), 40);
        return fixed4(tex2D(_MainTex, i.uv).rgb * (0.2 + diffuse) + 0.5 * specular, 1);
      }
      ENDCG
    }
  }
}
