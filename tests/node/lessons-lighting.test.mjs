// Checks the statements of the lighting lessons against their images and counters.
import assert from "node:assert/strict";
import { assertAbove, assertBelow, assertBetween, assertColor } from "../support/assertions.mjs";
import {
  addScaled,
  computeAxes,
  dot,
  getBrightness,
  getMaxDifference,
  normalize,
  testLessonImages,
} from "../support/lesson-images.mjs";

// The center of the ball that several lessons share.
const CENTER = [-1.4, 1.15, 0];
const getBallPoint = (normal) => addScaled(CENTER, normalize(normal), 1.1);
const getBallRect = (image) => image.getRectAround(CENTER, 48);
const getLightDirection = (rotation) => computeAxes(rotation).forward.map((value) => -value);

const GOLD = [255, 184, 77];
const NORMALS = [
  [-0.6, 0.4, -0.7],
  [0, 0, -1],
  [0.3, 0, -0.9],
  [0.6, -0.3, -0.7],
  [0.8, -0.3, -0.6],
].map(normalize);

/** Asserts that the ball matches `formula(albedo, nDotL, channel)` at normals on both sides of the terminator. */
function assertShading(image, formula) {
  for (const normal of NORMALS) {
    const nDotL = dot(normal, getLightDirection([25, 68]));
    const expected = GOLD.map((albedo, channel) => Math.min(255, formula(albedo, nDotL, channel)));
    assertColor(image.getColor(getBallPoint(normal)), expected, 5);
  }
}

testLessonImages("diffuse-light", {
  lambert: (image) => assertShading(image, (albedo, nDotL) => albedo * Math.max(0, nDotL)),
  "half-lambert": (image) => assertShading(image, (albedo, nDotL) => albedo * (nDotL / 2 + 0.5)),
  clamped: (image) => assertShading(image, (albedo, nDotL) => albedo * (Math.max(0, nDotL) / 2 + 0.5)),
  ambient: (image) =>
    assertShading(image, (albedo, nDotL, channel) => albedo * (Math.max(0, nDotL) + [0.22, 0.24, 0.34][channel])),
  async emission(image) {
    assertShading(image, (albedo, nDotL, channel) => albedo * Math.max(0, nDotL) + 255 * [0.2, 0.1, 0.5][channel]);
    assert.equal(image.countDifferences(await image.getStep("lambert"), 0, [0, 230, 480, 270]), 0);
  },
});

/** Returns the highlight's `peak`, `width` at half intensity and centroid `x`, from the unclipped red channel. */
async function measureHighlight(image, settings = {}) {
  const [shiny, matte] = await Promise.all([
    image.renderWith(settings),
    image.renderWith({ ...settings, "surface._Specular": 0 }),
  ]);
  const difference = shiny.mapPixels(([red], x, y) => ({ x, red: red - matte.getPixel(x, y)[0] }), [0, 0, 240, 270]);
  const bright = difference.filter(({ red }) => red > 102);
  const peak = difference.reduce((max, { red }) => Math.max(max, red), 0);
  return { peak, width: Math.sqrt(bright.length), x: bright.reduce((sum, { x }) => sum + x, 0) / bright.length };
}

