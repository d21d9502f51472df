// Checks the statements of the pipeline and post-processing lessons against their images and counters.
import assert from "node:assert/strict";
import { assertAbove, assertBelow, assertBetween, assertColor } from "../support/assertions.mjs";
import { makeUnlitShader } from "../support/fixtures.mjs";
import { testLesson } from "../support/lesson-assertions.mjs";
import {
  addScaled,
  computeAxes,
  dot,
  getBrightness,
  getMaxDifference,
  testLessonImages,
} from "../support/lesson-images.mjs";

const CORNERS = [
  [-3.5, -2.5, 0],
  [3.5, -2.5, 0],
  [0, 3.2, 0],
];

testLessonImages("first-triangle", {
  white(image) {
    const [[ax, ay], [bx, by], [cx, cy]] = CORNERS.map((corner) => image.projectToPixel(corner));
    const area = Math.abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) / 2;
    assert.equal(
      image.countPixels((color) => getBrightness(color) === 255),
      image.stats.fragments,
    );
    assertBetween(image.stats.fragments - area, -20, 20);
  },
  colors(image) {
    for (const weights of [
      [1 / 3, 1 / 3, 1 / 3],
      [0.7, 0.2, 0.1],
    ]) {
      const point = CORNERS.reduce((sum, corner, index) => addScaled(sum, corner, weights[index]), [0, 0, 0]);
      assertColor(
        image.getColor(point),
        weights.map((weight) => 255 * weight),
      );
    }
  },
  async culled(image) {
    assert.equal(image.stats.fragments, 0);
    assertAbove((await image.renderWith({ "triangle.Cull": "Off" })).stats.written, 10000);
  },
});

const DIGIT_SEGMENT_MASKS = [63, 6, 91, 79, 102, 109, 125, 7, 127, 111];
const SEGMENT_POSITIONS = [
  [0, 2],
  [1, 1],
  [1, -1],
  [0, -2],
  [-1, -1],
  [-1, 1],
  [0, 0],
];

/** Decodes `columnCount` seven-segment numbers from `row` of the table that the lesson draws. */
function readRow(image, row, columnCount) {
  const isSegmentLit = (column, digitIndex, [x, y]) => {
    const clipX = 0.02 + (0.95 * (column + 1 + (digitIndex + 0.35 + x / 4.6) / 5)) / 5;
    const clipY = 0.5 - 0.24 * row + 0.2 * (0.5 + y / 11);
    return getBrightness(image.getPixel(((1 + clipX) * image.width) / 2, ((1 - clipY) * image.height) / 2)) > 130;
  };
  const readCharacter = (column, digitIndex) => {
    const segmentMask = SEGMENT_POSITIONS.reduce(
      (bits, segment, index) => bits | (isSegmentLit(column, digitIndex, segment) << index),
      0,
    );
    const digit = segmentMask === 0 ? "" : segmentMask === 64 ? "-" : DIGIT_SEGMENT_MASKS.indexOf(segmentMask);
    return `${digit}${isSegmentLit(column, digitIndex, [2.2, -2]) ? "." : ""}`;
  };
  return Array.from({ length: columnCount }, (_, column) =>
    Number([0, 1, 2, 3, 4].map((digitIndex) => readCharacter(column, digitIndex)).join("")),
  );
}

/** Returns the yellow vertex in model, world, view, clip, NDC and window space, computed without the engine. */
function computeVertexPositions({ camera, width, height }) {
  const modelAxes = computeAxes([0, 20]);
  const world = addScaled(addScaled([-0.6, 1.7, 1], modelAxes.right, 0.5), modelAxes.forward, -0.5);
  const { right, up, forward } = computeAxes(camera.rotation);
  const [x, y, depth] = [right, up, forward].map((axis) => dot(addScaled(world, camera.position, -1), axis));
  const focalLength = 1 / Math.tan((18 * Math.PI) / 180);
  const clip = [(x * focalLength * height) / width, y * focalLength, (depth * 21 - 40) / 19, depth];
  const ndc = clip.slice(0, 3).map((value) => value / depth);
  const window = ndc.map((value, axis) => ((value + 1) / 2) * [width, height, 1][axis]);
  return [[0.5, 0.5, -0.5, 1], [...world, 1], [x, y, -depth, 1], clip, ndc, window];
}

async function assertRow(smallImage, row, settings = {}) {
  const image = await smallImage.renderWith(settings, { size: [960, 540] });
  const expected = computeVertexPositions(image)[row];
  const printed = expected.map((value) => Number(value.toFixed(Math.abs(value) < 100 ? 2 : 0)));
  assert.deepEqual(readRow(image, row, expected.length), printed);
  return { image, printed };
}

