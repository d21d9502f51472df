// Users' image tests are exact by default, so no pixel may change unless the changelog says so.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { computePixelHashes, PINNED_HASHES_PATH } from "../support/pixel-hashes.mjs";

test("color, depth and stencil of every lesson step and test scene match their pinned hashes", async () => {
  const expected = JSON.parse(readFileSync(PINNED_HASHES_PATH, "utf8"));
  const actual = await computePixelHashes();
  const differences = Object.keys({ ...expected, ...actual }).flatMap((name) => {
    if (!expected[name]) return `${name}: not pinned`;
    if (!actual[name]) return `${name}: pinned, but no longer exists`;
    const changed = Object.keys(actual[name]).filter((buffer) => actual[name][buffer] !== expected[name][buffer]);
    return changed.length > 0 ? `${name}: ${changed.join(", ")} changed` : [];
  });
  const advice = "If this is intended, run `npm run update-hashes` and describe the changed pixels in CHANGELOG.md.";
  assert.equal(differences.length, 0, [...differences, advice].join("\n"));
});