testLessonImages("specular-light", {
  async phong(image) {
    const toEye = normalize(addScaled(image.camera.position, CENTER, -1));
    const halfVector = addScaled(getLightDirection([28, 50]), toEye, 1);
    const [x] = image.projectToPixel(getBallPoint(halfVector));
    assertBetween((await measureHighlight(image)).x, x - 4, x + 4);
    // The highlight is view-dependent: from farther left, the same surface point is outside it.
    const sideView = await image.renderWith({ "camera.position": [-7, 2.1, -4], "camera.rotation": [8, 54, 0] });
    assertAbove(image.getColor(getBallPoint(halfVector))[0] - sideView.getColor(getBallPoint(halfVector))[0], 150);
  },
  async "blinn-phong"(image) {
    assertBetween(
      (await measureHighlight(image)).width / (await measureHighlight(await image.getStep("phong"))).width,
      1.7,
      2.2,
    );
  },
  async gloss(image) {
    const [sharp, broad] = [await measureHighlight(image), await measureHighlight(image, { "surface._Gloss": 24 })];
    assertBelow(sharp.width, broad.width / 2);
    assertBetween(sharp.peak - broad.peak, -3, 3);
  },
  async "per-vertex"(image) {
    const peaks = [];
    for (const yaw of [38, 44, 50, 56]) peaks.push((await measureHighlight(image, { "light.rotation[1]": yaw })).peak);
    assertBelow(peaks[2], (await measureHighlight(await image.getStep("gloss"))).peak - 10);
    assertAbove(Math.max(...peaks) - Math.min(...peaks), 25);
    assertColor(
      image.getColor(getBallPoint([0.3, -0.2, -0.9])),
      (await image.getStep("gloss")).getColor(getBallPoint([0.3, -0.2, -0.9])),
    );
  },
});

const [WARM, COOL] = [
  [255, 158, 77],
  [115, 41, 92],
];

testLessonImages("toon", {
  smooth: (image) => assertAbove(image.countColors(getBallRect(image)), 35),
  "two-tones"(image) {
    assert.equal(image.countColors(getBallRect(image)), 2);
    for (const normal of NORMALS)
      assertColor(image.getColor(getBallPoint(normal)), dot(normal, getLightDirection([32, 58])) > 0 ? WARM : COOL);
  },
  async inked(image) {
    assert.equal(image.countColors(getBallRect(image)), 4);
    assertAbove(
      image.countPixels((color) => getBrightness(color) === 255, getBallRect(image)),
      200,
    );
    const isInk = (color) => getMaxDifference(color, [15, 8, 26]) <= 1;
    assertAbove(image.countPixels(isInk), 1500);
    assertBelow((await image.renderWith({ "toon._Ink": 0 })).countPixels(isInk), 20);
  },
});

testLessonImages("forward-lights", {
  base: (image) => assert.equal(image.stats.draws, 2),
  async point(image) {
    assert.equal(image.stats.draws, 4);
    const baseImage = await image.getStep("base");
    const difference = [-1.9, -1, 0, 3].map(
      (x) => image.getColor([x, 0, -0.6])[0] - baseImage.getColor([x, 0, -0.6])[0],
    );
    assert.ok(difference[0] > difference[1] && difference[1] > difference[2] && difference[2] > 0, `${difference}`);
    assert.equal(difference[3], 0);
  },
  async spot(image) {
    const baseImage = await image.getStep("base");
    assertAbove(getMaxDifference(image.getColor([0, 0, -0.8]), baseImage.getColor([0, 0, -0.8])), 100);
    assertColor(image.getColor([-2.2, 0, -1.6]), baseImage.getColor([-2.2, 0, -1.6]), 0);
  },
  three(image) {
    assert.equal(image.stats.draws, 8);
    const findMaxChannel = (color) => color.indexOf(Math.max(...color));
    assert.deepEqual(
      [
        [-1.9, 0, -0.6],
        [0.3, 0, -1.6],
        [1.9, 0, 0.3],
      ].map((point) => findMaxChannel(image.getColor(point))),
      [0, 1, 2],
    );
  },
  async vertex(image) {
    assert.equal(image.stats.draws, 2);
    // Midway between two floor vertices, per-vertex lighting is their average.
    const [left, middle, right] = [-1.3, -0.975, -0.65].map((x) => image.getColor([x, 0, -0.5])[0]);
    assertAbove(left, right + 20);
    assertBetween(middle - (left + right) / 2, -2.5, 2.5);
  },
});

