// `fragscope/test`: an image assertion for any test runner. It throws Node's own AssertionError.
import { AssertionError } from "node:assert";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Diagnostic } from "../engine/protocol.ts";
import { removeArtifacts, writeArtifact } from "./artifacts.ts";
import { throwIfErrors } from "./diagnostics.ts";
import { type FrameOrigin, ORIGIN } from "./frame-origin.ts";
import { formatHistory } from "./history-text.ts";
import { BOOLEAN, type Constraints, constrainNumber, validateOptions } from "./options.ts";
import { decodePng, type RgbaImage, writePng } from "./png.ts";

export interface AssertImageOptions {
  /** The maximum difference in any channel, from 0 to 255, at which a pixel still matches. Defaults to 0. */
  tolerance?: number;
  /** The maximum number of mismatched pixels. Defaults to 0. */
  maxPixels?: number;
  /** Writes the expected file if it is missing or does not match. Defaults to true when FRAGSCOPE_UPDATE=1. */
  update?: boolean;
}

const NON_NEGATIVE = constrainNumber("a number >= 0", (value) => value >= 0);
const OPTIONS: Constraints<AssertImageOptions> = { tolerance: NON_NEGATIVE, maxPixels: NON_NEGATIVE, update: BOOLEAN };

type AssertedFrame = RgbaImage & { diagnostics?: Diagnostic[]; [ORIGIN]?: FrameOrigin };

interface Difference {
  mismatchCount: number;
  /** The pixel with the largest channel difference. */
  largest: { index: number; delta: number };
  /** Mismatched pixels in red, over a faded copy of the expected image. */
  diffImage: RgbaImage;
}

function compareImages(actual: RgbaImage, expected: RgbaImage, tolerance: number): Difference {
  const color = new Uint8Array(actual.color.length).fill(255);
  const difference = { mismatchCount: 0, largest: { index: 0, delta: 0 }, diffImage: { ...expected, color } };
  for (let pixelOffset = 0; pixelOffset < color.length; pixelOffset += 4) {
    let delta = 0;
    for (let offset = pixelOffset; offset < pixelOffset + 4; offset++) {
      delta = Math.max(delta, Math.abs((actual.color[offset] ?? 0) - (expected.color[offset] ?? 0)));
    }
    if (delta > difference.largest.delta) difference.largest = { index: pixelOffset / 4, delta };
    if (delta > tolerance) {
      difference.mismatchCount++;
      color.fill(0, pixelOffset + 1, pixelOffset + 3);
    } else {
      color.fill(191 + (expected.color[pixelOffset + 1] ?? 0) / 4, pixelOffset, pixelOffset + 3);
    }
  }
  return difference;
}

async function describeLargestDifference(frame: AssertedFrame, expected: RgbaImage, { index }: Difference["largest"]) {
  const [x, y] = [index % frame.width, Math.floor(index / frame.width)];
  const formatRgba = ({ color }: RgbaImage) => color.subarray(4 * index, 4 * index + 4).join(" ");
  const history = await frame[ORIGIN]?.explain(x, y).then(formatHistory, (error) => `No history: ${error.message}`);
  return `The largest difference is at (${x}, ${y}): RGBA ${formatRgba(frame)}, expected ${formatRgba(expected)}.\n\n${history ?? ""}`.trimEnd();
}

async function readExpected(path: string): Promise<RgbaImage | string> {
  try {
    return decodePng(await readFile(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? "does not exist" : `cannot be read as a PNG (${message})`;
  }
}

/** Returns the failure message and the images to write, or undefined if `frame` matches the PNG at `path`. */
async function findMismatch(frame: AssertedFrame, path: string, tolerance: number, maxPixels: number) {
  const expected = await readExpected(path);
  if (typeof expected === "string") return { reason: `${path} ${expected}.`, images: { actual: frame } };
  if (expected.width !== frame.width || expected.height !== frame.height) {
    const reason = `The frame is ${frame.width}x${frame.height}, and ${path} is ${expected.width}x${expected.height}.`;
    return { reason, images: { actual: frame, expected } };
  }
  const { mismatchCount, largest, diffImage } = compareImages(frame, expected, tolerance);
  if (mismatchCount <= maxPixels) return undefined;
  const summary = `${mismatchCount} of ${frame.width * frame.height} pixels differ from ${path} by more than ${tolerance}`;
  const reason = `${summary} (maxPixels is ${maxPixels}). ${await describeLargestDifference(frame, expected, largest)}`;
  return { reason, images: { actual: frame, expected, diff: diffImage } };
}

/**
 * Compares `frame` with a PNG. A failure writes NAME.actual.png, NAME.expected.png and NAME.diff.png to its directory.
 * A frame with errors, or in which no fragment was written, fails even in update mode.
 */
export async function assertImage(
  frame: RgbaImage,
  expectedPng: string | URL,
  options: AssertImageOptions = {},
): Promise<void> {
  validateOptions("assertImage", options, OPTIONS);
  const { tolerance = 0, maxPixels = 0, update = process.env.FRAGSCOPE_UPDATE === "1" } = options;
  const { color, diagnostics = [], [ORIGIN]: origin } = frame as AssertedFrame;
  if (!color) throw new TypeError("assertImage requires a frame with a color buffer; was render() awaited?");
  throwIfErrors(diagnostics);
  const createFailure = (message: string) =>
    new AssertionError({ message, operator: "assertImage", stackStartFn: assertImage });
  if (await origin?.isBlank()) throw createFailure("The frame is blank: no fragment passed every test.");

  const path = typeof expectedPng === "string" ? expectedPng : fileURLToPath(expectedPng.href);
  const mismatch = await findMismatch(frame, path, tolerance, maxPixels);
  await removeArtifacts(path);
  if (!mismatch) return;
  if (update) return writePng(path, frame);
  const images = Object.entries(mismatch.images);
  const writtenPaths = await Promise.all(images.map(([kind, image]) => writeArtifact(path, kind, image)));
  throw createFailure(
    `${mismatch.reason}\n\nWrote ${writtenPaths.join(", ")}. To accept the frame, run again with FRAGSCOPE_UPDATE=1.`,
  );
}
