// Checks the statements of the outline lessons against their images.
import assert from "node:assert/strict";
import { testLesson } from "../support/lesson-assertions.mjs";

const isYellow = (red, green, blue) => red > 230 && green > 190 && blue < 90;
const isBlue = (red, green, blue) => blue > 90 && blue > red + 50 && blue > green + 20;
const isRed = (red, green) => red > 230 && green < 120;
const countInRect = (step, [left, top, right, bottom], predicate) =>
  step.countPixels(
    (red, green, blue, x, y) => x >= left && x < right && y >= top && y < bottom && predicate(red, green, blue),
  );

/** Returns the lengths of the runs of pixels that satisfy `predicate` in row `y`. */
function findRunLengths(step, y, predicate, startX = 0, endX = step.frame.width) {
  const row = Array.from({ length: endX - startX }, (_, x) =>
    predicate(...step.getColor([startX + x, y])) ? "#" : " ",
  );
  return (
    row
      .join("")
      .match(/#+/g)
      ?.map((run) => run.length) ?? []
  );
}

testLesson("sprite-band", {
  band(step) {
    assert.equal(findRunLengths(step, 300, isYellow).length, 2);
    assert.equal(countInRect(step, [0, 0, 480, 540], isYellow), 0);
  },
  async alpha(step) {
    const band = await step.getStep("band");
    assert.ok(step.countPixels(isYellow) > 0 && step.countPixels(isYellow) < 0.7 * band.countPixels(isYellow));
  },
  idle: (step) => assert.equal(step.countPixels(isYellow), 0),
  async hover(step) {
    step.assertImagesMatch(await step.getStep("band"));
    assert.equal((await step.renderWith({ "sprite._Color": [1, 0.602, 1] })).countPixels(isYellow), 0);
  },
});

/** Counts the runs in the right half of row `y`, which crosses the outline of the leaf's stalk. */
const countStalkRuns = (step, y, predicate) => findRunLengths(step, y, predicate, 480).length;

testLesson("sprite-outline", {
  async outline(step) {
    assert.equal(findRunLengths(step, 300, isYellow, 0, 480).length, 2);
    assert.equal((await step.renderWith({ "outlined._Width": 0 })).countPixels(isYellow), 0);
  },
  async wider(step) {
    const [wide] = findRunLengths(step, 300, (red, green) => red < 110 && green > 215, 0, 480);
    assert.ok(wide > 1.5 * findRunLengths(await step.getStep("outline"), 300, isYellow)[0]);
    assert.equal(step.countPixels(isYellow), 0);
  },
  breaks: (step) => assert.ok(countStalkRuns(step, 455, isYellow) >= 3),
});

testLesson("text-outline", {
  async sampling(step) {
    assert.ok(step.countPixels(isBlue) > 5000);
    assert.ok(step.countDifferences(await step.renderWith({ "label._MainTex": { text: "Mine" } })) > 5000);
  },
  "render-texture": (step) => assert.ok(step.countPixels(isRed) > 10_000),
  async glow(step) {
    const isPartlyRed = (red, green) => red > 50 && red < 200 && green < 100;
    assert.ok(step.countPixels(isPartlyRed) > 1.5 * (await step.getStep("render-texture")).countPixels(isPartlyRed));
  },
});

const isPartlyRed = (red, green) => red > 50 && red < 200 && green < 90;

testLesson("distance-text", {
  async outline(step) {
    const [narrow] = findRunLengths(await step.renderWith({ "label._Width": 0.125 }), 270, isRed);
    assert.ok(Math.abs(findRunLengths(step, 270, isRed)[0] / narrow - 2) < 0.5);
  },
  field: (step) => assert.ok(new Set(Array.from({ length: 960 }, (_, x) => step.getColor([x, 270])[1])).size > 50),
  glow: async (step) =>
    assert.ok(step.countPixels(isPartlyRed) > 5 * (await step.getStep("outline")).countPixels(isPartlyRed)),
});

/** Counts the cube's pixels that are adjacent to the background, which indicates a gap in the outline. */
function countOutlineGaps(step) {
  const isDark = (location) => !isBlue(...step.getColor(location)) && !isYellow(...step.getColor(location));
  const hasDarkNeighbor = (x, y) =>
    [
      [x - 1, y],
      [x + 1, y],
      [x, y - 1],
      [x, y + 1],
    ].some(isDark);
  return step.countPixels((red, green, blue, x, y) => x < 350 && isBlue(red, green, blue) && hasDarkNeighbor(x, y));
}

const BALL = [4.6, 1, 9];
const measureBallOutline = (step) => findRunLengths(step, step.toPixel(BALL)[1], isYellow).at(-1);

testLesson("hull-outline", {
  async hull(step) {
    assert.deepEqual(await step.getEventSummaries(BALL), ["ball passed", "ball.1 depth-failed"]);
    assert.ok(countOutlineGaps(step) > 10);
  },
  swallowed: (step) => assert.ok(isYellow(...step.getColor(BALL))),
  smoothed: (step) => assert.equal(countOutlineGaps(step), 0),
  async "screen-width"(step) {
    const near = await step.renderWith({ "ball.position": [0, 1, 0], "knot.active": false });
    const nearOutline = findRunLengths(near, near.toPixel([0, 1, 0])[1], isYellow).at(-1);
    assert.ok(Math.abs(measureBallOutline(step) - nearOutline) <= 1);
    assert.ok(measureBallOutline(await step.getStep("smoothed")) < 0.6 * nearOutline);
  },
});

const WALL_RECT = [0, 0, 470, 540];

testLesson("stencil-outline", {
  outline(step) {
    assert.ok(step.countPixels(isYellow) > 3000);
    assert.equal(
      step.countPixels((red, green, blue, x, y) => step.getStencil([x, y]) === 1 && isYellow(red, green, blue)),
      0,
    );
  },
  mark: (step) =>
    assert.equal(
      step.countPixels((red, green, blue, x, y) => step.getStencil([x, y]) !== Number(isBlue(red, green, blue))),
      0,
    ),
  "no-test": (step) => assert.equal(step.countPixels(isBlue), 0),
  async filled(step) {
    const unoccluded = await step.getStep("outline");
    assert.equal(
      countInRect(step, WALL_RECT, isYellow),
      countInRect(unoccluded, WALL_RECT, isYellow) + countInRect(unoccluded, WALL_RECT, isBlue),
    );
  },
  async "through-walls"(step) {
    assert.equal(
      countInRect(step, WALL_RECT, isYellow),
      countInRect(await step.getStep("outline"), WALL_RECT, isYellow),
    );
    assert.equal(countInRect(step, WALL_RECT, isBlue), 0);
  },
});

testLesson("rim", {
  async soft(step) {
    assert.ok(isBlue(...step.getColor([2, 0.75, 0])) && step.countPixels(isYellow) > 1000);
    assert.equal(
      step.countPixels((red, green, blue, x, y) => isYellow(red, green, blue) && step.getDepth([x, y]) === 1),
      0,
    );
  },
  hard(step) {
    assert.equal(findRunLengths(step, step.toPixel([2, 0.75, 0])[1], isYellow).at(-1) > 3, true);
    assert.ok(isYellow(...step.getColor([-2.05, 1.3, 0])), "the top face must be entirely rim-colored");
    assert.deepEqual(findRunLengths(step, step.toPixel([-2.05, 0.5, 0])[1], isYellow, 0, 320), []);
  },
});

const isLine = (red, green, blue) => red > 230 && green > 220 && blue > 180;
const countCubeEdges = (step) => findRunLengths(step, step.toPixel([-2.05, 0.5, 0])[1], isLine, 0, 325).length;

testLesson("screen-edges", {
  depth: (step) => assert.equal(countCubeEdges(step), 2),
  both: (step) => assert.equal(countCubeEdges(step), 3),
});

/** Replaces the cube with a sphere, and returns the width in pixels of the outline on its left side. */
async function measureOutlineWidth(step, width) {
  const ball = await step.renderWith({ "cube.mesh": "sphere", "knot.active": false, "outline._Width": width });
  return findRunLengths(ball, ball.toPixel([-1.5, 0.9, 0])[1], isYellow)[0];
}

testLesson("jump-flood", {
  async outline(step) {
    // One jump-flood texel is two pixels wide.
    for (const width of [10, 28]) assert.ok(Math.abs((await measureOutlineWidth(step, width)) - 2 * width) <= 4);
  },
  distance(step) {
    const y = step.toPixel([-1.5, 0.9, 0])[1];
    const edge = Array.from({ length: 480 }).findIndex((_, x) => step.getDepth([x, y]) < 1);
    const [near, far, outOfRange] = [6, 46, 80].map((pixels) => step.getColor([edge - pixels, y])[0]);
    assert.ok(near > far && far > outOfRange);
  },
  "first-jump": async (step) => assert.ok(step.countDifferences(await step.getStep("distance"), 10) > 20_000),
});
