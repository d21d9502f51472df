// Draws with its fallback, so it has no specular term, as in Unity.
Shader "Legacy Shaders/Lightmapped/Specular" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular color", Color) = (0.5, 0.5, 0.5, 1)
        [PowerSlider(5.0)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _MainTex ("Texture", 2D) = "white" {}
        _LightMap ("Lightmap", 2D) = "lightmap" {}
    }
    Fallback "Legacy Shaders/Lightmapped/Diffuse"
}
