// `npm run update-hashes`: rewrites tests/pixel-hashes.json from the engine in dist/.
import { writeFileSync } from "node:fs";
import { run } from "./process.mjs";

// A computed specifier keeps the type checker out of the tests.
const { computePixelHashes, PINNED_HASHES_PATH } = await import(
  new URL("../tests/support/pixel-hashes.mjs", import.meta.url).href
);

writeFileSync(PINNED_HASHES_PATH, JSON.stringify(await computePixelHashes()).replace("{", "{\n"));
run("npx", ["biome", "format", "--write", PINNED_HASHES_PATH]);
