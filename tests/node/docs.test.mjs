// Tests that the manual's links resolve, and that its examples run unmodified on the files in examples/.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, runCli, runProgram } from "../support/fixtures.mjs";
import { projectRoot } from "../support/server.mjs";

const PAGES = ["README.md", ...readdirSync(join(projectRoot, "docs")).map((file) => `docs/${file}`)].filter((page) =>
  page.endsWith(".md"),
);
const CODE_FENCE_PATTERN = /^```(\w*)\n(.*?)^```$/gms;

const readPage = (page) => readFileSync(join(projectRoot, page), "utf8");
const readProse = (page) => readPage(page).replace(CODE_FENCE_PATTERN, "");
const findCodeBlocks = (language) =>
  PAGES.flatMap((page) =>
    [...readPage(page).matchAll(CODE_FENCE_PATTERN)].flatMap(([, blockLanguage, text]) =>
      blockLanguage === language ? text : [],
    ),
  );
/** Returns the heading anchors that GitHub generates for `page`. */
const listAnchors = (page) =>
  [...readProse(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function createExampleProject(t) {
  const directory = createTempDirectory(t);
  for (const file of ["cubes.json", "Glass.shader"]) cpSync(join(projectRoot, "examples", file), join(directory, file));
  mkdirSync(join(directory, "node_modules"));
  symlinkSync(projectRoot, join(directory, "node_modules/fragscope"));
  return directory;
}

test("every relative link resolves to a file, and to a heading if it has a fragment", () => {
  const links = PAGES.flatMap((page) =>
    [...readProse(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const isResolvable = ({ target, anchor }) =>
    existsSync(join(projectRoot, target)) && (!anchor || listAnchors(target).includes(anchor));
  assert.ok(links.length > 30);
  assert.deepEqual(
    links.filter((link) => !isResolvable(link)),
    [],
  );
});

test("the JavaScript examples exit with status 0", async (t) => {
  const cwd = createExampleProject(t);
  const programs = findCodeBlocks("js").filter((text) => text.includes('from "fragscope"'));
  assert.ok(programs.length > 3);
  for (const program of programs) {
    writeFileSync(join(cwd, "example.mjs"), program);
    // Unsetting NODE_TEST_CONTEXT stops an example that uses node:test from reporting to this test runner.
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
    const { status, stdout, stderr } = await runProgram(process.execPath, ["example.mjs"], { cwd, env });
    assert.equal(status, 0, program + stdout + stderr);
  }
});

test("the shell examples that need no browser succeed, and the example scenes render without warnings", async (t) => {
  const cwd = createExampleProject(t);
  const scenes = findCodeBlocks("json").filter((text) => text.includes('"objects"'));
  for (const [index, text] of scenes.entries()) writeFileSync(join(cwd, `scene-${index}.json`), text);
  const commandLines = new Set(
    findCodeBlocks("sh")
      .join("")
      .match(/(?<=^fragscope )(?!serve|compare)[^#\n]*/gm),
  );
  assert.ok(scenes.length > 1 && commandLines.size > 3);
  for (const commandLine of [...commandLines, "render . -o images/ --size 64x36"]) {
    const { status, stderr } = await runCli(commandLine.trim().split(" "), { cwd });
    assert.deepEqual([status, /warning/.test(stderr)], [0, false], `${commandLine}: ${stderr}`);
  }
});
