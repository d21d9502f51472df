// Tests the npm tarball by installing it into an empty directory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decodePng } from "../../dist/node.js";
import { launchChromium } from "../support/browsers.mjs";
import { readFigurePixel } from "../support/figures.mjs";
import { createTempDirectory, getPixel, makeTwoQuadScene, runProgram } from "../support/fixtures.mjs";
import { projectRoot, startServer } from "../support/server.mjs";

const USER_FILES = {
  "package.json": { type: "module" },
  "quads.json": makeTwoQuadScene(),
  "index.html": `<script type="module" src="node_modules/fragscope/dist/fragscope.js"></script>
    <frag-scope src="quads.json"></frag-scope>`,
  "use.js": `import { createRenderer } from "fragscope";
    import { assertImage } from "fragscope/test";
    import "fragscope/element";
    const scene = await (await createRenderer()).load("quads.json");
    await assertImage(await scene.render(), "quads.png");`,
  "typed.ts": `import { createRenderer } from "fragscope";
    import { assertImage } from "fragscope/test";
    import "fragscope/element";
    const scene = await (await createRenderer({ threads: 1 })).load({ objects: [{ mesh: "cube" }] });
    const { depth } = await scene.render({ buffers: ["depth"] });
    depth satisfies Float32Array;
    // @ts-expect-error: only color is returned unless other buffers are requested
    (await scene.render()).depth;
    await assertImage(await scene.render(), "cube.png", { tolerance: 1 });
    document.querySelector("frag-scope")?.addEventListener("explain", ({ detail }) => detail.events[0]?.outcome);`,
};

test("the packed package works as a command, a library and an element", async (t) => {
  const cwd = createTempDirectory(t, USER_FILES);
  const runOrFail = async (program, ...args) => {
    const { status, stdout, stderr } = await runProgram(program, args, { cwd });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  };
  const tarball = (await runOrFail("npm", "pack", "--ignore-scripts", "--silent", projectRoot)).trim();
  await runOrFail("npm", "install", "--offline", "--ignore-scripts", "--no-audit", `./${tarball}`);

  await runOrFail(join(cwd, "node_modules/.bin/fragscope"), "render", "quads.json", "-o", "quads.png");
  assert.deepEqual(getPixel(decodePng(readFileSync(join(cwd, "quads.png"))), 16, 16), [255, 0, 0, 255]);
  await runOrFail(join(cwd, "node_modules/.bin/fragscope"), "render", "x-ray", "-o", "lesson.png", "--size", "32x18");
  await runOrFail(process.execPath, "use.js");
  await runOrFail(
    join(projectRoot, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  );
  const licenses = readFileSync(join(cwd, "node_modules/fragscope/dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["Emscripten", "glm", "imgui", "pngjs", "@codemirror/view"])
    assert.ok(licenses.includes(`${name}\n==`), name);

  const server = await startServer({ root: cwd });
  const browser = await launchChromium("none");
  t.after(() => browser.close().then(server.close));
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.$eval("frag-scope", (figure) => figure.ready);
  assert.deepEqual(await readFigurePixel(page, "frag-scope"), [255, 0, 0]);
});
