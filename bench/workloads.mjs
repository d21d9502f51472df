// The benchmark's scenes. Those with a `handwrittenProgram` also exist as direct WebGL2 code, in handwritten-webgl.js.
import {
  createSeededRandom,
  makeArray,
  makeParticleMesh,
  makeSphereMesh,
  makeWaveTexture,
  QUAD_MESH,
} from "./content.mjs";

const camera = { position: [0, 0, -10], fov: 60, near: 0.3, far: 100, background: [0.2, 0.3, 0.4, 1] };
const elevatedCamera = { ...camera, position: [0, 6, -9], lookAt: [0, -1, 0] };
const getShaderPath = (name) => `bench/shaders/${name}.shader`;
const makeLitMaterial = (texture) => ({ shader: getShaderPath("Lit"), properties: { _MainTex: texture } });
const makeTintedMaterial = (texture, overrides = {}) => ({
  shader: getShaderPath("Tinted"),
  properties: { _MainTex: texture },
  ...overrides,
});
const makeBlendSettings = (blend, overrides) => ({
  queue: "Transparent",
  state: { ZWrite: "Off", Blend: blend, ...overrides },
});
const makeFloor = (material) => ({ mesh: "plane", material, position: [0, -1, 0], scale: 4 });
/** Returns a quad that fills the viewport at world depth `z`. */
const makeFullScreenQuad = (z, overrides) => ({
  mesh: "sheet",
  material: "main",
  position: [0, 0, z],
  scale: [2.2 * (10 + z), 1.2 * (10 + z), 1],
  ...overrides,
});

/** Returns a scene of 64 overlapping spheres that fill most of the viewport. */
const makeSphereGridScene = (columnCount, rowCount) => ({
  camera,
  meshes: { ball: makeSphereMesh(columnCount, rowCount) },
  materials: { main: makeLitMaterial(makeWaveTexture(512, 512)) },
  objects: makeArray(64, (i) => ({
    mesh: "ball",
    material: "main",
    position: [((i % 8) - 3.5) * 2.5, ((i >> 3) - 3.5) * 1.4, ((i * 5) % 7) * 0.3],
    scale: [2.8, 2.8, 2.8],
  })),
});

/** Returns a 4x3 grid of primitives above the floor. */
const makePrimitiveGrid = (overrides) =>
  makeArray(12, (i) => ({
    mesh: ["sphere", "torus", "cube"][i % 3],
    material: "main",
    position: [((i % 4) - 1.5) * 3.6, 0.3, ((i >> 2) - 1) * 3.6],
    rotation: [20 * i, 35 * i, 0],
    scale: 1.8,
    ...overrides,
  }));

