// Tests the import of textures, meshes, models and Unity materials.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertDiagnostic, assertNormalizedColor } from "../support/assertions.mjs";
import { createTempDirectory } from "../support/fixtures.mjs";
import {
  collectDiagnostics,
  encodeSrgb,
  getPixelAtPoint,
  makeColorMaterial,
  makeExpressionMaterial,
  makeFrontViewScene,
  makeGray,
  makeQuad,
  renderScene,
} from "../support/scenes.mjs";
import { projectRoot } from "../support/server.mjs";

const [RED, GREEN, BLUE, WHITE, BLACK] = [[1, 0, 0], [0, 1, 0], [0, 0, 1], makeGray(1), makeGray(0)];

/** Encodes `colors`, in row-major order from the top left, as a PNG. */
function encodeTestPng(width, colors, options) {
  const data = Buffer.from(colors.flatMap((color) => [...color.map((channel) => channel * 255), 255]));
  return PNG.sync.write({ width, height: colors.length / width, data }, options);
}

const makeTexturedMaterial = (_Map, expression = "tex2D(_Map, i.uv)", type = "2D") =>
  makeExpressionMaterial(
    expression,
    `sampler${type} _Map; float4 _Map_ST, _Map_TexelSize;`,
    { _Map },
    `_Map ("", ${type}) = "" {}`,
  );
const makeFullQuadScene = (material, overrides) => makeFrontViewScene([makeQuad(material, { scale: 4 })], overrides);
const renderWithFiles = (t, files, scene, options) =>
  renderScene(scene, options, { base: createTempDirectory(t, files) });
const packValues = (Type, values) => Buffer.from(Type.from(values).buffer);

test("each image format is decoded with the correct orientation", async (t) => {
  const toBgrBytes = (...colors) => colors.flatMap((color) => color.toReversed().map((channel) => channel * 255));
  const encodeBmp = (height, rows) =>
    Buffer.concat([
      Buffer.from("BM"),
      packValues(Int32Array, [70, 0, 54, 40, 2, height, 1 + (24 << 16), 0, 16, 0, 0, 0, 0]),
      Buffer.from(rows.flatMap((row) => [...toBgrBytes(...row), 0, 0])),
    ]);
  const toRgbe = (color) => [...color.map((channel) => channel * 128), 129];
  const files = {
    "a.png": encodeTestPng(2, [RED, GREEN, BLUE, WHITE]),
    "bottom-up.bmp": encodeBmp(2, [
      [BLUE, WHITE],
      [RED, GREEN],
    ]),
    "top-down.bmp": encodeBmp(-2, [
      [RED, GREEN],
      [BLUE, WHITE],
    ]),
    "rle.tga": Buffer.from([
      0,
      0,
      10,
      ...Array(9).fill(0),
      2,
      0,
      2,
      0,
      24,
      0,
      1,
      ...toBgrBytes(BLUE, WHITE),
      128,
      ...toBgrBytes(RED),
      128,
      ...toBgrBytes(GREEN),
    ]),
    "a.hdr": Buffer.concat([
      Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n"),
      Buffer.from([RED, GREEN, BLUE, WHITE].flatMap(toRgbe)),
    ]),
  };
  for (const file of Object.keys(files)) {
    const frame = await renderWithFiles(t, files, makeFullQuadScene(makeTexturedMaterial({ file, filter: "point" })));
    for (const [x, y, color] of [
      [-1, 1, RED],
      [1, 1, GREEN],
      [-1, -1, BLUE],
      [1, -1, WHITE],
    ])
      assertNormalizedColor(getPixelAtPoint(frame, x, y), color, 0);
  }
});

