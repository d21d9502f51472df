// One viewport pane: draws an image at the shared zoom, the selected pixel, and per-pixel values at high zoom.
import { signal } from "@preact/signals-core";
import type { DisplayImage, RenderResult, ViewName } from "../engine/protocol.ts";
import { createElement } from "../widgets/dom.ts";
import { paintImage } from "../widgets/image.ts";
import { createEffect, onCleanup } from "./ui.ts";
import { type Pixel, selectedPixel, zoom } from "./view-state.ts";

export interface Layer {
  image: DisplayImage;
  /** Returns the text lines to draw in a magnified pixel. */
  getValues?: (x: number, y: number) => string[];
  /** The fraction of the pane's width, from the left, in which this layer is not drawn. */
  clipLeft?: number;
}

/** Zoom thresholds for the pixel grid and the value labels, in CSS pixels per image pixel. */
const MIN_GRID_CELL_PX = 10;
const MIN_VALUES_CELL_PX = 48;

/** Returns a function that formats the values of `buffer` at a pixel of `result`. */
export function createValueFormatter(result: RenderResult, buffer: ViewName): NonNullable<Layer["getValues"]> {
  return (x, y) => {
    const index = y * result.width + x;
    const color = [...(result.color?.subarray(4 * index, 4 * index + 4) ?? [])].map(
      (byte, channel) => `${"RGBA"[channel]} ${byte}`,
    );
    if (buffer === "depth") return result.depth ? [result.depth[index]?.toFixed(5) ?? ""] : [];
    if (buffer === "stencil") return result.stencil ? [String(result.stencil[index])] : [];
    return { color, alpha: color.slice(3), overdraw: [] }[buffer];
  };
}

/** Returns the visible region in normalized image coordinates, with the origin at the top left. */
export function getVisibleRegion(): { left: number; top: number; size: number } {
  const { scale, center } = zoom.value;
  const size = 1 / scale;
  const clampOrigin = (coordinate: number) => Math.max(0, Math.min(1 - size, coordinate - size / 2));
  return { left: clampOrigin(center[0]), top: clampOrigin(center[1]), size };
}

/** Returns the pointer position in normalized image coordinates. */
export function getPointerUv(pane: Element, { clientX, clientY }: MouseEvent): Pixel {
  const bounds = pane.getBoundingClientRect();
  const { left, top, size } = getVisibleRegion();
  return [
    left + (size * (clientX - bounds.left)) / bounds.width,
    top + (size * (clientY - bounds.top)) / bounds.height,
  ];
}

/** Maps image pixels to canvas pixels: `x * cellSize + offsetX`. */
interface PixelMapping {
  cellSize: number;
  offsetX: number;
  offsetY: number;
}

function drawPixelGrid(
  context: CanvasRenderingContext2D,
  { image, getValues }: Layer,
  { cellSize, offsetX, offsetY }: PixelMapping,
) {
  const { width, height } = context.canvas;
  const [firstX, firstY] = [Math.floor(-offsetX / cellSize), Math.floor(-offsetY / cellSize)];
  context.fillStyle = "#8884";
  for (let x = firstX; x * cellSize + offsetX < width; x++)
    context.fillRect(Math.round(x * cellSize + offsetX), 0, 1, height);
  for (let y = firstY; y * cellSize + offsetY < height; y++)
    context.fillRect(0, Math.round(y * cellSize + offsetY), width, 1);
  if (!getValues || cellSize < MIN_VALUES_CELL_PX * devicePixelRatio) return;
  const fontSize = Math.min(cellSize / 5, 14 * devicePixelRatio);
  context.font = `${fontSize}px ui-monospace, monospace`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (let y = firstY; y < image.height && y * cellSize + offsetY < height; y++) {
    for (let x = firstX; x < image.width && x * cellSize + offsetX < width; x++) {
      const [red = 0, green = 0, blue = 0] = image.pixels.subarray(4 * (y * image.width + x));
      context.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue > 130 ? "#000" : "#fff";
      const lines = getValues(x, y);
      for (const [index, line] of lines.entries()) {
        const lineOffset = (index - (lines.length - 1) / 2) * fontSize * 1.1;
        context.fillText(line, (x + 0.5) * cellSize + offsetX, (y + 0.5) * cellSize + offsetY + lineOffset);
      }
    }
  }
}

function drawMarker(
  context: CanvasRenderingContext2D,
  [x, y]: Pixel,
  { cellSize, offsetX, offsetY }: PixelMapping,
): void {
  const size = Math.max(cellSize, 13 * devicePixelRatio);
  context.beginPath();
  const cornerRadius = cellSize < size ? size / 2 : 0;
  context.roundRect(
    (x + 0.5) * cellSize + offsetX - size / 2,
    (y + 0.5) * cellSize + offsetY - size / 2,
    size,
    size,
    cornerRadius,
  );
  for (const [color, thickness] of [["#0009", 4] as const, ["#fff", 2] as const]) {
    context.strokeStyle = color;
    context.lineWidth = thickness * devicePixelRatio;
    context.stroke();
  }
}

/** Creates a canvas that redraws when `getLayers` changes. It keeps its last image while there are no layers. */
export function createPaneCanvas(getLayers: () => Layer[]): HTMLCanvasElement {
  const canvas = createElement("canvas");
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const canvasSize = signal<[number, number] | undefined>(undefined);
  const resizeObserver = new ResizeObserver(() => {
    canvasSize.value = [
      Math.round(canvas.clientWidth * devicePixelRatio),
      Math.round(canvas.clientHeight * devicePixelRatio),
    ];
  });
  resizeObserver.observe(canvas);
  onCleanup(() => resizeObserver.disconnect());

  const sources: { canvas: OffscreenCanvas; image?: DisplayImage }[] = [];
  const getSourceCanvas = (image: DisplayImage, index: number) => {
    const source = sources[index] ?? { canvas: new OffscreenCanvas(1, 1) };
    if (source.image !== image) paintImage(source.canvas, image);
    sources[index] = { ...source, image };
    return source.canvas;
  };

  createEffect(() => {
    const [layers, [width = 0, height = 0] = []] = [getLayers(), canvasSize.value];
    const { left, top, size } = getVisibleRegion();
    const baseImage = layers[0]?.image;
    if (!baseImage || width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const mapping = {
      cellSize: width / (size * baseImage.width),
      offsetX: (-left * width) / size,
      offsetY: (-top * height) / size,
    };
    for (const [index, layer] of layers.entries()) {
      context.save();
      context.beginPath();
      context.rect(Math.round((layer.clipLeft ?? 0) * width), 0, width, height);
      context.clip();
      context.imageSmoothingEnabled = size === 1 && mapping.cellSize < 3 * devicePixelRatio;
      context.imageSmoothingQuality = mapping.cellSize < 0.6 ? "medium" : "low";
      context.drawImage(
        getSourceCanvas(layer.image, index),
        mapping.offsetX,
        mapping.offsetY,
        width / size,
        height / size,
      );
      if (mapping.cellSize >= MIN_GRID_CELL_PX * devicePixelRatio) drawPixelGrid(context, layer, mapping);
      context.restore();
    }
    if (selectedPixel.value) drawMarker(context, selectedPixel.value, mapping);
  });
  return canvas;
}
