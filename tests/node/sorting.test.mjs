// Tests render queues, sort order, frustum culling and object transforms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNormalizedColor } from "../support/assertions.mjs";
import { getPixel } from "../support/fixtures.mjs";
import {
  getPixelAtPoint,
  makeColorMaterial,
  makeExpressionMaterial,
  makeFrontViewScene,
  makeQuad,
  renderer,
  renderScene,
} from "../support/scenes.mjs";

const RED = [1, 0, 0];
const GREEN = [0, 1, 0];
const BLUE = [0, 0, 1];
const BLACK = [0, 0, 0];

async function getDrawOrder(input, x = 20, y = 20) {
  const scene = await renderer.load(input);
  const { events } = await scene.explain(x, y);
  await scene.dispose();
  return [...new Set(events.map((event) => event.object))];
}

// Blue is nearest and red farthest. Along y = 0 they overlap in five regions, from left to right.
const REGIONS = { blue: -1.3, blueGreen: -0.6, all: 0, greenRed: 0.6, red: 1.3 };
const zTestAlways = { state: { ZTest: "Always" } };
const THREE_CUBE_CASES = {
  "nearer cubes occlude farther ones": [{}, [BLUE, BLUE, BLUE, GREEN, RED]],
  "green overwrites blue that has ZWrite Off": [
    { blue: { state: { ZWrite: "Off" } } },
    [BLUE, GREEN, GREEN, GREEN, RED],
  ],
  "green with ZTest Always overwrites blue": [{ green: zTestAlways }, [BLUE, GREEN, GREEN, GREEN, RED]],
  "red overwrites green when both have ZTest Always": [
    { green: zTestAlways, red: zTestAlways },
    [BLUE, GREEN, RED, RED, RED],
  ],
  "green in queue Geometry+1 is drawn last": [
    { green: { ...zTestAlways, queue: "Geometry+1" }, red: zTestAlways },
    [BLUE, GREEN, GREEN, GREEN, RED],
  ],
  "green with ZTest Greater is visible only where blue occludes it": [
    { green: { state: { ZTest: "Greater" } } },
    [BLUE, GREEN, GREEN, RED, RED],
  ],
};

for (const [name, [changes, expected]] of Object.entries(THREE_CUBE_CASES)) {
  test(`three cubes: ${name}`, async () => {
    const makeCube = (label, color, x, z) => ({
      name: label,
      mesh: "cube",
      position: [x, 0, z],
      scale: [2, 1, 1],
      material: makeColorMaterial(color, changes[label]),
    });
    const frame = await renderScene(
      makeFrontViewScene([
        makeCube("green", GREEN, 0, 2),
        makeCube("red", RED, 0.7, 4),
        makeCube("blue", BLUE, -0.7, 0),
      ]),
    );
    for (const [index, x] of Object.values(REGIONS).entries())
      assertNormalizedColor(getPixelAtPoint(frame, x), expected[index], 0);
  });
}

const makeLayer = (name, z, queue, overrides) =>
  makeQuad(makeColorMaterial(RED, { queue }), { name, position: [0, 0, z], ...overrides });

test("queues up to 2500 sort front to back, higher queues back to front, and ties keep file order", async () => {
  const objects = [
    makeLayer("glass near", 1, 2501),
    makeLayer("glass far", 3, 2501),
    makeLayer("glass far too", 3, 2501),
    makeLayer("solid far", 4, 2500),
    makeLayer("solid near", 0, 2500),
    makeLayer("solid near too", 0, 2500),
    makeLayer("background", 5, "Background"),
  ];
  const expected = [
    "background",
    "solid near",
    "solid near too",
    "solid far",
    "glass far",
    "glass far too",
    "glass near",
  ];
  assert.deepEqual(await getDrawOrder(makeFrontViewScene(objects)), expected);
});

test("sortingOrder takes precedence over queue and distance, but opaque objects still draw first", async () => {
  const objects = [
    makeLayer("late", 4, 3000, { sortingOrder: 1 }),
    makeLayer("early", 1, 4000, { sortingOrder: -1 }),
    makeLayer("solid", 0),
  ];
  assert.deepEqual(await getDrawOrder(makeFrontViewScene(objects)), ["solid", "early", "late"]);
});

test("a perspective camera sorts by distance to the bounds center, and an orthographic camera by view depth", async () => {
  const objects = [makeLayer("ahead", 1), makeLayer("aside", 0, null, { position: [4, 0, 0], scale: [10, 1, 1] })];
  assert.deepEqual(await getDrawOrder(makeFrontViewScene(objects)), ["aside", "ahead"]);
  assert.deepEqual(await getDrawOrder(makeFrontViewScene(objects, { camera: { orthographicSize: null } })), [
    "ahead",
    "aside",
  ]);
});

