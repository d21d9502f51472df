// Procedural meshes and textures for the benchmark, in scene JSON format.

/** Returns `[makeElement(0), ..., makeElement(count - 1)]`. */
export const makeArray = (count, makeElement) => Array.from({ length: count }, (_, index) => makeElement(index));

/** Returns a deterministic generator of numbers in [0, 1): a 32-bit LCG that starts from `state`. */
export function createSeededRandom(state) {
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Returns a UV sphere of diameter 1 with `2 * columnCount * rowCount` triangles. */
export function makeSphereMesh(columnCount, rowCount) {
  const mesh = { positions: [], normals: [], uvs: [], indices: [] };
  for (let row = 0; row <= rowCount; row++) {
    for (let column = 0; column <= columnCount; column++) {
      const [longitude, latitude] = [(2 * Math.PI * column) / columnCount, Math.PI * (row / rowCount - 0.5)];
      const normal = [
        Math.cos(longitude) * Math.cos(latitude),
        Math.sin(latitude),
        Math.sin(longitude) * Math.cos(latitude),
      ];
      mesh.normals.push(...normal);
      mesh.positions.push(...normal.map((value) => value / 2));
      mesh.uvs.push(column / columnCount, row / rowCount);
      const [vertexIndex, upperIndex] = [row * (columnCount + 1) + column, (row + 1) * (columnCount + 1) + column];
      if (row < rowCount && column < columnCount)
        mesh.indices.push(vertexIndex, upperIndex, upperIndex + 1, vertexIndex, upperIndex + 1, vertexIndex + 1);
    }
  }
  return mesh;
}

export const QUAD_MESH = {
  positions: [-0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0, 0.5, -0.5, 0],
  normals: [0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1],
  uvs: [0, 0, 0, 1, 1, 1, 1, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

/** Returns one mesh of `particleCount` camera-facing quads of side `size`, as a particle system would build it. */
export function makeParticleMesh(particleCount, size, random) {
  const mesh = { positions: [], uvs: [], indices: [] };
  for (let particle = 0; particle < particleCount; particle++) {
    const center = [(random() - 0.5) * 18, (random() - 0.5) * 10, random() * 4];
    mesh.positions.push(...QUAD_MESH.positions.map((value, index) => center[index % 3] + value * size));
    mesh.uvs.push(...QUAD_MESH.uvs);
    mesh.indices.push(...QUAD_MESH.indices.map((index) => 4 * particle + index));
  }
  return mesh;
}

/** Returns an RGBA texture with sinusoidal color bands and rounded opaque regions in alpha. */
export function makeWaveTexture(width, height) {
  const pixels = makeArray(width * height, (index) => {
    const [u, v] = [(2 * Math.PI * (index % width)) / width, (2 * Math.PI * Math.floor(index / width)) / height];
    const color = [Math.sin(5 * u + 2 * v), Math.sin(3 * v - u), Math.cos(7 * u) * Math.cos(7 * v)];
    const alpha = Math.min(1, Math.max(0, 4 * Math.sin(3 * u) * Math.sin(2 * v) - 1));
    return [...color.map((value) => 0.55 + 0.4 * value), alpha].map((value) => Math.round(value * 255) / 255);
  });
  return { pixels: pixels.flat(), size: [width, height] };
}
