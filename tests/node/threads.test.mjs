// Tests that worker threads render tiles, and that multithreaded rendering is deterministic.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workloads } from "../../bench/workloads.mjs";
import { openNodeSession } from "../support/node-session.mjs";

const BUFFERS = ["color", "depth", "stencil"];
const WORKLOAD_NAMES = ["ray marching", "particles", "shadow volumes", "shadow maps", "bloom", "5,000 draws"];

// Workers start lazily and asynchronously, and the scheduler may starve them for a frame. So a scene is rendered until
// they take part; this limit only ends the test if they never do.
const MAX_RENDER_COUNT = 200;

/** Renders the loaded scene, and returns its buffers and the number of tiles that worker threads rendered. */
async function renderFrame(session) {
  const frame = await session.request("render", { buffers: BUFFERS });
  return { ...frame, ...(await session.request("getRasterizerCounters")) };
}

test("worker threads render tiles, and the buffers are identical to those of one thread", async (t) => {
  const sessions = [1, 3].map((threadCount) => openNodeSession(threadCount));
  const [singleThreaded, multiThreaded] = sessions;
  t.after(() => Promise.all(sessions.map((session) => session.dispose())));

  for (const name of WORKLOAD_NAMES) {
    await Promise.all(sessions.map((session) => session.load(workloads[name].makeScene())));
    const expected = await renderFrame(singleThreaded);
    assert.equal(expected.workerTileCount, 0, name);

    for (let renderCount = 1; ; renderCount++) {
      const actual = await renderFrame(multiThreaded);
      for (const buffer of BUFFERS) {
        assert.ok(
          Buffer.from(actual[buffer].buffer).equals(Buffer.from(expected[buffer].buffer)),
          `${name}: ${buffer}`,
        );
      }
      if (actual.workerTileCount > 0) break;
      assert.ok(renderCount < MAX_RENDER_COUNT, `${name}: no worker thread rendered a tile in ${renderCount} frames`);
    }
  }
});
