// The images that a failed `assertImage` writes. Each carries a signature, so that no other file is replaced or removed.
import { createHash } from "node:crypto";
import { lstat, readFile, rm } from "node:fs/promises";
import { basename } from "node:path";
import { writeFileAtomic } from "./file-system.ts";
import { encodePng, type RgbaImage } from "./png.ts";

const ARTIFACT_KINDS = ["actual", "expected", "diff"];

/** The length of a PNG's magic number and IHDR chunk, after which the signature chunk is inserted. */
const HEADER_BYTES = 33;

/** The CRC-32 of the PNG specification. `zlib.crc32` is absent before Node 20.15. */
function computeCrc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Returns a tEXt chunk with a hash of the file's name and contents, which renaming or editing the file invalidates. */
function createSignatureChunk(path: string, unsignedPng: Uint8Array): Buffer {
  const hash = createHash("sha256").update(basename(path)).update(unsignedPng).digest("hex");
  const typeAndData = Buffer.from(`tEXtFragscope artifact\0${hash}`, "latin1");
  const chunk = Buffer.concat([Buffer.alloc(4), typeAndData, Buffer.alloc(4)]);
  chunk.writeUInt32BE(typeAndData.length - 4);
  chunk.writeUInt32BE(computeCrc32(typeAndData), chunk.length - 4);
  return chunk;
}

async function isArtifact(path: string): Promise<boolean> {
  const bytes = await readFile(path).catch(() => Buffer.alloc(0));
  const signatureEnd = HEADER_BYTES + createSignatureChunk(path, new Uint8Array()).length;
  const unsignedPng = Buffer.concat([bytes.subarray(0, HEADER_BYTES), bytes.subarray(signatureEnd)]);
  return createSignatureChunk(path, unsignedPng).equals(bytes.subarray(HEADER_BYTES, signatureEnd));
}

/** Returns the first of NAME.KIND.png, NAME.KIND-2.png and so on that is absent or is an artifact. */
async function findArtifactPath(expectedPath: string, kind: string): Promise<string> {
  for (let number = 1; ; number++) {
    const path = `${expectedPath.replace(/\.png$/i, "")}.${kind}${number > 1 ? `-${number}` : ""}.png`;
    const stats = await lstat(path).catch(() => undefined);
    if (!stats || (stats.isFile() && (await isArtifact(path)))) return path;
  }
}

/** Removes the artifacts of the expected image at `expectedPath`. */
export async function removeArtifacts(expectedPath: string): Promise<void> {
  for (const kind of ARTIFACT_KINDS) await rm(await findArtifactPath(expectedPath, kind), { force: true });
}

/** Writes `image` as the artifact `kind` of the expected image at `expectedPath`, and resolves with its path. */
export async function writeArtifact(expectedPath: string, kind: string, image: RgbaImage): Promise<string> {
  const path = await findArtifactPath(expectedPath, kind);
  const png = encodePng(image);
  const chunks = [png.subarray(0, HEADER_BYTES), createSignatureChunk(path, png), png.subarray(HEADER_BYTES)];
  await writeFileAtomic(path, Buffer.concat(chunks));
  return path;
}
