// Checks the statements of the blending lessons against their images and counters.
import assert from "node:assert/strict";
import { testLesson } from "../support/lesson-assertions.mjs";

const CARDS = [
  [-2.3, [0, 0, 0]],
  [-1.38, [128, 128, 128]],
  [-0.46, [255, 255, 255]],
  [0.46, [255, 77, 64]],
];
const ALPHA = 179 / 255;

/** Returns a step test that checks each card against `formula(s, d)`. Reads `d` from a render without the cards. */
function makeBlendTest(formula) {
  return async (step) => {
    const backdrop = await step.renderWith({ "layer.ZTest": "Never" });
    for (const [x, source] of CARDS) {
      const destination = backdrop.getColor([x, 0.1, 0]);
      const expected = source.map(
        (byte, channel) => 255 * Math.min(1, formula(byte / 255, destination[channel] / 255)),
      );
      step.assertColorAt([x, 0.1, 0], expected);
    }
  };
}

const testNormalBlend = makeBlendTest((s, d) => s * ALPHA + d * (1 - ALPHA));
const testScreenBlend = makeBlendTest((s, d) => s + d - s * d);

testLesson("blend-recipes", {
  normal: testNormalBlend,
  async premultiplied(step) {
    await testNormalBlend(step);
    await makeBlendTest((s, d) => s + d * (1 - ALPHA))(await step.renderWith({ "layer._Premultiply": 0 }));
  },
  "linear-dodge": makeBlendTest((s, d) => s + d),
  "soft-additive": testScreenBlend,
  screen: testScreenBlend,
  multiply: makeBlendTest((s, d) => s * d),
  "double-multiply": makeBlendTest((s, d) => 2 * s * d),
  darken: makeBlendTest(Math.min),
  lighten: makeBlendTest(Math.max),
});

/** Pixels on either side of the line where the leaves intersect. */
const [LEFT, RIGHT] = [
  [440, 270],
  [530, 270],
];
const isGold = (step, location) => step.getColor(location)[0] > step.getColor(location)[1];
/** Counts the partially covered pixels along the upper-left edge of the green leaf. */
const countEdgePixels = (step) =>
  step.countPixels((_, green, __, x, y) => x < 400 && y < 250 && green > 40 && green < 120);

testLesson("alpha-test", {
  test(step) {
    assert.notEqual(isGold(step, LEFT), isGold(step, RIGHT));
    assert.equal(countEdgePixels(step), 0);
  },
  blend(step) {
    assert.equal(isGold(step, LEFT), isGold(step, RIGHT));
    assert.ok(countEdgePixels(step) > 500);
  },
  coverage(step) {
    assert.notEqual(isGold(step, LEFT), isGold(step, RIGHT));
    assert.ok(countEdgePixels(step) > 500);
  },
});

const getRedMinusBlue = (step) => step.getColor(step.pixel)[0] - step.getColor(step.pixel)[2];

testLesson("blend-order", {
  async right(step) {
    assert.deepEqual(await step.getEventSummaries(step.pixel), ["far passed", "near passed"]);
    assert.ok(getRedMinusBlue(step) < -50);
  },
  async wrong(step) {
    assert.deepEqual(await step.getEventSummaries(step.pixel), ["near passed", "far passed"]);
    assert.ok(getRedMinusBlue(step) > 50);
  },
  async hole(step) {
    assert.deepEqual(await step.getEventSummaries(step.pixel), ["near passed", "far depth-failed"]);
    assert.deepEqual(step.getColor(step.pixel), (await step.renderWith({ "far.active": false })).getColor(step.pixel));
  },
});

testLesson("self-overlap", {
  async tangle(step) {
    const withDepthPass = await step.getStep("depth-pass");
    const changedPixels = [];
    step.countPixels(
      (red, _, __, x, y) => Math.abs(red - withDepthPass.getColor([x, y])[0]) > 15 && changedPixels.push([x, y]),
    );
    const isFarDrawnOverNear = async (location) => {
      const depths = (await step.getEvents(location)).filter(({ pass }) => pass === 1).map(({ depth }) => depth.value);
      return depths.at(-1) > depths[0];
    };
    const samples = changedPixels.filter((_, index) => index % Math.ceil(changedPixels.length / 12) === 0);
    assert.ok((await Promise.all(samples.map(isFarDrawnOverNear))).includes(true));
  },
  async "depth-pass"(step) {
    // The color pass writes each pixel that the knot covers exactly once.
    const withoutPost = await step.renderWith({ "post.active": false });
    const depthOnly = await withoutPost.renderWith({ "ghost.1.ZTest": "Never" });
    const coveredCount = withoutPost.frame.depth.filter((depth) => depth < 1).length;
    assert.equal((await withoutPost.getStats()).written - (await depthOnly.getStats()).written, coveredCount);
    const isBarVisible = (red, _, __, x, y) =>
      withoutPost.getDepth([x, y]) < 1 && red > withoutPost.getColor([x, y])[0] + 30;
    assert.ok(step.countPixels(isBarVisible) > 1000);
  },
});

const countOrangeOnTop = (step) => step.countPixels((red, _, blue) => red > blue + 60);

testLesson("two-sided", {
  "front-only": async (step) =>
    assert.deepEqual(await step.getEventSummaries([440, 290]), ["box depth-failed", "box.1 passed"]),
  "cull-off": (step) => assert.ok(countOrangeOnTop(step) > 10_000),
  async "two-passes"(step) {
    assert.deepEqual(
      (await step.getEvents([440, 290])).map(({ frontFacing }) => frontFacing),
      [false, true],
    );
    assert.equal(countOrangeOnTop(step), 0);
    assert.equal(countOrangeOnTop(await step.renderWith({ "box.rotation": [0, 200, 0] })), 0);
  },
});

const CORNER = [1.2, 1.4, 0];
const countOrangePixels = (step) =>
  step.countPixels((red, green, blue, x) => Math.abs(x - 480) < 150 && red > 200 && green < 190 && blue < 70);
const getBackdropColor = async (step, location) =>
  (await step.renderWith({ "flame.active": false })).getColor(location);

testLesson("remove-black", {
  black: (step) => step.assertColorAt(CORNER, [0, 0, 0], 0),
  additive: async (step) => step.assertColorAt(CORNER, await getBackdropColor(step, CORNER), 0),
  async recovered(step) {
    step.assertColorAt(CORNER, await getBackdropColor(step, CORNER), 0);
    assert.ok(countOrangePixels(step) > 3 * countOrangePixels(await step.getStep("additive")) + 1000);
  },
});

testLesson("particles", {
  async fire(step) {
    assert.equal((await step.getStats()).triangles, 72);
    assert.ok(step.frame.depth.every((depth) => depth === 1));
  },
  async overdraw(step) {
    const { fragments, written } = await step.getStats();
    assert.equal(written, fragments);
    assert.ok((await step.getEvents([480, 300])).length >= 8);
  },
  async trimmed(step) {
    const quads = await step.getStep("fire");
    assert.equal(Math.round(100 - (100 * (await step.getStats()).fragments) / (await quads.getStats()).fragments), 17);
    step.assertImagesMatch(quads, 3);
  },
});

/** A point at half the green dot's radius, where it blends equally with the red behind it. */
const RING = [-0.8, 0, 0];

testLesson("gamma-blending", {
  gamma(step) {
    step.assertColorAt(step.pixel, [128, 128, 128], 0);
    step.assertColorAt(RING, [128, 128, 0], 4);
  },
  linear(step) {
    step.assertColorAt(step.pixel, [188, 188, 188], 0);
    step.assertColorAt(RING, [188, 188, 0], 4);
  },
});