testLessonImages("vertex-journey", {
  model: (image) => assertRow(image, 0, { "cube.rotation[1]": 70, "cube.position[1]": 0.7 }),
  world: (image) => assertRow(image, 1),
  view: (image) => assertRow(image, 2),
  clip: (image) => assertRow(image, 3),
  ndc: (image) => assertRow(image, 4),
  async window(smallImage) {
    const { image, printed } = await assertRow(smallImage, 5, { "guides.active": false });
    assertColor(image.getPixel(printed[0], image.height - printed[1]), [255, 216, 77]);
  },
});

/** Returns the red byte that the lesson's shader outputs for `normal`. */
function computeDiffuseRed(normal) {
  const nDotL = -dot(normal, computeAxes([68, 40]).forward) / Math.hypot(...normal);
  return 255 * (0.15 + 0.85 * Math.max(0, nDotL));
}

/** Returns the red bytes of both balls at the object-space point (0, 0.8, -0.6). */
const getBallReds = (image, height) =>
  [-1.4, 1.4].map((x) => image.getColor([x, 1 + 1.2 * 0.8 * height, -1.2 * 0.6])[0]);

testLessonImages("normal-matrix", {
  round: (image) => assertColor(getBallReds(image, 1), Array(2).fill(computeDiffuseRed([0, 0.8, -0.6])), 3),
  squashed: (image) =>
    assertColor(
      getBallReds(image, 0.25),
      [computeDiffuseRed([0, 0.8 / 4, -0.6]), computeDiffuseRed([0, 0.8 * 4, -0.6])],
      4,
    ),
});

const isRed = ([red, green]) => red > green + 50 && red > 2 * green - 80;
const isGreen = ([red, green, blue]) => green > red + 40 && green > blue + 15;
const isBlue = ([red, , blue]) => blue > red + 70;
const measureArea = async (image, isColor, settings) =>
  (await image.renderWith({ "knot.active": false, ...settings })).countPixels(isColor);
const SIDE_VIEW = { "camera.position": [0, 1.2, -8], "camera.rotation": [0, 0, 0], "camera.orthographicSize": 2 };
const AXIAL_VIEW = {
  "camera.position": [-8, 1.2, 0],
  "camera.rotation": [0, 90, 0],
  "camera.orthographicSize": 2,
  "eye.active": false,
};

testLessonImages("frustum", {
  async perspective(image) {
    // Geometry above the top plane or beyond the far plane is drawn gray, although the knot and the box extend there.
    const side = await image.renderWith({ ...SIDE_VIEW, "volume.active": false });
    const [[eyeX, eyeY], [farX]] = [side.projectToPixel([-3, 1, 0]), side.projectToPixel([2.6, 1, 0])];
    const isOutside = (x, y) => x > farX + 1 || eyeY - y > (x - eyeX) * Math.tan((13 * Math.PI) / 180) + 1;
    const outside = side.mapPixels((color, x, y) => (x > eyeX && isOutside(x, y) ? color : [0, 0, 0]));
    assert.equal(outside.filter((color) => Math.max(...color) - Math.min(...color) > 50).length, 0);
    assertAbove(outside.filter((color) => getBrightness(color) > 50).length, 1000);
  },
  async planes(image) {
    assertBetween(
      (await measureArea(image, isRed, SIDE_VIEW)) /
        (await measureArea(await image.getStep("perspective"), isRed, SIDE_VIEW)),
      0.4,
      0.6,
    );
    assert.equal(await measureArea(image, isBlue, { "volume.active": false }), 0);
    assertAbove((await image.getStep("perspective")).countPixels(isBlue), 500);
  },
  async divide(image) {
    // Viewed along the visualized camera's axis, area is proportional to 1 / depth².
    const red = await measureArea(image, isRed, AXIAL_VIEW);
    const green = await measureArea(image, isGreen, { ...AXIAL_VIEW, "near ball.active": false });
    assertBetween(red / green / (4.7 / 2) ** 2, 0.9, 1.1);
  },
  async orthographic(image) {
    const divided = { ...AXIAL_VIEW, "seen._Divide": 1 };
    const green = await measureArea(image, isGreen, { ...divided, "near ball.active": false });
    assertBetween((await measureArea(image, isRed, divided)) / green, 0.95, 1.05);
  },
});