// The files were written by ImageMagick. Each is 33x31, with one color per quadrant.
test("every encoding variant of an image decodes to the same colors", async () => {
  const base = join(projectRoot, "tests/images");
  for (const file of readdirSync(base)) {
    const frame = await renderScene(makeFullQuadScene(makeTexturedMaterial({ file, mipmaps: false })), {}, { base });
    const colors = file.startsWith("gray") ? [0, 1 / 3, 2 / 3, 1].map(makeGray) : [RED, GREEN, BLUE, WHITE];
    for (const [quadrant, color] of colors.entries()) {
      assertNormalizedColor(
        getPixelAtPoint(frame, quadrant % 2 ? 1 : -1, quadrant < 2 ? 1 : -1),
        color,
        file.endsWith(".jpg") ? 3 : 0,
      );
    }
  }
});

test("the total memory of a scene's textures and meshes is limited", async (t) => {
  // A header-only TGA file: missing rows decode as black.
  const blackTga = Buffer.from([0, 0, 3, ...Array(9).fill(0), 0, 16, 0, 16, 8, 32]);
  const names = Array.from({ length: 100 }, (_, n) => `${n}.tga`);
  const globals = Object.fromEntries(names.map((file) => [file, { file, mipmaps: false }]));
  const base = createTempDirectory(t, Object.fromEntries(names.map((name) => [name, blackTga])));
  const diagnostics = await collectDiagnostics({ objects: [], globals }, { base, timeout: 60_000 });
  assert.equal(diagnostics.length, 1);
  assertDiagnostic(diagnostics[0], "scene.limit", /1024 MB/);
});

test("an unreadable image file reports a specific cause", async (t) => {
  const oversizedPng = Buffer.from(encodeTestPng(1, [RED]));
  oversizedPng.writeUInt32BE(20_000, 16);
  const files = {
    "pointer.png": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
    "really-webp.png": "RIFF\0\0\0\0WEBPVP8 ",
    "truncated.png": encodeTestPng(2, [RED, GREEN]).subarray(0, 45),
    "huge.png": oversizedPng,
    "rle.bmp": Buffer.concat([
      Buffer.from("BM"),
      packValues(Int32Array, [70, 0, 54, 40, 2, 2, 1 + (8 << 16), 1, 0, 0, 0, 0, 0]),
    ]),
  };
  const base = createTempDirectory(t, files);
  const expectedErrors = {
    "pointer.png": ["scene.lfs-pointer", /pointer\.png/],
    "really-webp.png": ["scene.unsupported-format", /WebP/],
    "truncated.png": ["scene.damaged-file", /truncated\.png/],
    "huge.png": ["scene.limit", /20000x1.*8192/],
    "rle.bmp": ["scene.damaged-file", /BMP.*compress/],
    "absent.png": ["scene.unreadable-file", /absent\.png/],
  };
  for (const [file, [id, pattern]] of Object.entries(expectedErrors)) {
    const [diagnostic] = await collectDiagnostics(makeFullQuadScene(makeTexturedMaterial(file)), { base });
    assertDiagnostic(diagnostic, id, pattern);
  }
});

test("mipmaps are area-weighted averages, computed in linear space for sRGB, including odd sizes", async () => {
  const sampleLastMip = "tex2Dlod(_Map, float4(0.5, 0.5, 0, 9))";
  for (const size of [2, 3, 5]) {
    const pixels = Array.from({ length: size * size }, (_, index) =>
      index === 0 ? [1, 1, 1, 1] : [0, 0, 0, 1],
    ).flat();
    const material = makeTexturedMaterial({ pixels, size: [size, size] }, sampleLastMip);
    assertNormalizedColor(getPixelAtPoint(await renderScene(makeFullQuadScene(material))), makeGray(1 / size ** 2));
    assertNormalizedColor(
      getPixelAtPoint(await renderScene(makeFullQuadScene(material, { colorSpace: "linear" }))),
      makeGray(encodeSrgb(1 / size ** 2)),
    );
  }
});

