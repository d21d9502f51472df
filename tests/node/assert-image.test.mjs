// Tests assertImage, exported by fragscope/test.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createRenderer, decodePng } from "../../dist/node.js";
import { assertImage } from "../../dist/test.js";
import { createTempDirectory, getPixel, makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

test("a missing reference image fails until update mode writes it", async (t) => {
  const directory = createTempDirectory(t);
  const frame = await (await renderer.load(makeTwoQuadScene())).render();
  await assert.rejects(assertImage(frame, join(directory, "quads.png")), /does not exist/);
  assert.deepEqual(readdirSync(directory), ["quads.actual.png"]);
  await assertImage(frame, join(directory, "quads.png"), { update: true });
  await assertImage(frame, join(directory, "quads.png"));
  assert.deepEqual(readdirSync(directory), ["quads.png"]);
});

test("a mismatch writes the actual, expected and diff images, and reports the worst pixel's history", async (t) => {
  const directory = createTempDirectory(t);
  const expected = join(directory, "quads.png");
  const scene = await renderer.load(makeTwoQuadScene());
  await assertImage(await scene.render(), expected, { update: true });
  await scene.set({ "near._Color": [253 / 255, 0, 0, 1] });
  const frame = await scene.render();
  await assert.rejects(assertImage(await scene.render({ size: [8, 8] }), expected), /8x8.*32x32/);
  await scene.dispose();

  await assertImage(frame, expected, { tolerance: 2 });
  await assertImage(frame, expected, { maxPixels: 256 });
  const error = await assertImage(frame, expected, { tolerance: 1, maxPixels: 255 }).then(
    assert.fail,
    (error) => error,
  );
  assert.match(error.message, /^256 of 1024 pixels differ/);
  assert.match(error.message, /\(8, 8\): RGBA 253 0 0 255, expected 255 0 0 255/);
  assert.match(error.message, /1\. .*near.*2\. .*far/s);
  const readImage = (kind) => decodePng(readFileSync(join(directory, `quads.${kind}.png`)));
  assert.deepEqual(
    ["actual", "expected", "diff"].map((kind) => getPixel(readImage(kind), 16, 16)[0]),
    [253, 255, 255],
  );
  assert.deepEqual([getPixel(readImage("diff"), 16, 16)[1], getPixel(readImage("diff"), 0, 0)[1]], [0, 254]);
});

test("a frame with no written fragment fails, even in update mode", async (t) => {
  const directory = createTempDirectory(t);
  for (const json of [makeTwoQuadScene({ source: makeUnlitShader({ state: "ZTest Never" }) }), { objects: [] }]) {
    const frame = await (await renderer.load(json)).render();
    await assert.rejects(assertImage(frame, join(directory, "blank.png"), { update: true }), /frame is blank/);
  }
  assert.deepEqual(readdirSync(directory), []);
});

test("files that assertImage did not write are neither removed nor replaced", async (t) => {
  const directory = createTempDirectory(t, { "rock.diff.png": "a diffuse map" });
  const expected = join(directory, "rock.png");
  const scene = await renderer.load(makeTwoQuadScene());
  const frame = await scene.render();
  await assertImage(frame, expected, { update: true });
  await scene.set({ "near._Color": "#00f" });
  await assert.rejects(assertImage(await scene.render(), expected), /rock\.diff-2\.png/);
  // A renamed artifact belongs to the user.
  renameSync(join(directory, "rock.actual.png"), join(directory, "rock.expected.png"));
  await assertImage(frame, expected);
  assert.deepEqual(readdirSync(directory), ["rock.diff.png", "rock.expected.png", "rock.png"]);
  assert.equal(readFileSync(join(directory, "rock.diff.png"), "utf8"), "a diffuse map");
  await assert.rejects(assertImage(frame, expected, { threshold: 1 }), /"threshold" of assertImage/);
});
