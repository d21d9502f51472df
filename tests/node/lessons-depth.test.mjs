// Checks the statements of the depth lessons against their images and counters.
import assert from "node:assert/strict";
import { testLesson } from "../support/lesson-assertions.mjs";

const ALL_CUBES = [460, 275];
const GREEN_AND_RED = [540, 220];
const GREEN_ONLY = [380, 180];
const BLUE_ONLY = [240, 380];

const assertEvents = async (step, location, expected) =>
  assert.deepEqual(await step.getEventSummaries(location), expected);

testLesson("three-cubes", {
  async baseline(step) {
    await assertEvents(step, step.pixel, ["blue passed", "green depth-failed", "red depth-failed"]);
    await step.assertVisibleObject(ALL_CUBES, "blue");
    await step.assertVisibleObject(GREEN_AND_RED, "green");
  },
  async "zwrite-off"(step) {
    await assertEvents(step, step.pixel, ["blue passed", "green passed", "red depth-failed"]);
    await step.assertVisibleObject(ALL_CUBES, "green");
    await step.assertVisibleObject(BLUE_ONLY, "blue");
    assert.equal(step.getDepth(BLUE_ONLY), 1);
  },
  async always(step) {
    await assertEvents(step, step.pixel, ["blue passed", "green passed", "red depth-failed"]);
    step.assertImagesMatch(await step.getStep("zwrite-off"));
  },
  async "both-always"(step) {
    await step.assertVisibleObject(step.pixel, "red");
    await step.assertVisibleObject(ALL_CUBES, "red");
  },
  async "later-queue"(step) {
    await assertEvents(step, step.pixel, ["red passed", "green passed"]);
    await step.assertVisibleObject(GREEN_AND_RED, "green");
  },
  async greater(step) {
    await step.assertVisibleObject(step.pixel, "green");
    await step.assertVisibleObject(GREEN_AND_RED, "red");
    await step.assertVisibleObject(GREEN_ONLY, undefined);
  },
});

/** The points where each bar of the triangle overlaps the next. */
const CROSSINGS = [
  [-2.1, 0.94, 0],
  [-0.5, 0.94, 0],
  [-1.3, 2.32, 0],
];
const INSIDE_SLAB = [2.1, 1.15, -0.1];
const getVisibleObjects = (step) =>
  Promise.all(
    CROSSINGS.map(
      async (location) => (await step.getEvents(location)).findLast(({ outcome }) => outcome === "passed").object,
    ),
  );

testLesson("painter", {
  async "z-buffer"(step) {
    assert.deepEqual(await getVisibleObjects(step), ["red", "blue", "green"]);
    await step.assertVisibleObject(INSIDE_SLAB, "slab");
    await step.assertVisibleObject([1.2, 1.15, 0], "ball");
  },
  async painter(step) {
    assert.equal(new Set(await getVisibleObjects(step)).size, 2);
    await step.assertVisibleObject(INSIDE_SLAB, "ball");
  },
  "any-order": async (step) => step.assertImagesMatch(await step.getStep("z-buffer")),
});

testLesson("queues", {
  opaque: (step) => assertEvents(step, ALL_CUBES, ["blue passed", "green depth-failed", "red depth-failed"]),
  async reversed(step) {
    await assertEvents(step, ALL_CUBES, ["red passed", "green passed", "blue passed"]);
    step.assertImagesMatch(await step.getStep("opaque"));
  },
  async cost(step) {
    const [stats, nearFirst] = [await step.getStats(), await (await step.getStep("opaque")).getStats()];
    assert.equal(stats.written, stats.fragments);
    assert.ok(stats.written > 1.3 * nearFirst.written);
  },
  async transparent(step) {
    await assertEvents(step, ALL_CUBES, ["red passed", "green passed", "blue passed"]);
    const { written, fragments } = await step.getStats();
    assert.equal(written, fragments);
  },
});

/** Asserts the stored depth for world `z`, given an orthographic camera at z = -6 with clip planes at 1 and 20. */
const assertDepth = (step, location, z) => assert.ok(Math.abs(step.getDepth(location) - (z + 5) / 19) < 1e-6);

testLesson("depth-table", {
  async "pass-write"(step) {
    await step.assertVisibleObject(step.pixel, "card A");
    assertDepth(step, step.pixel, -2);
  },
  async "pass-no-write"(step) {
    await assertEvents(step, step.pixel, ["wall passed", "card B passed", "ribbon passed"]);
    await step.assertVisibleObject([-0.7, -0.6, 0], "card B");
    assertDepth(step, [-0.7, -0.6, 0], 0);
  },
  async "fail-write"(step) {
    await assertEvents(step, step.pixel, ["wall passed", "card C depth-failed"]);
    assertDepth(step, step.pixel, 0);
  },
  async "fail-no-write"(step) {
    await assertEvents(step, step.pixel, ["wall passed", "card D depth-failed"]);
    assertDepth(step, [0.7, 1, 0], 2);
    assert.equal(step.getDepth([2.1, 1, 0]), 1);
  },
});