test("tiling, offset, texel size, wrap modes and inline sampler states apply in the shader", async () => {
  const ramp = { pixels: [0, 0, 0, 1, 1, 1, 1, 1], size: [2, 1], tiling: [0.2, 0.4], offset: [0.6, 0.8] };
  assertNormalizedColor(
    getPixelAtPoint(await renderScene(makeFullQuadScene(makeTexturedMaterial(ramp, "_Map_ST")))),
    [0.2, 0.4, 0.6, 0.8],
  );
  assertNormalizedColor(
    getPixelAtPoint(await renderScene(makeFullQuadScene(makeTexturedMaterial(ramp, "_Map_TexelSize / 2")))),
    [0.25, 0.5, 1, 0.5],
  );
  for (const [wrap, expected] of Object.entries({ repeat: [0, 1], clamp: [1, 1], mirror: [1, 0] })) {
    const sampleOutOfRange = "float4(tex2D(_Map, 1.25).r, tex2D(_Map, 1.75).r, 0, 1)";
    assertNormalizedColor(
      getPixelAtPoint(await renderScene(makeFullQuadScene(makeTexturedMaterial({ ...ramp, wrap }, sampleOutOfRange)))),
      expected,
    );
  }
  const declarations = "Texture2D _Map; SamplerState sampler_Map, my_point_clamp_sampler;";
  const sampleWithBothSamplers =
    "float4(_Map.Sample(sampler_Map, 1.375).r, _Map.Sample(my_point_clamp_sampler, 1.375).r, 0, 1)";
  assertNormalizedColor(
    getPixelAtPoint(
      await renderScene(
        makeFullQuadScene(makeExpressionMaterial(sampleWithBothSamplers, declarations, { _Map: ramp })),
      ),
    ),
    [0.25, 1],
  );
});

test("default textures have Unity's colors", async () => {
  const defaults = {
    white: [1, 1, 1, 1],
    black: [0, 0, 0, 0],
    "": [0.5, 0.5, 0.5, 0.5],
    red: [1, 0, 0, 0],
    bump: [0.5, 0.5, 1, 1],
  };
  for (const [name, expected] of Object.entries(defaults)) {
    const material = makeExpressionMaterial("tex2D(_Map, i.uv)", "sampler2D _Map;", {}, `_Map ("", 2D) = "${name}" {}`);
    assertNormalizedColor(getPixelAtPoint(await renderScene(makeFullQuadScene(material))), expected);
  }
});

test("a cube map loads from six faces, a horizontal strip or an equirectangular panorama", async (t) => {
  // Red encodes the face index, and green marks the top-left texel of each face.
  const makeFace = (index) => [
    [index / 5, 1, 0],
    [index / 5, 0, 0],
    [index / 5, 0, 0],
    [index / 5, 0, 0],
  ];
  const indices = [0, 1, 2, 3, 4, 5];
  const files = Object.fromEntries(indices.map((index) => [`${index}.png`, encodeTestPng(2, makeFace(index))]));
  files["strip.png"] = encodeTestPng(
    12,
    [0, 2].flatMap((first) => indices.flatMap((index) => makeFace(index).slice(first, first + 2))),
  );
  const renderPixel = async (map, _At) => {
    const material = makeExpressionMaterial("texCUBElod(_Map, _At)", "samplerCUBE _Map; float4 _At;", {
      _Map: { ...map, shape: "cube", filter: "point" },
      _At,
    });
    return getPixelAtPoint(await renderWithFiles(t, files, makeFullQuadScene(material)));
  };
  for (const map of [{ faces: indices.map((index) => `${index}.png`) }, { file: "strip.png" }]) {
    assertNormalizedColor(await renderPixel(map, [-0.5, 0.5, 1]), [0.8, 1, 0]);
    assertNormalizedColor(await renderPixel(map, [1, 0.5, 0.5]), [0, 1, 0]);
    assertNormalizedColor(await renderPixel(map, [0.5, -1, 0.5]), [0.6, 0, 0]);
  }
  // Red marks the upper half, and green the half to the left of the center column (+X).
  files["panorama.png"] = encodeTestPng(
    32,
    Array.from({ length: 512 }, (_, index) => [Number(index < 256), Number(index % 32 < 16), 0]),
  );
  assertNormalizedColor(await renderPixel({ file: "panorama.png" }, [0, 0.5, 1]), [1, 1, 0]);
  assertNormalizedColor(await renderPixel({ file: "panorama.png" }, [0, -0.5, -1]), BLACK);
});

