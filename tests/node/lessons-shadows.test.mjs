// Checks the statements of the shadow lessons against their images and counters.
import assert from "node:assert/strict";
import { assertAbove, assertBelow, assertBetween, assertColor } from "../support/assertions.mjs";
import {
  addScaled,
  computeAxes,
  getBrightness,
  getMaxDifference,
  testLessonImages,
} from "../support/lesson-images.mjs";

/** Projects `point` onto the floor along a directional light with Euler angles `rotation`. */
function projectShadow(point, rotation) {
  const { forward } = computeAxes(rotation);
  return addScaled(point, forward, -point[1] / forward[1]);
}

/** Returns the brightness ratio `image / unshadowed` of each pixel where the two differ. */
function computeBrightnessRatios(image, unshadowed) {
  const computeRatio = (color, x, y) => getBrightness(color) / getBrightness(unshadowed.getPixel(x, y));
  return image.mapPixels(computeRatio).filter((value) => value !== 1);
}

const NO_SHADOW = { "shadow.active": false };
const NO_LEAF_SHADOWS = { "near shadow.active": false, "far shadow.active": false };
// One blend at opacity 0.45 keeps 55% of the floor's color, and adds a small amount of the shadow color.
const isDarkenedOnce = (ratio) => ratio > 0.55 && ratio < 0.66;

testLessonImages("planar-shadow", {
  async flatten(image) {
    const topOfKnot = [-1.1, 1.97, 0.8];
    assertColor(image.getColor(projectShadow(topOfKnot, [38, 135])), [10, 15, 41]);
    const rotated = await image.renderWith({ "light.rotation": [38, 200, 0] });
    assertColor(rotated.getColor(projectShadow(topOfKnot, [38, 200])), [10, 15, 41]);
    assertAbove(getBrightness(rotated.getColor(projectShadow(topOfKnot, [38, 135]))), 100);
  },
  async "double-blend"(image) {
    const ratios = computeBrightnessRatios(image, await image.renderWith(NO_SHADOW));
    assertAbove(ratios.filter((ratio) => ratio < 0.3).length, 500);
    assertAbove(ratios.filter((ratio) => ratio > 0.35).length, 500);
  },
  async stencil(image) {
    const ratios = computeBrightnessRatios(image, await image.renderWith(NO_SHADOW));
    assertAbove(ratios.length, 3000);
    assert.ok(ratios.every(isDarkenedOnce));
  },
  async darken(image) {
    const changedCount = image.countDifferences(await image.renderWith(NO_SHADOW));
    assertAbove(changedCount, 3000);
    assertAbove(image.countPixels((color) => getMaxDifference(color, [0x3c, 0x44, 0x5c]) === 0) + 1, changedCount);
  },
  async cards(image) {
    const [unshadowed, thresholded] = await Promise.all([
      image.renderWith(NO_LEAF_SHADOWS),
      image.getStep("threshold"),
    ]);
    assertAbove(
      computeBrightnessRatios(thresholded, unshadowed).length - computeBrightnessRatios(image, unshadowed).length,
      400,
    );
  },
  async threshold(image) {
    const singleShadows = await Promise.all(
      Object.keys(NO_LEAF_SHADOWS).map((key) => image.renderWith({ [key]: false })),
    );
    const [unshadowed, isShaded] = [
      await image.renderWith(NO_LEAF_SHADOWS),
      (variant, x, y) => getMaxDifference(variant.getPixel(x, y), unshadowed.getPixel(x, y)) > 0,
    ];
    assertAbove(
      image.countPixels((_, x, y) => singleShadows.every((variant) => isShaded(variant, x, y))),
      20,
    );
    assert.equal(
      image.countPixels(
        (_, x, y) => isShaded(image, x, y) !== singleShadows.some((variant) => isShaded(variant, x, y)),
      ),
      0,
    );
    assertAbove(Math.min(...computeBrightnessRatios(image, unshadowed)), 0.55);
  },
  async "planes-only"(image) {
    const unshadowed = await image.renderWith(NO_SHADOW);
    assertAbove(image.countDifferences(unshadowed), 2000);
    assert.equal(image.countDifferences(unshadowed, 0, image.getRectAround([0.75, 0.3, -0.75], 14)), 0);
    assertAbove((await image.getStep("stencil")).getStencil([0.75, 0, -0.75]), 0);
  },
});

