// Limits the canvas memory of offscreen figures. A browser keeps about three copies of every canvas.
import type { DisplayImage } from "../engine/protocol.ts";
import { paintImage } from "../widgets/image.ts";
import type { Shell } from "./shell.ts";

/** The total pixel count that offscreen figures may keep at full resolution. */
const MAX_OFFSCREEN_PIXELS = 1_100_000;
/** Per-axis reduction of a thumbnail, which is a placeholder until the figure is redrawn. */
const DOWNSCALE_FACTOR = 4;

/** Offscreen figures, oldest first, each with the callback for when it is downscaled. */
const offscreenFigures = new Map<Shell, () => void>();

const countPixels = ({ panes }: Shell) => panes.reduce((sum, { canvas }) => sum + canvas.width * canvas.height, 0);

/** The last image painted on each canvas. Going offscreen replaces it with its thumbnail. */
const retainedImages = new WeakMap<HTMLCanvasElement, { image: DisplayImage; isThumbnail: boolean }>();

/** A buffer transferred to a closed port is freed immediately; garbage collection would let dozens accumulate. */
const discardChannel = new MessageChannel();
discardChannel.port2.close();

/** Stores `image` for `canvas`, and frees the pixels of the image that it replaces. */
function retainImage(canvas: HTMLCanvasElement, image: DisplayImage, isThumbnail: boolean): void {
  const previous = retainedImages.get(canvas);
  if (previous) discardChannel.port1.postMessage(null, [previous.image.pixels.buffer]);
  retainedImages.set(canvas, { image, isThumbnail });
}

/**
 * Paints `image` on `canvas` and takes ownership of its pixels. They are the source of the thumbnail, because scaling
 * the canvas itself would cost more GPU memory than it frees.
 */
export function paintAndRetain(canvas: HTMLCanvasElement, image: DisplayImage): void {
  paintImage(canvas, image);
  retainImage(canvas, image, false);
}

/** Returns `image` reduced by `DOWNSCALE_FACTOR` with point sampling. */
function makeThumbnail(image: DisplayImage): DisplayImage {
  const [width, height] = [Math.ceil(image.width / DOWNSCALE_FACTOR), Math.ceil(image.height / DOWNSCALE_FACTOR)];
  const [source, target] = [new Uint32Array(image.pixels.buffer), new Uint32Array(width * height)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) target[y * width + x] = source[DOWNSCALE_FACTOR * (y * image.width + x)] as number;
  }
  return { width, height, pixels: new Uint8ClampedArray(target.buffer) };
}

/** Replaces the retained image of `canvas` with its thumbnail. The canvas itself is unchanged. */
function retainThumbnail(canvas: HTMLCanvasElement): void {
  const retained = retainedImages.get(canvas);
  if (retained && !retained.isThumbnail) retainImage(canvas, makeThumbnail(retained.image), true);
}

function paintThumbnail(canvas: HTMLCanvasElement): void {
  const retained = retainedImages.get(canvas);
  if (retained && canvas.width > 0) paintImage(canvas, retained.image);
}

/** Registers an offscreen figure, and downscales the oldest ones while the total exceeds `MAX_OFFSCREEN_PIXELS`. */
export function markOffscreen(shell: Shell, onDownscaled: () => void): void {
  for (const { canvas } of shell.panes) retainThumbnail(canvas);
  offscreenFigures.set(shell, onDownscaled);
  let pixelCount = [...offscreenFigures.keys()].reduce((sum, entry) => sum + countPixels(entry), 0);
  for (const [offscreenShell, callback] of offscreenFigures) {
    const isRemoved = !offscreenShell.root.isConnected;
    if (pixelCount <= MAX_OFFSCREEN_PIXELS && !isRemoved) continue;
    pixelCount -= countPixels(offscreenShell);
    offscreenFigures.delete(offscreenShell);
    if (isRemoved) continue;
    for (const { canvas } of offscreenShell.panes) paintThumbnail(canvas);
    callback();
  }
}

/** Unregisters a figure, so that it is not downscaled. */
export function markOnscreen(shell: Shell): void {
  offscreenFigures.delete(shell);
}
