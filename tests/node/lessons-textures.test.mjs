// Checks the statements of the texture lessons against their images.
import assert from "node:assert/strict";
import { assertAbove, assertBelow, assertBetween, assertColor } from "../support/assertions.mjs";
import { getBrightness, getMaxDifference, testLessonImages } from "../support/lesson-images.mjs";

const WHITE_BRICKS = { "bricks._MainTex": "sample:white" };
const getWallRect = (image) => image.getRectAround([-1.35, 1.2, 0], 60);

/** Returns the fraction of the edge pixels brightened by a light from above that a light from below darkens. */
async function measureReliefConsistency(image) {
  const renderWithPitch = (pitch, settings) =>
    image.renderWith({ ...WHITE_BRICKS, "light.rotation": [pitch, 6, 0], "light.intensity": 0.6, ...settings });
  const [above, below, flat] = [
    await renderWithPitch(50),
    await renderWithPitch(-50),
    await renderWithPitch(50, { "bricks._Normals": 0 }),
  ];
  const getBrightnessChange = (variant, x, y) =>
    getBrightness(variant.getPixel(x, y)) - getBrightness(flat.getPixel(x, y));
  const edgeCount = above.countPixels((_, x, y) => getBrightnessChange(above, x, y) > 15, getWallRect(image));
  assertAbove(edgeCount, 500);
  return (
    above.countPixels(
      (_, x, y) => getBrightnessChange(above, x, y) > 15 && getBrightnessChange(below, x, y) < 0,
      getWallRect(image),
    ) / edgeCount
  );
}

testLessonImages("bump-maps", {
  flat: async (image) => assert.equal((await image.renderWith(WHITE_BRICKS)).countColors(getWallRect(image)), 1),
  async height(image) {
    assertAbove(await measureReliefConsistency(image), 0.95);
    // The height map and the normal map describe the same wall, so their normals' Y components must correlate.
    const showNormals = { "bricks._ShowNormals": 1 };
    const [fromHeight, fromMap] = [await image.renderWith(showNormals), await image.getStep("tangent-space")];
    const correlations = fromHeight.mapPixels(
      ([, green], x, y) => (green - 128) * (fromMap.getPixel(x, y)[1] - 128),
      getWallRect(image),
    );
    assertBelow(
      correlations.filter((value) => value < -100).length,
      correlations.filter((value) => value > 100).length / 10,
    );
  },
  async normal(image) {
    assertAbove(await measureReliefConsistency(image), 0.95);
    assert.deepEqual(image.depth, (await image.getStep("flat")).depth);
  },
  "tangent-space"(image) {
    const isLilac = (color) => getMaxDifference(color, [128, 128, 255]) < 16;
    for (const rectangle of [getWallRect(image), image.getRectAround([1.45, 1.15, 0], 45)]) {
      assertAbove(image.countPixels(isLilac, rectangle) / image.countPixels(() => true, rectangle), 0.5);
    }
  },
  async mask(image) {
    const unmasked = await image.getStep("normal");
    assertAbove(image.countDifferences(unmasked, 20, image.getRectAround([-1.95, 0.6, 0], 20)), 1200);
    assert.equal(image.countDifferences(unmasked, 0, image.getRectAround([-0.75, 0.6, 0], 20)), 0);
  },
});

/** Returns the color at (`u`, `v`) of the 2.9-unit square centered at `centerX`. */
const sampleSquare = (image, centerX, [u, v]) => image.getColor([centerX + (u - 0.5) * 2.9, (v - 0.5) * 2.9, 0]);

/** Asserts that the tiled square at each UV matches the untiled square at the UV transformed by `wrap`. */
function assertWrapping(image, wrap) {
  for (const uv of [
    [-0.3, 1.66],
    [1.3, -0.34],
    [0.7, 0.68],
    [1.2, 1.9],
    [-0.8, -0.95],
  ]) {
    assertColor(
      sampleSquare(
        image,
        1.55,
        uv.map((value) => (value + 1) / 3),
      ),
      sampleSquare(image, -1.55, uv.map(wrap)),
      10,
    );
  }
}