const DOT = [0, 2.5, 0];
/** Returns the lit pixel count and run count along the row and the column through the center dot. */
function measureDot(image) {
  const [left, top, right, bottom] = image.getRectAround(DOT, 26);
  const measureLine = (rectangle) => {
    const lit = image.mapPixels((color) => getBrightness(color) > 28, rectangle);
    return { length: lit.filter(Boolean).length, runs: lit.filter((isLit, index) => isLit && !lit[index - 1]).length };
  };
  return {
    row: measureLine([left, top + 26, right, top + 27]),
    column: measureLine([left + 26, top, left + 27, bottom]),
  };
}
const DOT_ONLY = { "knot.active": false, "floor.active": false };

testLessonImages("blur", {
  async across(image) {
    const [sharp, blurred] = [
      measureDot(await image.renderWith({ ...DOT_ONLY, "scene.effects": [] })),
      measureDot(await image.renderWith(DOT_ONLY)),
    ];
    assertAbove(blurred.row.length, 2 * sharp.row.length);
    assert.equal(blurred.column.length, sharp.column.length);
  },
  async both(image) {
    const { row, column } = measureDot(await image.renderWith(DOT_ONLY));
    assertBetween(row.length - column.length, -2, 2);
    const sharp = await image.renderWith({ "scene.effects": [] });
    assertAbove(image.countDifferences(sharp, 20), 3000);
    assertBetween(image.getBrightnessStats().mean - sharp.getBrightnessStats().mean, -0.3, 0.3);
  },
  async gaps(image) {
    const { row, column } = measureDot(await image.renderWith(DOT_ONLY));
    assertAbove(Math.min(row.runs, column.runs), 2);
  },
  async small(image) {
    // Measures the width of the blurred transition at the box's right edge.
    const measureRampWidth = async (variant) =>
      (await variant.renderWith({ "floor.active": false, "box._Edge": 0 })).countPixels(
        ([, , blue]) => blue > 50 && blue < 130,
        [400, 190, 470, 191],
      );
    const fullResolution = await image.getStep("both");
    assertBetween((await measureRampWidth(image)) / (await measureRampWidth(fullResolution)), 3, 5.5);
    assert.equal(measureDot(await image.renderWith(DOT_ONLY)).row.runs, 1);
  },
});

const SPARK = [0.75, 2.3, 0];
const [BESIDE_SPARK, ABOVE_SPARK] = [
  [1.05, 2.3, 0],
  [0.75, 2.6, 0],
];
const BLACK = [0, 0, 0];

testLessonImages("bloom", {
  scene(image) {
    assertColor(image.getColor(SPARK), [0xff, 0xe9, 0xa0], 0);
    assertColor(image.getColor(BESIDE_SPARK), [0x14, 0x18, 0x23], 0);
  },
  extract(image) {
    assertColor(
      image.getColor(SPARK),
      [0xff, 0xe9, 0xa0].map((value) => 2 * value - 255),
    );
    assert.equal(image.getBrightnessStats([170, 90, 310, 270]).max, 0);
  },
  across(image) {
    assertAbove(image.getColor(BESIDE_SPARK)[0], 20);
    assertColor(image.getColor(ABOVE_SPARK), BLACK, 0);
  },
  up(image) {
    assertAbove(image.getColor(ABOVE_SPARK)[0], 10);
    assertColor(image.getColor(ABOVE_SPARK), image.getColor(BESIDE_SPARK), 5);
  },
  async combine(image) {
    const [base, blurred] = [await image.getStep("scene"), await image.getStep("up")];
    for (const point of [SPARK, BESIDE_SPARK, [0, 0.2, 0]]) {
      const bloom = blurred.getColor(point).map((value) => 2.6 * value);
      const expected = base
        .getColor(point)
        .map((value, channel) => value * (1 - bloom[channel] / 255) + bloom[channel]);
      assertColor(image.getColor(point), expected, 3);
    }
    assert.equal(image.countDifferences(base, 0, [0, 240, 480, 270]), 0);
  },
});

const getHotSpotRect = (image) => image.getRectAround([-1.2, 1.6, 1], 16);
const DIM_WALL = [430, 10, 475, 60];

testLessonImages("hdr", {
  clipped: (image) => assert.equal(image.getBrightnessStats(getHotSpotRect(image)).min, 255),
  "too-late"(image) {
    assert.equal(image.countColors(getHotSpotRect(image)), 1);
    // 1/16 of white, sRGB-encoded.
    assertColor(image.getColor([-1.2, 1.6, 1]), [71, 71, 71], 1);
  },
  float(image) {
    assertAbove(image.getBrightnessStats(getHotSpotRect(image)).range, 40);
    assertBelow(image.getBrightnessStats(DIM_WALL).max, 25);
  },
  async curve(image) {
    assertAbove(image.getBrightnessStats(getHotSpotRect(image)).range, 20);
    assert.equal(
      image.countPixels((color) => color.includes(255)),
      0,
    );
    assertAbove(image.getBrightnessStats(DIM_WALL).mean, 25);
    assert.equal(image.countDifferences(await image.renderWith({ "tone._Curve": 0 }), 2, DIM_WALL), 0);
  },
});