testLessonImages("deferred", {
  async "g-buffer"(image) {
    const [x, y] = image.projectToPixel([0, 0, -1.5]).map((value) => value / 2);
    assertColor(image.getPixel(x, y), [0xb8, 0xbc, 0xc8]);
    assertColor(image.getPixel(x + 240, y), [128, 255, 128]);
    assertColor(image.getPixel(x, y + 135), [77, 77, 77]);
    const depth = dot(addScaled([0, 0, -1.5], image.camera.position, -1), computeAxes(image.camera.rotation).forward);
    assertColor(image.getPixel(x + 240, y + 135), Array(3).fill((255 * depth) / 14), 3);
    assert.equal(image.countDifferences(await image.renderWith({ "scene.lights": [] })), 0);
  },
  async lights(image) {
    const unlit = await image.renderWith({ "scene.lights": [] });
    assert.equal(image.stats.draws, unlit.stats.draws);
    assertAbove(image.countDifferences(unlit, 20), 20000);
    const lamp = await image.renderWith({ "scene.lights": [{ type: "point", position: [0, 0.45, -1.7], range: 1.7 }] });
    assertAbove(lamp.countDifferences(unlit), 2000);
    assert.equal(lamp.countDifferences(unlit), lamp.countDifferences(unlit, 0, lamp.getRectAround([0, 0, -0.3], 120)));
  },
  async forward(image) {
    const deferred = await image.getStep("lights");
    assertAbove(image.stats.triangles, 3 * deferred.stats.triangles);
    assertBelow(image.countDifferences(deferred, 40), 0.02 * image.width * image.height);
  },
  async transparent(image) {
    assertAbove(image.countDifferences(await image.getStep("lights"), 10), 5000);
    assert.equal((await image.renderWith({ "view._Show": 1 })).countDifferences(await image.getStep("g-buffer")), 0);
  },
});

const isSky = ([red, green, blue]) => blue > 190 && blue >= green && blue >= red;
const isLand = ([, green, blue]) => green > blue;

testLessonImages("reflection", {
  async reflect(image) {
    assert.ok(
      isSky(image.getColor(getBallPoint([0.3, 0.6, -0.8]))) && isLand(image.getColor(getBallPoint([0.3, -0.6, -0.8]))),
    );
    assert.equal(image.countDifferences(await image.renderWith({ "knot.active": false }), 0, [0, 0, 236, 270]), 0);
  },
  refract(image) {
    assert.ok(
      isLand(image.getColor(getBallPoint([0.3, 0.75, -0.7]))) &&
        isSky(image.getColor(getBallPoint([0.3, -0.75, -0.7]))),
    );
  },
  async air(image) {
    const empty = await image.renderWith({ "ball.active": false, "knot.active": false });
    assertBelow((await image.renderWith({ "surface._Index": 1 })).countDifferences(empty, 12), 100);
    assertBetween(
      image.countDifferences(empty, 12),
      500,
      (await image.getStep("refract")).countDifferences(empty, 12) / 2,
    );
  },
  async both(image) {
    const [mirror, glass] = [await image.getStep("reflect"), await image.getStep("refract")];
    const computeReflectance = (x, y) =>
      getMaxDifference(image.getPixel(x, y), glass.getPixel(x, y)) /
      getMaxDifference(mirror.getPixel(x, y), glass.getPixel(x, y));
    assertBetween(computeReflectance(...image.projectToPixel(getBallPoint([0.3, 0.35, -0.9]))), 0.02, 0.06);
    const reflectances = image.mapPixels((_, x, y) =>
      getMaxDifference(mirror.getPixel(x, y), glass.getPixel(x, y)) > 40 ? computeReflectance(x, y) : 0,
    );
    assertAbove(reflectances.filter((value) => value > 0.4).length, 100);
  },
});

const [NEAR_WATER, FAR_WATER] = [
  [1, 0, -1.8],
  [3, 0, 40],
];
const CALM = { "water._Ripples": 0 };
/** Returns the fraction of the color at `point` on calm water that is reflected sky. */
async function measureReflectance(image, point) {
  const renderWithReflectance = (reflectance) =>
    image.renderWith({ ...CALM, "water._HeadOn": reflectance, "water._Grazing": reflectance });
  const [actual, clear, mirror] = [
    await image.renderWith(CALM),
    await renderWithReflectance(0),
    await renderWithReflectance(1),
  ].map((variant) => variant.getColor(point));
  return getMaxDifference(actual, clear) / getMaxDifference(mirror, clear);
}

