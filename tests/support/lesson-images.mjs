// Brightness and color statistics over regions of a lesson's image, for assertions that involve more than one pixel.
// Images are 480x270, colors are [red, green, blue] bytes, and a rectangle is [left, top, right, bottom).
import assert from "node:assert/strict";
import { projectToPixel, testLesson } from "./lesson-assertions.mjs";

export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
/** Returns `point + scale * direction`. */
export const addScaled = (point, direction, scale) => point.map((value, axis) => value + direction[axis] * scale);
export const normalize = (vector) => vector.map((value) => value / Math.hypot(...vector));
/** Returns the unweighted mean of the red, green and blue channels. */
export const getBrightness = ([red, green, blue]) => (red + green + blue) / 3;
/** Returns the maximum absolute difference over the channels of `a`. */
export const getMaxDifference = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));

/** Returns the basis vectors of a camera or light with no roll, from its Euler angles in degrees. */
export function computeAxes(rotation) {
  const [pitch, yaw] = rotation.map((degrees) => (degrees * Math.PI) / 180);
  return {
    right: [Math.cos(yaw), 0, -Math.sin(yaw)],
    up: [Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), Math.cos(yaw) * Math.sin(pitch)],
    forward: [Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)],
  };
}

/** A lesson step's frame (`width`, `height`, `color`, `depth`, `stencil`, `stats`), with methods that measure it. */
class LessonImage {
  #step;
  #getStep;

  constructor(step, getStep) {
    Object.assign(this, step.frame, { camera: step.scene.description.camera });
    this.#step = step;
    this.#getStep = getStep;
  }

  /** Renders the same step with additional `settings`, or with render `options` such as `size` and `time`. */
  async renderWith(settings, options) {
    return new LessonImage(await this.#step.renderWith(settings, options), this.#getStep);
  }

  /** Returns the image of step `id` of the same lesson. */
  async getStep(id) {
    return new LessonImage(await this.#getStep(id), this.#getStep);
  }

  /** Returns the RGB bytes of pixel (`x`, `y`), measured from the top left. */
  getPixel(x, y) {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height))
      assert.fail(`pixel (${x}, ${y}) is outside the image`);
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [this.color[start], this.color[start + 1], this.color[start + 2]];
  }

  projectToPixel(point) {
    return projectToPixel(this.camera, this, point);
  }

  /** Returns the RGB bytes of the pixel that the world position `point` projects to. */
  getColor(point) {
    return this.getPixel(...this.projectToPixel(point));
  }

  getStencil(point) {
    return this.#step.getStencil(point);
  }

  /** Returns the rectangle that extends `radius` pixels around the projection of `point`. */
  getRectAround(point, radius) {
    const [x, y] = this.projectToPixel(point).map(Math.floor);
    return [x - radius, y - radius, x + radius + 1, y + radius + 1];
  }

  /** Returns `callback(color, x, y)` for every pixel in a rectangle, in row-major order. */
  mapPixels(callback, [left, top, right, bottom] = [0, 0, this.width, this.height]) {
    const values = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) values.push(callback(this.getPixel(x, y), x, y));
    }
    return values;
  }

  countPixels(predicate, rectangle) {
    return this.mapPixels(predicate, rectangle).filter(Boolean).length;
  }

  /** Returns the number of distinct colors in `rectangle`. */
  countColors(rectangle) {
    return new Set(this.mapPixels(String, rectangle)).size;
  }

  /** Returns the `min`, `max`, `range` and `mean` of the brightness in `rectangle`. */
  getBrightnessStats(rectangle) {
    const values = this.mapPixels(getBrightness, rectangle);
    const min = values.reduce((a, b) => Math.min(a, b));
    const max = values.reduce((a, b) => Math.max(a, b));
    return { min, max, range: max - min, mean: values.reduce((a, b) => a + b) / values.length };
  }

  /** Returns the number of pixels that differ from image `other` by more than `tolerance` in any channel. */
  countDifferences(other, tolerance = 0, rectangle = undefined) {
    return this.countPixels((color, x, y) => getMaxDifference(color, other.getPixel(x, y)) > tolerance, rectangle);
  }
}

/** Registers a test as `testLesson` does, but passes a LessonImage to each step's test function. */
export function testLessonImages(id, stepTests) {
  const wrappedTests = Object.entries(stepTests).map(([stepId, stepTest]) => [
    stepId,
    (step) => stepTest(new LessonImage(step, step.getStep)),
  ]);
  testLesson(id, Object.fromEntries(wrappedTests), { size: [480, 270], stats: true });
}