const BALL_CENTER = [-1.5, 0, 0];
const getPhotoRect = (image) => image.getRectAround([1.5, 0, 0], 95);

testLessonImages("gamma", {
  naive: (image) => assertColor(image.getColor(BALL_CENTER), [128, 128, 128]),
  async decoded(image) {
    assertBelow(
      image.getBrightnessStats(getPhotoRect(image)).mean,
      0.7 * (await image.getStep("naive")).getBrightnessStats(getPhotoRect(image)).mean,
    );
  },
  encoded: (image) => assertColor(image.getColor(BALL_CENTER), [188, 188, 188]),
  async linear(image) {
    const manuallyEncoded = await image.getStep("encoded");
    assert.equal(image.countDifferences(manuallyEncoded, 1, image.getRectAround(BALL_CENTER, 70)), 0);
    // Hardware sRGB decoding precedes filtering, so the images differ only at sharp edges.
    assertBelow(image.countDifferences(manuallyEncoded, 2, getPhotoRect(image)), 0.02 * 191 ** 2);
  },
});

const [WHITE_BAR, RED_BAR, BLACK_BAR] = [0, 5, 7];
const getBarColor = (image, index) => image.getPixel(30 + 60 * index, 210);
const measureBarError = (image) =>
  Math.max(
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((index) =>
      getMaxDifference(getBarColor(image, index), image.getPixel(30 + 60 * index, 260)),
    ),
  );

testLessonImages("yuv", {
  luma: (image) =>
    assert.deepEqual(
      [BLACK_BAR, WHITE_BAR, RED_BAR].map((index) => getBarColor(image, index)[0]),
      [16, 235, 63],
    ),
  chroma(image) {
    assert.deepEqual(
      [BLACK_BAR, WHITE_BAR, RED_BAR].map((index) => getBarColor(image, index).slice(0, 2)),
      [
        [128, 128],
        [128, 128],
        [102, 240],
      ],
    );
  },
  decoded: (image) => assertBetween(measureBarError(image), 0, 1),
  async analogue(image) {
    assertColor(getBarColor(image, RED_BAR), [198, 18, 0], 1);
    assertBetween(measureBarError(await image.renderWith({ "decode._Standard": 1 })), 15, measureBarError(image) - 10);
  },
  transposed: (image) => assertColor(getBarColor(image, WHITE_BAR), [255, 0, 255]),
});

const QUADRANTS = [
  [240, 0, 480, 135],
  [0, 0, 240, 135],
  [0, 135, 240, 270],
  [240, 135, 480, 270],
];
const findQuadrantsWithDots = (image) => QUADRANTS.map((quadrant) => image.getBrightnessStats(quadrant).range > 50);

testLessonImages("shadertoy", {
  async ported(image) {
    assert.deepEqual(findQuadrantsWithDots(image), [true, true, true, true]);
    assertAbove(image.countDifferences(await image.renderWith({}, { time: 1 }), 30), 10000);
  },
  fmod: (image) => assert.deepEqual(findQuadrantsWithDots(image), [true, false, false, false]),
});

const PANELS = [-2.05, 0, 2.05];
const getPanelRect = (image, index, radius) => image.getRectAround([PANELS[index], 0.25, 0], radius);

testLessonImages("precision", {
  small(image) {
    const [float, half, fixed] = [0, 1, 2].map(
      (index) => image.getBrightnessStats(getPanelRect(image, index, 68)).mean,
    );
    assertColor([half, fixed], [float, float], 1);
    assertAbove(image.countColors(getPanelRect(image, 2, 68)), 2000);
  },
  async large(image) {
    assert.equal(image.countDifferences(await image.getStep("small"), 2, getPanelRect(image, 0, 68)), 0);
    assertBetween(image.countColors(getPanelRect(image, 1, 68)), 100, 32 * 32);
    assert.equal(image.countColors(getPanelRect(image, 2, 68)), 1);
  },
  power(image) {
    const [float, half, fixed] = [0, 1, 2].map((index) => image.countColors(getPanelRect(image, index, 48)));
    assertBelow(half, float);
    assertBelow(fixed, half / 4);
  },
});