function computeSchlick(image, point) {
  return 0.02 + 0.98 * (1 - normalize(addScaled(image.camera.position, point, -1))[1]) ** 5;
}

testLessonImages("fresnel", {
  async constant(image) {
    for (const point of [NEAR_WATER, FAR_WATER]) assertBetween(await measureReflectance(image, point), 0.47, 0.53);
  },
  async term(image) {
    const calm = await image.renderWith(CALM);
    for (const point of [NEAR_WATER, [0, 0, 3], FAR_WATER])
      assertColor(calm.getColor(point), Array(3).fill(255 * computeSchlick(image, point)), 3);
  },
  async water(image) {
    assertBelow(await measureReflectance(image, NEAR_WATER), 0.08);
    assertAbove(await measureReflectance(image, FAR_WATER), 0.8);
  },
});

const isRedBall = ([red, green]) => red > 1.3 * green && red > 110;

testLessonImages("glass", {
  async copy(image) {
    const clear = await image.renderWith({ "pane._Color": "#fff", "pane._Sheen": 0 });
    assert.equal(clear.countDifferences(await image.renderWith({ "pane.active": false }), 1), 0);
    assertBelow(
      clear.depth[135 * 480 + 130],
      (await image.renderWith({ "pane.active": false })).depth[135 * 480 + 130],
    );
  },
  async bend(image) {
    const unrefracted = await image.getStep("copy");
    assertAbove(
      image.countPixels((color, x, y) => isRedBall(color) && !isRedBall(unrefracted.getPixel(x, y))),
      200,
    );
  },
  async "too-early"(image) {
    const ball = image.getRectAround([-1.7, 0.6, 0.6], 15);
    assert.equal(image.countPixels(isRedBall, ball), 0);
    assertAbove((await image.getStep("bend")).countPixels(isRedBall, ball), 500);
  },
});

// The mirror is at z = 1.5, and the ball at z = 0.3.
const BALL_REFLECTION = [0.4, 0.45, 2.7];

testLessonImages("mirror", {
  async texture(image) {
    assert.ok(isRedBall(image.getColor(BALL_REFLECTION)));
    assert.ok(!isRedBall((await image.renderWith({ "ball.active": false })).getColor(BALL_REFLECTION)));
    assert.equal(image.stats.draws - (await image.renderWith({ "knot.active": false })).stats.draws, 2);
  },
  async small(image) {
    const fullResolution = await image.renderWith({ "scene.targets": { reflection: { scale: 1 } } });
    const direct = (await image.renderWith({ "scene.cameras": [] })).stats.fragments;
    assertBetween((fullResolution.stats.fragments - direct) / (image.stats.fragments - direct), 55, 72);
    assertAbove(image.countDifferences(fullResolution, 20, image.getRectAround(BALL_REFLECTION, 25)), 100);
    assert.equal(image.countDifferences(fullResolution, 0, image.getRectAround([0.4, 0.35, 0.3], 3)), 0);
  },
  async divide(image) {
    assertAbove(image.countDifferences(await image.renderWith({ "mirror._DivideEarly": 0 }), 40), 1000);
  },
});

const [PAINT, METAL, VISOR] = [
  [0, 0.95, -0.5],
  [0, 2.75, -0.3],
  [0, 2.42, -0.56],
];

