// Sphere-traces the smooth union of a sphere and a torus above a ground plane.
Shader "Bench/March" {
  SubShader {
    Pass {
      CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"
      float sceneSdf(float3 p) {
        float sphere = length(p - float3(0.6, 0.2, 0)) - 0.8;
        float torus = length(float2(length(p.xy + float2(0.7, 0)) - 0.8, p.z)) - 0.25;
        float blend = saturate(0.5 + (torus - sphere) * 1.5);
        return min(lerp(torus, sphere, blend) - blend * (1 - blend) / 3, p.y + 1.1);
      }
      fixed4 frag(v2f_img i) : SV_Target {
        float3 direction = normalize(float3((i.uv - 0.5) * float2(1.78, 1), 1));
        float3 eye = float3(0, 0.3, -3.5);
        float rayLength = 0;
        for (int iteration = 0; iteration < 64; iteration++) {
          float surfaceDistance = sceneSdf(eye + direction * rayLength);
          if (surfaceDistance < 0.002 || rayLength > 20) break;
          rayLength += surfaceDistance;
        }
        float3 p = eye + direction * rayLength;
        float2 e = float2(0.01, 0);
        float3 normal = normalize(float3(sceneSdf(p + e.xyy), sceneSdf(p + e.yxy), sceneSdf(p + e.yyx)) - sceneSdf(p));
        return fixed4((normal * 0.5 + 0.5) * saturate(1 - rayLength / 20), 1);
      }
      ENDCG
    }
  }
}