test("3D textures filter between slices, texture arrays do not, and float textures are unclamped", async (t) => {
  const files = { "red.png": encodeTestPng(1, [RED]), "blue.png": encodeTestPng(1, [BLUE]) };
  const layers = ["red.png", "blue.png"];
  assertNormalizedColor(
    getPixelAtPoint(
      await renderWithFiles(t, files, makeFullQuadScene(makeTexturedMaterial({ layers }, "tex3D(_Map, 0.5)", "3D"))),
    ),
    [0.5, 0, 0.5],
  );
  const array = makeExpressionMaterial(
    "UNITY_SAMPLE_TEX2DARRAY(_Map, float3(0, 0, 0.8))",
    "UNITY_DECLARE_TEX2DARRAY(_Map);",
    {
      _Map: { layers },
    },
  );
  assertNormalizedColor(getPixelAtPoint(await renderWithFiles(t, files, makeFullQuadScene(array))), BLUE);
  const hdrTexture = { pixels: [-100, 50, 1e6, 1], size: [1, 1], format: "float" };
  assertNormalizedColor(
    getPixelAtPoint(
      await renderScene(
        makeFullQuadScene(makeTexturedMaterial(hdrTexture, "tex2D(_Map, 0) / float4(-200, 200, 1e6, 1)")),
      ),
    ),
    [0.5, 0.25, 1],
  );
});

test("text is rasterized upright and centered, as coverage or as a distance field", async () => {
  const renderTextAlpha = async (overrides) => {
    const material = makeTexturedMaterial(
      { text: "T", size: [128, 128], mipmaps: false, ...overrides },
      "tex2D(_Map, i.uv).a",
    );
    return renderScene(makeFullQuadScene(material));
  };
  const coverageFrame = await renderTextAlpha({});
  assert.deepEqual(
    [
      [0, 0],
      [0.5, 0.65],
      [0.5, -0.65],
      [0.3, 0],
    ].map((point) => getPixelAtPoint(coverageFrame, ...point)[0]),
    [255, 255, 0, 0],
  );
  const distanceFrame = await renderTextAlpha({ distanceField: true });
  const [inside, nearEdge, farOutside] = [0, 0.3, 0.8].map((x) => getPixelAtPoint(distanceFrame, x, -0.3)[0]);
  assert.ok(inside > 128 && nearEdge > 0 && nearEdge < 128 && farOutside === 0, `${[inside, nearEdge, farOutside]}`);
  assertDiagnostic((await renderTextAlpha({ text: "T字" })).diagnostics[0], "scene.part-left-out", /字/);
});

test("every built-in mesh has outward normals, and tangents along +U", async () => {
  // Red: the normal faces the camera. Green and blue: the tangent and bitangent point along increasing U and V.
  const orientationCheck = `float4(i.normal.z < 0.3, dot(mul((float3x3)unity_ObjectToWorld, i.tangent.xyz), ALONG(i.uv.x)) > 0,
    dot(cross(i.normal, mul((float3x3)unity_ObjectToWorld, i.tangent.xyz)) * i.tangent.w, ALONG(i.uv.y)) > 0, 1)`;
  const alongMacro = `#define ALONG(u) (ddx(u) * cross(i.normal, ddy(i.world)) + ddy(u) * cross(ddx(i.world), i.normal))`;
  const triangleCounts = {
    cube: 12,
    sphere: 768,
    plane: 200,
    quad: 2,
    cylinder: 80,
    capsule: 768,
    torus: 1920,
    knot: 3360,
  };
  for (const [mesh, count] of Object.entries(triangleCounts)) {
    const scene = makeFrontViewScene([
      { mesh, material: makeExpressionMaterial(orientationCheck, alongMacro), rotation: [-35, 25, 0], scale: 2 },
    ]);
    const { color, stats } = await renderScene(scene, { stats: true, size: [64, 64] });
    const pixels = [...new Uint32Array(color.buffer, color.byteOffset, 64 * 64)].filter(
      (pixel) => pixel !== 0xff000000,
    );
    assert.ok(
      pixels.length > 300 && pixels.filter((pixel) => pixel === 0xffffffff).length > 0.98 * pixels.length,
      mesh,
    );
    assert.equal(stats.triangles, count, mesh);
  }
});

