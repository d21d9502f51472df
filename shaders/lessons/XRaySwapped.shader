// The X-ray shader's passes in the wrong order: the model's depth is written first, so it shows through itself.
Shader "Lessons/X-Ray (Swapped)"
{
    Properties
    {
        _Color ("Color", Color) = (1, 0.7, 0.3, 1)
        _XRayColor ("X-ray color", Color) = (0.2, 0.8, 1, 1)
        _RimPower ("Rim power", Range(0.2, 5)) = 1.2
    }
    SubShader
    {
        Tags { "Queue" = "Geometry+10" "RenderType" = "Opaque" }
        UsePass "Lessons/X-Ray/VISIBLE"
        UsePass "Lessons/X-Ray/HIDDEN"
    }
}