const SUN = [52, 80];
const UNDER_RING = projectShadow([-1.3, 1.72, -0.75], SUN);
const UNDER_HOLE = projectShadow([-1.3, 2, 0], SUN);
const OPEN_FLOOR = [-1.5, 0, -0.8];
const ON_STEP = [1.05, 0.5, 0.3];
const UNSHADED = { "shade.active": false };

testLessonImages("shadow-volumes", {
  async volume(image) {
    const withoutGlow = await image.renderWith({ "volume._Glow": 0 });
    const getAddedColor = (point) => addScaled(image.getColor(point), withoutGlow.getColor(point), -1);
    // A ray to the shadow crosses only a front face of the volume; a ray through it crosses front and back faces.
    assertColor(
      getAddedColor(UNDER_RING),
      [0.5, 0.32, 0.05].map((value) => value * 0.3 * 255),
    );
    assertAbove(getAddedColor(addScaled(UNDER_HOLE, computeAxes(SUN).forward, -1.4))[2], 0.5 * 0.3 * 255);
    assertColor(getAddedColor(OPEN_FLOOR), [0, 0, 0], 0);
  },
  count(image) {
    assert.deepEqual(
      [UNDER_RING, UNDER_HOLE, OPEN_FLOOR].map((point) => image.getStencil(point)),
      [1, 0, 0],
    );
  },
  async shade(image) {
    const unshadowed = await image.renderWith(UNSHADED);
    const isMarked = (x, y) => image.stencil[y * image.width + x] !== 0;
    assert.equal(
      image.countPixels((color, x, y) => getMaxDifference(color, unshadowed.getPixel(x, y)) > 0 !== isMarked(x, y)),
      0,
    );
    for (const point of [ON_STEP, [-0.45, 0.6, -0.35]])
      assertBelow(getBrightness(image.getColor(point)), getBrightness(unshadowed.getColor(point)) * 0.6);
  },
  inside(image) {
    assert.deepEqual(
      [UNDER_RING, OPEN_FLOOR].map((point) => image.getStencil(point)),
      [0, 255],
    );
    assertAbove(getBrightness(image.getColor(UNDER_RING)), 1.8 * getBrightness(image.getColor(OPEN_FLOOR)));
  },
  async "depth-fail"(image) {
    assert.equal(image.countDifferences(await image.getStep("shade")), 0);
  },
});

const MAP_SUN = [40, 66];
const OPEN_TABLE = [0.2, 0, -1.7];
const BEHIND_POST = [-1.4, 0, -1.33];
const BALL_SHADOW = projectShadow([0.9, 0.6, -1.1], MAP_SUN);
const isShadowed = (color) => getBrightness(color) < 90;
/** Counts the pixels around the ball's shadow that are neither fully lit nor fully shadowed. */
const countPenumbraPixels = (image) =>
  image.countPixels(([red, , blue]) => red > 60 && red < 150 && blue > red + 30, image.getRectAround([2, 0, -0.7], 9));

testLessonImages("shadow-map", {
  compare(image) {
    assert.deepEqual(
      [BALL_SHADOW, BEHIND_POST].map((point) => isShadowed(image.getColor(point))),
      [true, true],
    );
    assert.equal(image.countPixels(isShadowed, image.getRectAround(OPEN_TABLE, 8)), 0);
    // In the inset, the near end of the table is at the bottom.
    assertBelow(getBrightness(image.getPixel(412, 92)), getBrightness(image.getPixel(412, 40)) - 40);
  },
  acne(image) {
    assertBetween(image.countPixels(isShadowed, image.getRectAround(OPEN_TABLE, 8)) / 17 ** 2, 0.35, 0.65);
  },
  floating(image) {
    assert.deepEqual(
      [BEHIND_POST, projectShadow([-1.7, 1, -1.4], MAP_SUN)].map((point) => isShadowed(image.getColor(point))),
      [false, true],
    );
  },
  async coarse(image) {
    const table = [0, 125, image.width, image.height];
    assertAbove(image.countDifferences(await image.renderWith({ ...makeShadowMapSettings(512) }), 50, table), 200);
    const countAcnePixels = (variant) => variant.countPixels(isShadowed, variant.getRectAround(OPEN_TABLE, 8));
    assert.equal(countAcnePixels(image), 0);
    assert.equal(countAcnePixels(await image.renderWith({ "lit._Bias": 0.002, ...makeShadowMapSettings(512) })), 0);
    assertAbove(countAcnePixels(await image.renderWith({ "lit._Bias": 0.002 })), 20);
  },
  async filtered(image) {
    assertAbove(countPenumbraPixels(image), 15);
    assert.equal(countPenumbraPixels(await image.renderWith({ "lit._Filtered": 0 })), 0);
  },
});

