// Tests that the engine can address the memory that the scene limits allow. Growing it commits no pages.
import assert from "node:assert/strict";
import { test } from "node:test";
import createEngineModule from "../../dist/engine-full.js";

const PAGE_BYTES = 1 << 16;
/** 1 GB of textures, and twice that for the rasterizer's sampling layout. */
const REQUIRED_BYTES = 3 * 2 ** 30;

test("the engine's memory can grow to hold a scene at the texture limit", async () => {
  const { wasmMemory } = await createEngineModule();
  wasmMemory.grow(REQUIRED_BYTES / PAGE_BYTES);
  assert.ok(wasmMemory.buffer.byteLength > REQUIRED_BYTES);
});