test("the primitives have Unity's sizes", async () => {
  const halfExtents = {
    cube: [0.5, 0.5],
    sphere: [0.5, 0.5],
    quad: [0.5, 0.5],
    cylinder: [0.5, 1],
    capsule: [0.5, 1],
    plane: [5, 5],
  };
  for (const [mesh, [x, y]] of Object.entries(halfExtents)) {
    const rotation = [mesh === "plane" ? -90 : 0, 0, 0];
    const frame = await renderScene(
      makeFrontViewScene([{ mesh, material: makeColorMaterial(WHITE), rotation, scale: 1.5 / y }]),
    );
    const edges = [-0.1, 0.1].flatMap((step) => [
      getPixelAtPoint(frame, (1.5 * x) / y + step, 0)[0],
      getPixelAtPoint(frame, 0, 1.5 + step)[0],
    ]);
    assert.deepEqual(edges, [255, 255, 0, 0], mesh);
  }
});

const NORMAL_MATERIAL = makeExpressionMaterial("float4(i.normal * 0.5 + 0.5, 1)");
const FRONT_NORMAL_COLOR = [0.5, 0.5, 0];

test("an inline mesh gets generated normals and tangents, and a default vertex color", async () => {
  const mesh = { positions: [-1, -1, 0, -1, 2, 0, 2, -1, 0], uvs: [0, 0, 0, 1, 1, 0] };
  const renderPixel = async (material) => getPixelAtPoint(await renderScene(makeFrontViewScene([{ mesh, material }])));
  assertNormalizedColor(await renderPixel(NORMAL_MATERIAL), FRONT_NORMAL_COLOR);
  assertNormalizedColor(await renderPixel(makeExpressionMaterial("i.tangent * 0.5 + 0.5")), [1, 0.5, 0.5, 0]);
  assertNormalizedColor(await renderPixel(makeExpressionMaterial("i.color")), [1, 1, 1, 1]);
});

test("smoothNormals points a cube's normals at its corners, and edgeQuads adds two triangles per edge", async () => {
  const smooth = {
    mesh: { from: "cube", smoothNormals: "colors" },
    material: makeExpressionMaterial("i.color"),
    scale: 4,
  };
  assertNormalizedColor(
    getPixelAtPoint(await renderScene(makeFrontViewScene([smooth])), 1.95, -1.95),
    [1, -1, -1].map((sign) => 0.5 + sign / Math.sqrt(12)),
    3,
  );
  const { stats } = await renderScene(
    makeFrontViewScene([{ mesh: { from: "cube", edgeQuads: true }, material: makeColorMaterial(RED) }]),
    {
      stats: true,
    },
  );
  assert.equal(stats.triangles, 12 + 2 * 18);
});

// A square from x = 0 to 1 in right-handed coordinates, facing the camera along -Z. Import mirrors it in X.
const CORNERS = [
  [0, 0, 0],
  [0, 1, 0],
  [1, 1, 0],
  [1, 0, 0],
];

test("OBJ import supports n-gons, negative indices, materials and missing normals", async (t) => {
  const formatVertices = (offsetY) => CORNERS.map(([x, y, z]) => `v ${x} ${y + offsetY} ${z}\r\n`).join("");
  const files = {
    "a.OBJ": `\ufeff${formatVertices(0)}vt 0.2 0.8\r\nusemtl b\r\nf 1/1 2/1 3/1 4/1\r\n${formatVertices(-1.5)}usemtl a\r\nf -4 -3 -2 -1`,
  };
  const frame = await renderWithFiles(
    t,
    files,
    makeFrontViewScene([{ mesh: "a.OBJ", material: [makeExpressionMaterial("float4(i.uv, 0, 1)"), NORMAL_MATERIAL] }]),
  );
  assertNormalizedColor(getPixelAtPoint(frame, -0.5, 0.5), [0.2, 0.8, 0]);
  assertNormalizedColor(getPixelAtPoint(frame, -0.5, -1), FRONT_NORMAL_COLOR);
  assertNormalizedColor(getPixelAtPoint(frame, 0.5, 0.5), BLACK);
});