export const workloads = {
  "lit meshes": { handwrittenProgram: "lit", makeScene: () => makeSphereGridScene(24, 16) },
  "million triangles": { handwrittenProgram: "lit", makeScene: () => makeSphereGridScene(112, 70) },
  "blended layers": {
    handwrittenProgram: "tinted",
    makeScene: () => ({
      camera,
      meshes: { sheet: QUAD_MESH },
      materials: {
        main: makeTintedMaterial(makeWaveTexture(512, 512), makeBlendSettings("SrcAlpha OneMinusSrcAlpha")),
      },
      objects: makeArray(8, (i) =>
        makeFullScreenQuad(8 - i, {
          position: [i * 0.05, 0, 8 - i],
          properties: { _Color: [1, 1 - i / 8, i / 8, 0.6] },
        }),
      ),
    }),
  },
  "13-tap outline": {
    handwrittenProgram: "outline",
    makeScene: () => ({
      camera,
      meshes: { sheet: QUAD_MESH },
      materials: { main: { shader: getShaderPath("Outline"), properties: { _MainTex: makeWaveTexture(512, 512) } } },
      objects: [makeFullScreenQuad(0)],
    }),
  },
  "opaque overdraw": {
    makeScene: () => ({
      camera,
      meshes: { sheet: QUAD_MESH },
      materials: { main: makeLitMaterial("sample:bricks") },
      objects: makeArray(10, (i) => makeFullScreenQuad(10 - i, { sortingOrder: i, rotation: [0, 0, 4 * i] })),
    }),
  },
  particles: {
    makeScene: () => ({
      camera,
      materials: { main: makeTintedMaterial("sample:particle", makeBlendSettings("SrcAlpha One")) },
      objects: [
        {
          mesh: makeParticleMesh(20000, 0.2, createSeededRandom(1)),
          material: "main",
          properties: { _Color: [0.5, 0.3, 0.1, 0.7] },
        },
      ],
    }),
  },
  foliage: {
    makeScene: () => ({
      camera,
      materials: { main: makeTintedMaterial("sample:leaf", { queue: "AlphaTest", keywords: ["CUTOUT"] }) },
      objects: [{ mesh: makeParticleMesh(800, 1.4, createSeededRandom(2)), material: "main" }],
    }),
  },
  "trilinear floor": {
    makeScene: () => ({
      camera: { ...camera, position: [0, 0, -18], rotation: [25, 10, 0] },
      objects: [makeFloor(makeTintedMaterial({ file: "sample:bricks", filter: "trilinear", tiling: [24, 24] }))],
    }),
  },
  "odd-sized textures": {
    makeScene: () => ({
      camera,
      meshes: { sheet: QUAD_MESH },
      materials: {
        main: makeTintedMaterial(
          { ...makeWaveTexture(301, 173), mipmaps: false, tiling: [3, 3] },
          makeBlendSettings("DstColor SrcColor"),
        ),
      },
      objects: makeArray(3, (i) => makeFullScreenQuad(i, { rotation: [0, 0, 25 * i] })),
    }),
  },
  "shadow volumes": {
    makeScene: () => ({
      camera: elevatedCamera,
      lights: [{ rotation: [30, -60, 0] }],
      meshes: { sheet: QUAD_MESH, volume: { from: "sphere", edgeQuads: true } },
      materials: { main: makeLitMaterial("sample:bricks"), volume: { shader: getShaderPath("Volume") } },
      objects: [
        makeFloor("main"),
        ...makePrimitiveGrid({ mesh: "sphere" }),
        ...makePrimitiveGrid({ mesh: "volume", material: "volume", bounds: { center: [0, 0, 0], size: [20, 20, 20] } }),
        {
          ...makeFloor(
            makeTintedMaterial(
              "sample:gray",
              makeBlendSettings("DstColor Zero", { ZTest: "Always", Stencil: "{ Ref 0 Comp NotEqual }" }),
            ),
          ),
          position: [0, 3, 0],
        },
      ],
    }),
  },
  "shadow maps": {
    makeScene: () => ({
      camera: elevatedCamera,
      lights: [{ rotation: [50, -30, 0], shadows: true }],
      materials: { main: { shader: "Diffuse", properties: { _MainTex: "sample:bricks" } } },
      objects: [makeFloor("main"), ...makePrimitiveGrid()],
    }),
  },
  "Standard, four lights": {
    makeScene: () => ({
      camera: elevatedCamera,
      lights: [
        { rotation: [50, -30, 0], intensity: 0.6 },
        ...["#f84", "#4f8", "#48f"].map((color, i) => ({
          type: "point",
          color,
          position: [5 * i - 5, 3, -2],
          range: 14,
        })),
      ],
      materials: {
        main: { shader: "Standard", properties: { _MainTex: "sample:bricks", _Glossiness: 0.7, _Metallic: 0.2 } },
      },
      objects: [makeFloor("main"), ...makePrimitiveGrid()],
    }),
  },
  bloom: {
    makeScene: () => ({
      camera: elevatedCamera,
      materials: { main: makeLitMaterial("sample:uv-grid"), bloom: { shader: getShaderPath("Bloom") } },
      objects: makePrimitiveGrid(),
      targets: { glow: { scale: 0.5 }, horizontalBlur: { scale: 0.5 } },
      effects: [
        { material: "bloom", pass: 0, destination: "glow" },
        {
          material: "bloom",
          pass: 1,
          source: "glow",
          destination: "horizontalBlur",
          properties: { _Direction: [1, 0, 0, 0] },
        },
        {
          material: "bloom",
          pass: 1,
          source: "horizontalBlur",
          destination: "glow",
          properties: { _Direction: [0, 1, 0, 0] },
        },
        { material: "bloom", pass: 2, properties: { _Bloom: { target: "glow" } } },
      ],
    }),
  },
  "ray marching": {
    makeScene: () => ({
      camera,
      meshes: { sheet: QUAD_MESH },
      materials: { main: { shader: getShaderPath("March") } },
      objects: [makeFullScreenQuad(0)],
    }),
  },
  "5,000 draws": {
    handwrittenProgram: "lit",
    makeScene: () => ({
      camera,
      meshes: { gem: makeSphereMesh(4, 3) },
      materials: { main: makeLitMaterial(makeWaveTexture(64, 64)) },
      objects: makeArray(5000, (i) => ({
        mesh: "gem",
        material: "main",
        position: [((i % 100) - 49.5) * 0.2, (Math.floor(i / 100) - 24.5) * 0.22, 0],
        scale: [0.2, 0.2, 0.2],
      })),
    }),
  },
};