test("objects are frustum-culled by their bounds, which the scene can override", async () => {
  const positions = [
    [2.6, 0, 0],
    [-2.6, 0, 0],
    [0, 2.6, 0],
    [0, -2.6, 0],
    [0, 0, -4.1],
    [0, 0, 6.1],
    [2.4, 0, 0],
  ];
  const countDraws = async (overrides) =>
    (
      await renderScene(
        makeFrontViewScene(positions.map((position) => makeQuad(makeColorMaterial(RED), { position, ...overrides }))),
        { stats: true },
      )
    ).stats.draws;
  assert.equal(await countDraws({}), 1);
  for (const bounds of [[2, 2, 2], { size: 2 }, { extents: 0.7 }, { min: [-1, -1, -1], max: [1, 1, 1] }]) {
    assert.equal(await countDraws({ bounds }), 7);
  }
});

test("the default camera's projection matches Unity's", async () => {
  const frame = await renderScene(
    { objects: [makeQuad(makeColorMaterial(RED), { position: [2, 3, 0], scale: 0.2 })] },
    { buffers: ["color", "depth"] },
  );
  const offset = Math.round((180 * 2) / (10 * Math.tan(Math.PI / 6)));
  assertNormalizedColor(getPixel(frame, 320 + offset, 180 - offset), RED, 0);
  assertNormalizedColor(getPixel(frame, 0, 0), [0.19, 0.3, 0.47, 1]);
  const depth = (1000 * (10 - 0.3)) / (10 * (1000 - 0.3));
  assert.ok(Math.abs(frame.depth[(180 - offset) * 640 + 320 + offset] - depth) < 1e-6);
});

test("Euler rotations apply in Z, X, Y order, and children inherit their parents' transforms", async () => {
  // Rotating (1, 0, 0) about Z gives +Y, then about X +Z, then about Y +X. Any other order gives a different result.
  const objects = [
    { mesh: "cube", material: makeColorMaterial(RED), parent: "arm", position: [0.5, 0, 0], scale: 0.2 },
    { name: "arm", position: [0, 1, 0], rotation: [90, 90, 90], scale: 2 },
  ];
  assertNormalizedColor(getPixelAtPoint(await renderScene(makeFrontViewScene(objects)), 1, 1), RED, 0);
  objects[1].active = false;
  assertNormalizedColor(getPixelAtPoint(await renderScene(makeFrontViewScene(objects)), 1, 1), BLACK, 0);
});

test("negative scale preserves front faces, and zero scale preserves normals", async () => {
  for (const scale of [
    [-1, 1, 1],
    [1, 1, 0],
  ]) {
    assertNormalizedColor(
      getPixelAtPoint(
        await renderScene(makeFrontViewScene([makeQuad(makeExpressionMaterial("float4(-i.normal, 1)"), { scale })])),
      ),
      BLUE,
    );
  }
});

test("keyframes interpolate with the loop, pingPong and clamp wrap modes", async () => {
  const keyframes = [
    { time: 0, position: [-1, 0, 0], properties: { _Color: BLACK } },
    { time: 2, position: [1, 0, 0], properties: { _Color: RED } },
  ];
  for (const [wrapMode, x] of Object.entries({ loop: -0.5, pingPong: 0.5, clamp: 1 })) {
    const frame = await renderScene(
      makeFrontViewScene([makeQuad(makeColorMaterial(BLUE), { scale: 0.2, keyframes, wrapMode })]),
      { time: 2.5 },
    );
    assertNormalizedColor(getPixelAtPoint(frame, x), [(x + 1) / 2, 0, 0]);
  }
});

test("instances share one draw, and each has its own transform, properties and instance id", async () => {
  const material = makeExpressionMaterial("float4(_Tint, unity_InstanceID / 4.0, 1)", "float2 _Tint;", {
    _Tint: [0.2, 0.2],
  });
  const instances = [{ position: [-1, 0, 0] }, { position: [1, 0, 0], properties: { _Tint: [1, 0.6] } }];
  const frame = await renderScene(makeFrontViewScene([makeQuad(material, { position: [0, 1, 0], instances })]), {
    stats: true,
  });
  assertNormalizedColor(getPixelAtPoint(frame, -1, 1), [0.2, 0.2, 0]);
  assertNormalizedColor(getPixelAtPoint(frame, 1, 1), [1, 0.6, 0.25]);
  assert.deepEqual([frame.stats.draws, frame.stats.triangles], [1, 4]);

  const grid = await renderScene(
    makeFrontViewScene([makeQuad(material, { instances: { count: [2, 2, 1], spacing: 2 } })]),
  );
  assertNormalizedColor(getPixelAtPoint(grid, 1, 1), [0.2, 0.2, 0.75]);
  assertNormalizedColor(getPixelAtPoint(grid), BLACK);
});