test("generated normals are split at a right angle and smoothed at a shallow angle", async (t) => {
  const makeRoofObj = (depth) =>
    `v -1 -1 ${depth}\nv -1 1 ${depth}\nv 0 1 0\nv 0 -1 0\nv 1 1 ${depth}\nv 1 -1 ${depth}\nf 1 2 3 4\nf 4 3 5 6\n`;
  const renderRedNearRidge = async (depth) =>
    getPixelAtPoint(
      await renderWithFiles(
        t,
        { "a.obj": makeRoofObj(depth) },
        makeFrontViewScene([{ mesh: "a.obj", material: NORMAL_MATERIAL }]),
      ),
      0.1,
    )[0];
  assertNormalizedColor([await renderRedNearRidge(1)], [0.5 + Math.SQRT1_2 / 2]);
  assert.ok(Math.abs((await renderRedNearRidge(0.3)) - 131) < 8);
});

function makeGltf(makeUri) {
  const bytes = Buffer.concat([
    packValues(Float32Array, CORNERS.flat()),
    packValues(Uint16Array, [0, 1, 2, 0, 2, 3]),
    packValues(Uint16Array, Array(8).fill(13107)),
  ]);
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [
      { mesh: 0, children: [1] },
      { mesh: 1, translation: [0, -1.5, 0], scale: [-1, 1, 1] },
    ],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 2 }, indices: 1 }] },
      { primitives: [{ attributes: { POSITION: 0 }, mode: 6 }] },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: "VEC3" },
      { bufferView: 1, componentType: 5123, count: 6, type: "SCALAR" },
      { bufferView: 2, componentType: 5123, count: 4, type: "VEC2", normalized: true },
    ],
    bufferViews: [
      [0, 48],
      [48, 12],
      [60, 16],
    ].map(([byteOffset, byteLength]) => ({ buffer: 0, byteOffset, byteLength })),
    buffers: [{ byteLength: bytes.length, uri: makeUri?.(bytes) }],
  };
  return { json, bytes };
}

function encodeGlb({ json, bytes }) {
  const text = JSON.stringify(json);
  const padded = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const header = packValues(Uint32Array, [0x46546c67, 2, 28 + padded.length + bytes.length, padded.length, 0x4e4f534a]);
  return Buffer.concat([header, padded, packValues(Uint32Array, [bytes.length, 0x004e4942]), bytes]);
}

test("glTF import supports node transforms and multiple primitives, with embedded, external and GLB buffers", async (t) => {
  const files = {
    "inline.gltf": makeGltf((bytes) => `data:application/octet-stream;base64,${bytes.toString("base64")}`).json,
    "models/external.gltf": makeGltf(() => "my%20data.bin").json,
    "models/my data.bin": makeGltf().bytes,
    "packed.glb": encodeGlb(makeGltf()),
  };
  for (const mesh of ["inline.gltf", "models/external.gltf", "packed.glb"]) {
    const frame = await renderWithFiles(
      t,
      files,
      makeFrontViewScene([{ mesh, material: [makeExpressionMaterial("float4(i.uv, 0, 1)"), NORMAL_MATERIAL] }]),
    );
    assertNormalizedColor(getPixelAtPoint(frame, -0.5, 0.5), [0.2, 0.8, 0]);
    assertNormalizedColor(getPixelAtPoint(frame, 0.5, -1), FRONT_NORMAL_COLOR);
  }
});