const TREES = [
  [-2.5, 0.3, -1.4],
  [0.5, 0.3, -1.4],
];
const measureHueDifference = (image) =>
  getMaxDifference(
    ...TREES.map((tree) => image.getColor(tree).map((value) => value / getBrightness(image.getColor(tree)))),
  );

testLessonImages("batching", {
  separate(image) {
    assert.deepEqual([image.stats.draws, image.stats.triangles], [18, 72]);
    assertAbove(measureHueDifference(image), 0.5);
  },
  async merged(image) {
    assert.deepEqual([image.stats.draws, image.stats.triangles], [1, 72]);
    assertBelow(measureHueDifference(image), 0.05);
    assert.equal(image.countDifferences(await image.renderWith({ "tree._Sway": 0 })), 0);
  },
  async instanced(image) {
    assert.deepEqual([image.stats.draws, image.stats.triangles], [1, 72]);
    assert.equal(
      image.countDifferences(await image.renderWith({ "instanced.active": false, "separate.active": true })),
      0,
    );
    assertAbove(image.countDifferences(await image.getStep("separate")), 2000);
  },
});

/** Counts the pixels whose depth differs between two images. */
const countDepthChanges = (image, other) =>
  image.depth.filter((depth, index) => Math.abs(depth - other.depth[index]) > 1e-4).length;

testLessonImages("crowd", {
  async one(image) {
    assertAbove(countDepthChanges(image, await image.renderWith({}, { time: 0.75 })), 2000);
    assert.equal(countDepthChanges(image, await image.renderWith({}, { time: 1.25 })), 0);
  },
  async march(image) {
    assert.deepEqual([image.stats.draws, image.stats.triangles], [1, 400 * 72]);
    // A synchronized crowd that is shifted by one grid spacing is unchanged, except at its edges.
    const shifted = await image.renderWith({ "crowd.position[0]": -9 + 1.7 });
    assertBelow(image.countDifferences(shifted, 8, [160, 0, 320, 120]), 20);
  },
  async variety(image) {
    assert.equal(image.stats.draws, 1);
    assertAbove(countDepthChanges(image, await image.getStep("march")), 5000);
    assertAbove(image.countPixels(isBlue), 3000);
  },
});

const [BALL, PANE, LEAF, LEAF_CORNER, FLOOR] = [
  [-1.9, 0.9, 0],
  [0, 1.6, -0.9],
  [1.9, 1.15, 0],
  [2.8, 2.1, 0],
  [1, 0, -0.5],
];
const BACKGROUND = [0x14, 0x18, 0x23];

testLessonImages("render-type", {
  async own(image) {
    const makeTaggedSettings = (type) => ({
      "ball.shader": null,
      "ball.source": makeUnlitShader().replace("SubShader {", `SubShader { Tags { "RenderType" = "${type}" }`),
    });
    assert.equal(
      (await image.renderWith(makeTaggedSettings("Opaque"))).countDifferences(
        await image.renderWith(makeTaggedSettings("Transparent")),
      ),
      0,
    );
  },
  "by-tag"(image) {
    assert.ok(isBlue(image.getColor(BALL)));
    assertColor(
      image.getColor(PANE),
      [255, 153, 51].map((value, channel) => 0.6 * value + 0.4 * BACKGROUND[channel]),
    );
    assertColor(image.getColor(LEAF), [69, 212, 130]);
    for (const point of [LEAF_CORNER, FLOOR]) assertColor(image.getColor(point), BACKGROUND, 0);
  },
  "no-tag": (image) =>
    assert.ok([BALL, PANE, LEAF, LEAF_CORNER, FLOOR].every((point) => isBlue(image.getColor(point)))),
});

const OVER_BALL = [0.3, 1.2, 0];

testLesson("queue-offset", {
  async transparent(step) {
    assert.deepEqual(await step.getEventSummaries(step.pixel), [
      "box passed",
      "ball depth-failed",
      "skybox depth-failed",
      "pane depth-failed",
    ]);
    await step.assertVisibleObject(OVER_BALL, "pane");
  },
  async equal(step) {
    assert.deepEqual(await step.getEventSummaries(step.pixel), [
      "box passed",
      "pane depth-failed",
      "ball depth-failed",
      "skybox depth-failed",
    ]);
    step.assertImagesMatch(await step.renderWith({ "pane.active": false }));
  },
  async first(step) {
    assert.deepEqual(await step.getEventSummaries(step.pixel), [
      "pane passed",
      "box passed",
      "ball depth-failed",
      "skybox depth-failed",
    ]);
    step.assertColorAt(OVER_BALL, step.getColor([1.3, 2.5, 0]), 0);
  },
});