function makeShadowMapSettings(size) {
  return { "scene.targets": { map: { size: [size, size], format: "float", filter: "point" } } };
}

const FENCE_SUN = [36, 160];
/** Returns the shadowed fraction of the floor at the center of the fence's projection. */
const measureFenceShadowCoverage = (image) =>
  image.countPixels(isShadowed, image.getRectAround(projectShadow([-0.9, 0.9, 1.2], FENCE_SUN), 12)) / 25 ** 2;

testLessonImages("shadow-casters", {
  "no-caster"(image) {
    assert.equal(measureFenceShadowCoverage(image), 0);
    assert.ok(isShadowed(image.getColor(projectShadow([1.3, 0.6, -0.3], FENCE_SUN))));
  },
  solid: (image) => assert.equal(measureFenceShadowCoverage(image), 1),
  clipped: (image) => assertBetween(measureFenceShadowCoverage(image), 0.25, 0.75),
  async lamp(image) {
    // Samples the light ray through the fence's middle post, and a region just beyond the fence's end.
    const unshadowed = await image.renderWith({ "fence.active": false });
    const getBrightnessRatio = (point) =>
      getBrightness(image.getColor(point)) / getBrightness(unshadowed.getColor(point));
    assertBelow(getBrightnessRatio([-0.4, 0, -0.5]), 0.5);
    // The fence ends at x = -2.1, so a shadow beyond that is due to the diverging rays.
    const beyondEnd = image.getRectAround([-2.45, 0, -0.6], 6);
    assertAbove(image.countDifferences(unshadowed, 15, beyondEnd), 10);
    assertAbove(
      getBrightness(unshadowed.getColor([-0.4, 0, 0.8])),
      getBrightness(unshadowed.getColor([-0.4, 0, -1.8])) + 20,
    );
  },
});

const CASCADE_SUN = [35, 72];
const NEAR_SHADOW = [150, 150, 400, 270];
const projectPillarShadow = (z) => projectShadow([-2.2, 1.5, z], CASCADE_SUN);
/** Counts the pixels near the camera that differ significantly from a render with a high-resolution shadow map. */
async function countNearShadowErrors(image) {
  const highResolution = { "light.shadowResolution": 2048, "scene.quality": { shadowCascades: 1, shadowDistance: 12 } };
  return image.countDifferences(await image.renderWith(highResolution), 40, NEAR_SHADOW);
}

testLessonImages("cascades", {
  one: async (image) => assertAbove(await countNearShadowErrors(image), 1500),
  four: async (image) =>
    assertBelow(await countNearShadowErrors(image), (await countNearShadowErrors(await image.getStep("one"))) / 3),
  slices(image) {
    const classifyHue = ([red, green, blue]) =>
      blue > red && blue > green ? "blue" : green > red ? "green" : green > 0.7 * red ? "yellow" : "red";
    const hues = Array.from({ length: 80 }, (_, index) => classifyHue(image.getColor([2, 0, index / 2 - 1])));
    assert.deepEqual([...new Set(hues)], ["red", "green", "blue", "yellow"]);
    const cascadeLengths = ["red", "green", "blue"].map((name) => hues.filter((other) => other === name).length);
    assert.ok(cascadeLengths[0] < cascadeLengths[1] && cascadeLengths[1] < cascadeLengths[2]);
  },
  screen(image) {
    assertColor(image.getColor(projectPillarShadow(4.2)), [0, 0, 0]);
    assertColor(image.getColor(projectPillarShadow(5.8)), [255, 255, 255]);
  },
  async distance(image) {
    assertBelow(await countNearShadowErrors(image), (await countNearShadowErrors(await image.getStep("one"))) / 3);
    const far = image.getRectAround(projectPillarShadow(7.4), 4);
    assertBelow(image.getBrightnessStats(far).range, 3);
    assertAbove((await image.getStep("four")).getBrightnessStats(far).range, 30);
  },
});
