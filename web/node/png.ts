// PNG encoding and decoding of RGBA images.
import { PNG } from "pngjs";
import { writeFileAtomic } from "./file-system.ts";

/** RGBA8 pixels in top-down row order. A Frame satisfies this type. */
export interface RgbaImage {
  width: number;
  height: number;
  color: Uint8Array | Uint8ClampedArray;
}

const toBuffer = (bytes: ArrayBufferView) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Encodes an image losslessly, including alpha. Throws unless `color` has width * height * 4 bytes. */
export function encodePng({ width, height, color }: RgbaImage): Uint8Array {
  if (color?.length !== width * height * 4) {
    throw new TypeError(`a ${width}x${height} image needs ${width * height * 4} bytes in color, got ${color?.length}`);
  }
  // The library's default, trying all five filters on every row, takes longer than rendering.
  const UP_FILTER = 2;
  const options = { filterType: UP_FILTER, deflateLevel: 6, deflateStrategy: 0 };
  return PNG.sync.write({ width, height, data: toBuffer(color) } as PNG, options);
}

/** Decodes a PNG to RGBA8. Throws if `bytes` is not a valid PNG. */
export function decodePng(bytes: Uint8Array): RgbaImage {
  const { width, height, data } = PNG.sync.read(toBuffer(bytes));
  return { width, height, color: data };
}

/** Writes `image` to `path` atomically, creating the directory if needed. */
export async function writePng(path: string, image: RgbaImage): Promise<void> {
  await writeFileAtomic(path, encodePng(image));
}
