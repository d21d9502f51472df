// Checks each lesson step's text against its rendered frame. Every step requires a test function:
//
//   testLesson("three-cubes", {
//     baseline: (step) => step.assertVisibleObject([440, 290], "blue"),
//     always: async (step) => step.assertImagesMatch(await step.getStep("zwrite-off")),
//   });
//
// A `location` is a pixel [x, y], measured from the top left at the scene's size, or a world position [x, y, z].
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createRenderer } from "../../dist/node.js";
import { assertColor, assertNormalizedColor } from "./assertions.mjs";
import { getPixel } from "./fixtures.mjs";
import { distDirectory } from "./server.mjs";

const LESSON_DIRECTORY = join(distDirectory, "assets/lessons");

let renderer;
after(async () => (await renderer)?.dispose());

/** Projects a world position to pixel coordinates, independently of the engine. Requires a camera with no roll. */
export function projectToPixel({ position, rotation, fov, orthographicSize }, { width, height }, point) {
  const [pitch, yaw] = rotation.map((degrees) => (degrees * Math.PI) / 180);
  const [x, y, z] = point.map((value, axis) => value - position[axis]);
  const forward = x * Math.sin(yaw) + z * Math.cos(yaw);
  const right = x * Math.cos(yaw) - z * Math.sin(yaw);
  const up = y * Math.cos(pitch) + forward * Math.sin(pitch);
  const depth = forward * Math.cos(pitch) - y * Math.sin(pitch);
  const scale = height / 2 / (orthographicSize ?? depth * Math.tan((fov * Math.PI) / 360));
  return [width / 2 + right * scale, height / 2 - up * scale];
}

async function renderStep(lesson, id, extraSettings, loadedScenes, options) {
  const { set = {}, pixel } = lesson.steps.find((step) => step.id === id);
  renderer ??= createRenderer({ threads: 1 });
  const scene = await (await renderer).load(join(LESSON_DIRECTORY, lesson.scene));
  loadedScenes.push(scene);
  await scene.set({ ...set, ...extraSettings });
  const frame = await scene.render({ buffers: ["color", "depth", "stencil"], ...options });
  assert.deepEqual(frame.diagnostics, []);
  const toPixel = (location) =>
    location.length === 2 ? location : projectToPixel(scene.description.camera, frame, location).map(Math.floor);
  const toPixelIndex = (location) => toPixel(location)[1] * frame.width + toPixel(location)[0];
  const step = {
    scene,
    frame,
    /** The pixel that the step selects. */
    pixel,
    toPixel,
    /** Returns the RGBA bytes at `location`. */
    getColor: (location) => getPixel(frame, ...toPixel(location)),
    getDepth: (location) => frame.depth[toPixelIndex(location)],
    getStencil: (location) => frame.stencil[toPixelIndex(location)],
    getStats: async () => (await scene.render({ ...options, stats: true })).stats,
    /** Returns the pixel history events at `location` in draw order, excluding culled triangles and the floor. */
    async getEvents(location) {
      const { events } = await scene.explain(...toPixel(location));
      return events.filter(({ outcome, object }) => outcome !== "culled" && object !== "floor");
    },
    /** Formats those events as "green depth-failed", or as "hero.1 passed" for a pass other than the first. */
    getEventSummaries: async (location) =>
      (await step.getEvents(location)).map(
        ({ object, pass, outcome }) => `${object}${pass ? `.${pass}` : ""} ${outcome}`,
      ),
    /** Asserts that `object` was the last to write `location`, and that the frame contains the color that it wrote. */
    async assertVisibleObject(location, object) {
      const lastWriter = (await step.getEvents(location)).findLast(({ outcome }) => outcome === "passed");
      assert.equal(lastWriter?.object, object);
      if (!lastWriter) return;
      assertNormalizedColor(step.getColor(location), lastWriter.color.after.slice(0, 3));
    },
    assertColorAt: (location, expected, tolerance) => assertColor(step.getColor(location), expected, tolerance),
    /** Returns the number of pixels that satisfy `predicate(red, green, blue, x, y)`. */
    countPixels(predicate) {
      const { color, width, height } = frame;
      let matchCount = 0;
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const offset = 4 * (y * width + x);
          if (predicate(color[offset], color[offset + 1], color[offset + 2], x, y)) matchCount++;
        }
      }
      return matchCount;
    },
    /** Returns the number of pixels that differ from step `other` by more than `tolerance` in any RGB channel. */
    countDifferences(other, tolerance = 0) {
      const otherColor = other.frame.color;
      const exceedsTolerance = (value, index) => Math.abs(value - otherColor[index]) > tolerance;
      return step.countPixels((red, green, blue, x, y) => {
        const index = 4 * (y * frame.width + x);
        return exceedsTolerance(red, index) || exceedsTolerance(green, index + 1) || exceedsTolerance(blue, index + 2);
      });
    },
    assertImagesMatch: (other, tolerance = 0) => assert.equal(step.countDifferences(other, tolerance), 0),
    /** Renders this step again with additional `settings`, as its controls would apply them. */
    renderWith: (settings, extraOptions) =>
      renderStep(lesson, id, { ...extraSettings, ...settings }, loadedScenes, { ...options, ...extraOptions }),
  };
  return step;
}

/** Registers a test that calls `stepTests[stepId](step)` for each step of lesson `id`. `options` go to `render`. */
export function testLesson(id, stepTests, options = {}) {
  test(`lesson ${id}`, async (t) => {
    const lesson = JSON.parse(readFileSync(join(LESSON_DIRECTORY, `${id}.json`), "utf8"));
    assert.deepEqual(
      Object.keys(stepTests),
      lesson.steps.map((step) => step.id),
      "every step must have a test, in step order",
    );
    const loadedScenes = [];
    t.after(() => Promise.all(loadedScenes.map((scene) => scene.dispose())));
    const steps = new Map();
    const getStep = (stepId) => {
      if (!steps.has(stepId)) steps.set(stepId, renderStep(lesson, stepId, {}, loadedScenes, options));
      return steps.get(stepId);
    };
    for (const [stepId, stepTest] of Object.entries(stepTests)) {
      await t.test(stepId, async () => stepTest({ ...(await getStep(stepId)), getStep }));
    }
  });
}
