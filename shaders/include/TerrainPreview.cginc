// Coordinate transforms and the procedural grid for previews of terrain brushes.
#ifndef TERRAIN_PREVIEW_INCLUDED
#define TERRAIN_PREVIEW_INCLUDED

sampler2D _Heightmap;
float2 _HeightmapUV_PCPixelsX, _HeightmapUV_PCPixelsY, _HeightmapUV_Offset, _BrushUV_PCPixelsX, _BrushUV_PCPixelsY;
float2 _BrushUV_Offset;
float3 _ObjectPos_PCPixelsX, _ObjectPos_PCPixelsY, _ObjectPos_HeightMapSample, _ObjectPos_Offset;
float3 _TerrainObjectToWorldOffset;
// The grid's column count in x, and its cell size in w.
float4 _QuadRez;

float2 PaintContextPixelsToHeightmapUV(float2 pixel) {
    return mul(float3(pixel, 1), float3x2(_HeightmapUV_PCPixelsX, _HeightmapUV_PCPixelsY, _HeightmapUV_Offset));
}
float2 PaintContextPixelsToBrushUV(float2 pixel) {
    return mul(float3(pixel, 1), float3x2(_BrushUV_PCPixelsX, _BrushUV_PCPixelsY, _BrushUV_Offset));
}
float3 PaintContextPixelsToObjectPosition(float2 pixel, float height) {
    return mul(float3(pixel, height),
               float3x3(_ObjectPos_PCPixelsX, _ObjectPos_PCPixelsY, _ObjectPos_HeightMapSample)) +
           _ObjectPos_Offset;
}
float3 TerrainObjectToWorldPosition(float3 position) { return position + _TerrainObjectToWorldOffset; }

// Each cell is a quad of six vertices.
float2 BuildProceduralQuadMeshVertex(uint vertexID) {
    uint cell = vertexID / 6, corner = vertexID % 6, columnCount = _QuadRez.x;
    return _QuadRez.w *
           float2(cell % columnCount + (corner >= 2 && corner <= 4), cell / columnCount + (corner >= 1 && corner <= 3));
}

// Returns the antialiased coverage of a line of `pixelWidth` where `value` equals `level`.
float Stripe(float value, float level, float pixelWidth) {
    float pixelDistance = abs(value - level) / max(length(float2(ddx(value), ddy(value))), 0.00001);
    return saturate(0.5 + 0.25 * pixelWidth - 0.5 * pixelDistance);
}

#endif