testLessonImages("texture-tiling", {
  repeat: (image) => assertWrapping(image, (value) => value - Math.floor(value)),
  mirror: (image) => assertWrapping(image, (value) => 1 - Math.abs(1 - Math.abs(value))),
  clamp: (image) => assertWrapping(image, (value) => Math.min(Math.max(value, 0.004), 0.996)),
  magnified(image) {
    assert.equal(image.countColors(image.getRectAround([-1.55, 0, 0], 105)), 5);
    // Halfway between the grass of the bottom row and the stalk above it.
    const [grass, stalk] = [0.5, 1.5].map((row) => sampleSquare(image, -1.55, [0.5, row / 8]));
    assertColor(
      sampleSquare(image, 1.55, [0.5, 1 / 8]),
      grass.map((value, channel) => (value + stalk[channel]) / 2),
      5,
    );
  },
});

const HORIZON = [0, 72, 480, 78];
/** Counts the pixels that blend mip levels 0 and 1, using a stripe texture whose level 1 is uniform gray. */
async function countBlendedPixels(image, filter) {
  const stripes = { pixels: [0, 0, 0, 1, 1, 1, 1, 1], size: [2, 1], tiling: [1500, 1], filter };
  const renderStripes = (mipmaps) =>
    image.renderWith({ "floor._MainTex": { ...stripes, mipmaps }, "floor._ShowLevels": 0 });
  const [filtered, sharp] = [await renderStripes(true), await renderStripes(false)];
  return filtered.countPixels(
    (color, x, y) => getMaxDifference(color, sharp.getPixel(x, y)) > 2 && getMaxDifference(color, [128, 128, 128]) > 2,
  );
}

testLessonImages("mipmaps", {
  async none(image) {
    assertAbove(image.getBrightnessStats(HORIZON).range, 60);
    assertAbove(image.countDifferences(await image.renderWith({ "camera.position[2]": -3.8 }), 30, HORIZON), 300);
  },
  mipmaps: (image) => assertBelow(image.getBrightnessStats(HORIZON).range, 8),
  levels(image) {
    const findMaxChannel = (y) => image.getPixel(240, y).indexOf(Math.max(...image.getPixel(240, y)));
    assert.deepEqual([...new Set([265, 150, 130, 110, 100, 95].map(findMaxChannel))], [0, 1, 2]);
  },
  async trilinear(image) {
    assertAbove(await countBlendedPixels(image, "trilinear"), 3000);
    assert.equal(await countBlendedPixels(image, "bilinear"), 0);
  },
});

// Settings that show one face of the box head-on and uniformly lit, so that pixel values equal the pattern's.
const FRONT_VIEW = {
  "box.rotation": [0, 0, 0],
  "box.position": [0, 0, 0],
  "box.scale": [2, 2, 2],
  "ball.active": false,
  "floor.active": false,
  "camera.position": [0, 0, -5],
  "camera.rotation": [0, 0, 0],
  "camera.orthographicSize": 1,
  "light.rotation": [0, 0, 0],
  "pattern._Color": "#000",
  "pattern._Figure": "#fff",
};
const FACE = [105, 0, 375, 270];
const measureCoverage = (image) => image.getBrightnessStats(FACE).mean / 255;

testLessonImages("procedural", {
  async dots(image) {
    for (const radius of [0.3, 0.45]) {
      const coverage = measureCoverage(await image.renderWith({ ...FRONT_VIEW, "pattern._Radius": radius }));
      assertBetween(coverage - Math.PI * radius ** 2, -0.01, 0.01);
    }
  },
  async rings(image) {
    const front = await image.renderWith(FRONT_VIEW);
    const side = await image.renderWith({ ...FRONT_VIEW, "box.rotation": [0, 90, 0] });
    // Along the edge that the two faces share.
    assertAbove(front.getBrightnessStats([374, 0, 375, 270]).range, 200);
    assertBelow(
      front.countPixels((color, _, y) => getMaxDifference(color, side.getPixel(105, y)) > 60, [374, 0, 375, 270]),
      5,
    );
  },
  async noise(image) {
    const face = await image.renderWith(FRONT_VIEW);
    assertAbove(face.getBrightnessStats(FACE).range, 200);
    assert.equal(
      face.countPixels((color, x, y) => getMaxDifference(color, face.getPixel(x - 1, y)) > 16, [106, 0, 375, 270]),
      0,
    );
  },
  async marble(image) {
    const face = await image.renderWith(FRONT_VIEW);
    assertBetween(face.countPixels((color) => getBrightness(color) < 100, FACE) / 270 ** 2, 0.03, 0.15);
    assertAbove(measureCoverage(face), 0.7);
  },
});
