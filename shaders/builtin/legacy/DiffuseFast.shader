// VertexLit without specular or emission properties.
Shader "Legacy Shaders/Diffuse Fast" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    Fallback "Legacy Shaders/VertexLit"
}