test("a malformed model reports a specific cause", async (t) => {
  const makeMutatedGlb = (mutate) => {
    const model = makeGltf();
    mutate(model.json);
    return encodeGlb(model);
  };
  const cases = {
    "overrun.glb": [
      makeMutatedGlb((json) => Object.assign(json.accessors[0], { count: 5 })),
      "scene.damaged-file",
      /accessor/,
    ],
    "too-many-vertices.glb": [
      makeMutatedGlb((json) => Object.assign(json.accessors[0], { count: 1e9 })),
      "scene.limit",
      /\b8000000\b/,
    ],
    "cycle.glb": [
      makeMutatedGlb((json) => Object.assign(json.nodes[1], { children: [0] })),
      "scene.damaged-file",
      /ancestor|cycle/,
    ],
    "draco.glb": [
      makeMutatedGlb((json) => Object.assign(json, { extensionsRequired: ["KHR_draco_mesh_compression"] })),
      "scene.damaged-file",
      /KHR_draco_mesh_compression/,
    ],
    "missing-buffer.gltf": [makeGltf(() => "absent.bin").json, "scene.unreadable-file", /absent\.bin/],
    "empty.obj": ["v 0 0 0\n", "scene.damaged-file", /triangle/],
    "index.obj": ["v 0 0 0\nf 1 2 3\n", "scene.damaged-file", /vertex index 2\b.*count is 1\b/],
    "quad.obj": ["v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\nf 1 2 3 9\n", "scene.damaged-file", /vertex index 9\b/],
  };
  for (const [mesh, [contents, id, pattern]] of Object.entries(cases)) {
    const [diagnostic] = await collectDiagnostics(
      { objects: [{ mesh }] },
      { base: createTempDirectory(t, { [mesh]: contents }) },
    );
    assertDiagnostic(diagnostic, id, pattern);
  }
});

test("a .mat file sets floats, colors, tiling, keywords and the queue, in both serialization formats", async (t) => {
  const formatHeader = (keywords) =>
    `%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Name: Test\n${keywords}\n  m_CustomRenderQueue: 3000\n  m_SavedProperties:\n`;
  const texture = "\n        m_Texture: {fileID: 0}\n        m_Scale: {x: 0.6, y: 1}\n        m_Offset: {x: 0, y: 0}";
  const entries = {
    m_TexEnvs: ["_Map", texture],
    m_Floats: ["_Level", " 0.2"],
    m_Colors: ["_Color", " {r: 0, g: 0.4, b: 0,\n        a: 1}"],
  };
  const formatProperties = (formatEntry) =>
    Object.entries(entries)
      .map(([section, entry]) => `    ${section}:\n${formatEntry(...entry)}\n`)
      .join("");
  const files = {
    "new.mat":
      formatHeader("  m_ValidKeywords:\n  - FANCY\n  m_InvalidKeywords: []") +
      formatProperties((name, value) => `    - ${name}:${value}`),
    "old.mat": (
      formatHeader("  m_ShaderKeywords: OTHER FANCY") +
      formatProperties((name, value) => `    - first:\n        name: ${name}\n      second:${value}`)
    ).replaceAll("\n", "\r\n"),
    "binary.mat": Buffer.alloc(64),
  };
  const declarations = "#pragma shader_feature FANCY\nfloat4 _Map_ST, _Color; float _Level;";
  const propertyDeclarations = '_Map ("", 2D) = "" {} _Color ("", Color) = (0, 0, 0, 0) _Level ("", Float) = 0';
  const material = {
    ...makeExpressionMaterial("float4(_Level, _Color.g, _Map_ST.x, 1) * FANCY", declarations, {}, propertyDeclarations),
    state: { ZWrite: "Off" },
  };
  const makeScene = (file) =>
    makeFrontViewScene([makeQuad({ ...material, file }), makeQuad(makeColorMaterial(RED), { position: [0, 0, 1] })]);
  for (const file of ["new.mat", "old.mat"])
    assertNormalizedColor(getPixelAtPoint(await renderWithFiles(t, files, makeScene(file))), [0.2, 0.4, 0.6]);
  const [diagnostic] = await collectDiagnostics(makeScene("binary.mat"), { base: createTempDirectory(t, files) });
  assertDiagnostic(diagnostic, "scene.unsupported-format", /binary\.mat.*binary/);
});