function makeVisibleCardsTest(...visibleCards) {
  return async (step) => {
    for (const [card, x] of Object.entries({ nearer: -1.7, level: 0, farther: 1.7 })) {
      await step.assertVisibleObject([x, 0, 0], visibleCards.includes(card) ? card : "wall");
    }
  };
}

testLesson("ztest", {
  lequal: makeVisibleCardsTest("nearer", "level"),
  less: makeVisibleCardsTest("nearer"),
  equal: makeVisibleCardsTest("level"),
  gequal: makeVisibleCardsTest("level", "farther"),
  greater: makeVisibleCardsTest("farther"),
  notequal: makeVisibleCardsTest("nearer", "farther"),
  always: makeVisibleCardsTest("nearer", "level", "farther"),
  never: makeVisibleCardsTest(),
});

/** A point on the first ball that occludes the second and third. */
const BALL_OVERLAP = [-0.3, 1, -1.6];
const countShadedBalls = async (step) =>
  (await step.getEventSummaries(BALL_OVERLAP)).filter((line) => /^ball.*passed/.test(line)).length;

testLesson("early-z", {
  picture: (step) => step.assertVisibleObject(BALL_OVERLAP, "ball 1"),
  "near-first": async (step) => assert.equal(await countShadedBalls(step), 1),
  async "far-first"(step) {
    assert.ok((await countShadedBalls(step)) >= 3);
    step.assertImagesMatch(await step.getStep("picture"));
  },
  async "pre-pass"(step) {
    assert.equal(await countShadedBalls(step), 1);
    assert.equal((await step.getStats()).triangles, 2 * (await (await step.getStep("picture")).getStats()).triangles);
    step.assertImagesMatch(await step.getStep("picture"));
  },
  async discard(step) {
    const [x, y] = step.toPixel([-0.4, 1.15, -2.9]);
    const summaries = await Promise.all(
      [0, 20, 40, 60, 80].map(async (offset) => (await step.getEventSummaries([x + offset, y])).slice(0, 2).join()),
    );
    assert.deepEqual(
      new Set(summaries),
      new Set(["fence discarded,ball 1 passed", "fence passed,ball 1 depth-failed"]),
    );
  },
});

const isXRay = (red, green, blue) => blue > red + 60 && green > red + 40;
const isHero = (red, _, blue) => red > blue + 30;
/** The approximate pixel column of the wall's right edge. */
const WALL_EDGE_X = 490;
const countBehindWall = (step, predicate) =>
  step.countPixels((red, green, blue, x) => x < WALL_EDGE_X - 20 && predicate(red, green, blue));
const countBesideWall = (step, predicate) =>
  step.countPixels((red, green, blue, x) => x > WALL_EDGE_X + 20 && predicate(red, green, blue));

testLesson("x-ray", {
  async "x-ray"(step) {
    assert.ok(countBehindWall(step, isXRay) > 10_000 && countBesideWall(step, isHero) > 10_000);
    assert.equal(countBehindWall(step, isHero) + countBesideWall(step, isXRay), 0);
    assert.ok((await step.getEventSummaries(step.pixel)).includes("hero passed"));
  },
  without: (step) => assert.equal(countBehindWall(step, isXRay) + countBehindWall(step, isHero), 0),
  "writes-depth": (step) => assert.ok(countBehindWall(step, isHero) > 10_000),
  "too-early": async (step) => step.assertImagesMatch(await step.getStep("without")),
  "wrong-order": async (step) => {
    const correctOrder = await step.getStep("x-ray");
    const isChanged = (_, __, blue, x, y) => x > WALL_EDGE_X + 20 && blue > correctOrder.getColor([x, y])[2] + 30;
    assert.ok(step.countPixels(isChanged) > 500);
  },
});

/** Counts the poster's pixels that lose the depth test to the wall. */
const countHiddenPosterPixels = async (step) =>
  step.countDifferences(await step.renderWith({ "poster.ZTest": "Always" }));

testLesson("z-fighting", {
  fighting: async (step) => assert.ok((await countHiddenPosterPixels(step)) > 1000),
  async offset(step) {
    step.assertImagesMatch(await (await step.getStep("fighting")).renderWith({ "poster.ZTest": "Always" }));
  },
  gap: async (step) => assert.equal(await countHiddenPosterPixels(step), 0),
  "near-plane": async (step) => assert.ok((await countHiddenPosterPixels(step)) > 1000),
});

/** Asserts that the blue box occludes the wall, and that the wall occludes the red box. */
async function assertCorrectOcclusion(step) {
  await step.assertVisibleObject([1.4, 0.8, -0.5], "blue");
  await step.assertVisibleObject([-1.9, 0.6, -0.2], "wall");
}

testLesson("isometric", {
  async sorted(step) {
    await step.assertVisibleObject([1.4, 0.8, -0.5], "wall");
    await step.assertVisibleObject([-1.9, 0.6, -0.2], "red");
  },
  "by-hand": assertCorrectOcclusion,
  async "with-depth"(step) {
    await assertCorrectOcclusion(step);
    step.assertImagesMatch(await step.getStep("by-hand"));
  },
});
