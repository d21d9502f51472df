// Writes depth and no color, before anything else is drawn. A pass needs no program for that.
Shader "Lessons/Depth Only"
{
    SubShader
    {
        Tags { "Queue" = "Geometry-100" }

        Pass
        {
            ZWrite On
            ColorMask 0
        }
    }
}