testLessonImages("character", {
  async tint(image) {
    const white = (await image.renderWith({ "robot._Color": "#fff" })).getColor(PAINT);
    assertColor(
      image.getColor(PAINT),
      [255, 0x9b, 0x54].map((tint, channel) => (tint * white[channel]) / 255),
      3,
    );
  },
  async normal(image) {
    const smooth = await image.getStep("tint");
    assertAbove(image.countDifferences(smooth, 15, image.getRectAround(PAINT, 8)), 80);
    assert.equal(image.stats.triangles, smooth.stats.triangles);
  },
  async reflection(image) {
    const withoutReflection = await image.getStep("normal");
    assertAbove(image.getColor(METAL)[2], withoutReflection.getColor(METAL)[2] + 60);
    assert.equal(image.countDifferences(withoutReflection, 0, image.getRectAround(PAINT, 8)), 0);
  },
  async glow(image) {
    const bright = await image.renderWith({ "light.intensity": 1 });
    assert.equal(image.getColor(VISOR)[1], 255);
    assertBelow(image.getColor(PAINT)[0], bright.getColor(PAINT)[0] - 40);
  },
  async hit(image) {
    const belt = [0, 1.3, -0.5];
    const before = (await image.renderWith({ "robot._AddColor": "#000" })).getColor(belt);
    assertBelow(getBrightness(before), 40);
    assertColor(image.getColor(belt), addScaled(before, [0.6, 0.05, 0.05], 255));
  },
});

const getMetalBallRect = (image, index) => image.getRectAround([index * 1.28 - 2.56, 0.68, 0], 26);
const getPaintedBallRect = (image, index) => image.getRectAround([index * 1.28 - 2.56, -0.68, 0], 26);
const toLinear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
/** Returns the mean difference between horizontally adjacent pixels, which is high for a sharp reflection. */
const measureMeanGradient = (image, rectangle) =>
  image
    .mapPixels((color, x, y) => getMaxDifference(color, image.getPixel(x + 1, y)), rectangle)
    .reduce((a, b) => a + b) /
  53 ** 2;

testLessonImages("physically-based", {
  direct(image) {
    const peaks = [0, 1, 2].map((index) => image.getBrightnessStats(getMetalBallRect(image, index)).max);
    assert.ok(peaks[0] < peaks[1] && peaks[1] < peaks[2], `${peaks}`);
    const sizes = [2, 3, 4].map((index) =>
      image.countPixels((color) => getBrightness(color) > 100, getMetalBallRect(image, index)),
    );
    assert.ok(sizes[0] > sizes[1] && sizes[1] > sizes[2], `${sizes}`);
    assertBelow(image.getBrightnessStats(getMetalBallRect(image, 4)).mean, 10);
    assertAbove(image.getBrightnessStats(getPaintedBallRect(image, 4)).mean, 40);
  },
  async indirect(image) {
    assertAbove(image.getBrightnessStats(getPaintedBallRect(image, 0)).min, 30);
    assertAbove(
      measureMeanGradient(image, getMetalBallRect(image, 4)),
      3 * measureMeanGradient(image, getMetalBallRect(image, 0)),
    );
  },
  async both(image) {
    const [direct, indirect] = [await image.getStep("direct"), await image.getStep("indirect")];
    for (const point of [
      [-2.4, 0.6, -0.5],
      [0.2, -0.8, -0.5],
    ]) {
      const sum = addScaled(direct.getColor(point).map(toLinear), indirect.getColor(point).map(toLinear), 1);
      assertColor(image.getColor(point).map(toLinear), sum, 0.015);
    }
    const withoutReflections = await image.renderWith({ "scene.reflectionIntensity": 0 });
    const getBlueGain = (point) => toLinear(image.getColor(point)[2]) - toLinear(withoutReflections.getColor(point)[2]);
    assertBetween(getBlueGain([2.5, -0.4, -0.5]), 0.01, 0.08);
  },
  async dusk(image) {
    assertAbove(image.countDifferences(await image.getStep("both"), 25), 20000);
    const [gold, red] = [image.getColor([-2.4, 0.7, -0.55]), image.getColor([-2.4, -0.6, -0.55])];
    assert.ok(gold[0] > gold[1] && gold[1] > gold[2] && red[0] > 3 * red[1], `${gold} and ${red}`);
  },
});
