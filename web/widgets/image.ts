// Copies the engine's RGBA8 images to a canvas.
import type { DisplayImage } from "../engine/protocol.ts";

/** Resizes `canvas` to the image and copies the pixels to it. */
export function paintImage(canvas: HTMLCanvasElement | OffscreenCanvas, { width, height, pixels }: DisplayImage): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D | null;
  context?.putImageData(new ImageData(pixels, width, height), 0, 0);
}
