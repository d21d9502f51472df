// The editor's picking and selection passes, which terrain shaders import with UsePass.
Shader "Hidden/Nature/Terrain/Utilities" {
    CGINCLUDE
    #include "UnityCG.cginc"
    #define TERRAIN_BASE_PASS
    #include "TerrainSplatmapCommon.cginc"
    float4 vert(appdata_full v) : SV_POSITION {
        UNITY_SETUP_INSTANCE_ID(v);
        Input unused;
        SplatmapVert(v, unused);
        return UnityObjectToClipPos(v.vertex);
    }
    ENDCG
    SubShader {
        Pass {
            Name "Picking"
            Tags { "LightMode" = "Picking" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_instancing
            float4 _SelectionID;
            float4 frag() : SV_Target { return _SelectionID; }
            ENDCG
        }
        Pass {
            Name "Selection"
            Tags { "LightMode" = "SceneSelectionPass" }
            Cull Off
            Offset -0.02, 0
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_instancing
            int _ObjectId, _PassValue;
            float4 frag() : SV_Target { return float4(_ObjectId, _PassValue, 1, 1); }
            ENDCG
        }
    }
}
