// Tests the command-line tool: output files, exit statuses and JSON output.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { decodePng, encodePng } from "../../dist/node.js";
import { createTempDirectory, getPixel, makeTwoQuadScene, makeUnlitShader, runCli } from "../support/fixtures.mjs";
import { distDirectory } from "../support/server.mjs";

function createWorkspace(t) {
  const cwd = createTempDirectory(t, {
    "scenes/quads.json": makeTwoQuadScene({ shader: "Flat.shader" }),
    "scenes/Flat.shader": makeUnlitShader({ body: "return _Color + float4(0, 0, _Time.y, 0);" }),
    "scenes/package.json": { name: "not a scene" },
    "Broken.shader": makeUnlitShader({ body: "return _Colour;" }),
  });
  return {
    cwd,
    run: (commandLine, options) => runCli(commandLine.split(" ").filter(Boolean), { cwd, ...options }),
    readImage: (path) => decodePng(readFileSync(join(cwd, path))),
  };
}

test("render writes the color image, another buffer or a frame sequence", async (t) => {
  const { cwd, run, readImage } = createWorkspace(t);
  assert.deepEqual(await run("render scenes/quads.json -o out/a.png --size 16x8 --time 1"), {
    status: 0,
    stdout: "",
    stderr: "",
  });
  assert.deepEqual([readImage("out/a.png").width, getPixel(readImage("out/a.png"), 8, 4)], [16, [255, 0, 255, 255]]);
  await run("render scenes/quads.json -o out/depth.png --buffer depth");
  assert.ok(getPixel(readImage("out/depth.png"), 16, 16)[0] > getPixel(readImage("out/depth.png"), 1, 1)[0]);
  await run("render scenes/quads.json -o out/clip.png --frames 2 --fps 5");
  assert.deepEqual(
    ["0001", "0002"].map((frame) => getPixel(readImage(`out/clip-${frame}.png`), 16, 16)[2]),
    [0, 51],
  );
  assert.deepEqual(readdirSync(join(cwd, "out")), ["a.png", "clip-0001.png", "clip-0002.png", "depth.png"]);
});

test("render accepts directories, and continues after an invalid input without overwriting its output", async (t) => {
  const { cwd, run } = createWorkspace(t);
  writeFileSync(join(cwd, "scenes/Broken.png"), "earlier");
  const { status, stdout, stderr } = await run("render Broken.shader scenes -o scenes --size 16x16 --json");
  assert.deepEqual([status, stderr], [1, ""]);
  assert.deepEqual(
    JSON.parse(stdout).map(({ file, ok, outputs }) => [file, ok, outputs]),
    [
      ["Broken.shader", false, []],
      ["scenes/Flat.shader", true, ["scenes/Flat.png"]],
      ["scenes/quads.json", true, ["scenes/quads.png"]],
    ],
  );
  assert.equal(readFileSync(join(cwd, "scenes/Broken.png"), "utf8"), "earlier");
});

test("an invalid shader prints its diagnostics and exits with status 1", async (t) => {
  const { cwd, run } = createWorkspace(t);
  const diagnosticPattern = /^Broken\.shader:12:\d+: error: .*_Colour/;
  const [checkResult, renderResult] = [await run("check Broken.shader"), await run("render Broken.shader -o a.png")];
  assert.deepEqual([checkResult.status, renderResult.status, existsSync(join(cwd, "a.png"))], [1, 1, false]);
  assert.match(checkResult.stdout, diagnosticPattern);
  assert.match(renderResult.stderr, diagnosticPattern);
  const { status, stdout } = await run("check scenes Broken.shader Absent.shader --json");
  assert.equal(status, 1);
  assert.deepEqual(
    JSON.parse(stdout).map(({ file, ok, diagnostics }) => [file, ok, diagnostics.length]),
    [
      ["scenes/Flat.shader", true, 0],
      ["scenes/quads.json", true, 0],
      ["Broken.shader", false, 1],
      ["Absent.shader", false, 1],
    ],
  );
});

test("check compiles keyword variants that the frame does not use", async (t) => {
  const includes = "#pragma shader_feature _FANCY\n#ifdef _FANCY\n#error not finished\n#endif";
  const cwd = createTempDirectory(t, { "A.shader": makeUnlitShader({ includes }) });
  assert.match((await runCli(["check", "A.shader"], { cwd })).stdout, /error: .*not finished/);
});

test("explain prints the pixel history", async (t) => {
  const { run } = createWorkspace(t);
  assert.match((await run("explain scenes/quads.json 12 13")).stdout, /near.*far.*RGBA 255 0 0 255/s);
  const { events, color } = JSON.parse((await run("explain scenes/quads.json 12 13 --time 1 --json")).stdout);
  assert.deepEqual(
    [events.map(({ outcome }) => outcome), color],
    [
      ["passed", "depth-failed"],
      [255, 0, 255, 255],
    ],
  );
});

test("invalid usage exits with status 2 and identifies the argument", async (t) => {
  const { run } = createWorkspace(t);
  const cases = {
    "": /command is required/,
    paint: /unknown command "paint"/,
    "render scenes/quads.json": /-o/,
    "render scenes/quads.json -o a.png --size 16": /--size/,
    "render scenes/quads.json -o a.png --buffer normal": /--buffer/,
    "render scenes -o a.png": /must be a directory/,
    "check --fast Broken.shader": /--fast/,
    "explain scenes/quads.json 1": /INPUT X Y/,
    "explain scenes/quads.json 32 0": /outside/,
  };
  for (const [commandLine, message] of Object.entries(cases)) {
    const { status, stdout, stderr } = await run(commandLine);
    assert.deepEqual([status, stdout], [2, ""], commandLine);
    assert.match(stderr, message);
  }
  assert.match((await run("render --help")).stdout, /Examples:\n {2}fragscope render /);
});

test("lessons lists scene paths that render from any working directory", async (t) => {
  const { run, readImage } = createWorkspace(t);
  const [{ id, title, scene }] = JSON.parse((await run("lessons --json")).stdout);
  assert.equal(typeof title, "string");
  await run(`render ${scene} -o by-path.png --size 32x18`);
  await run(`render ${id} -o by-id.png --size 32x18`);
  assert.deepEqual(readImage("by-path.png"), readImage("by-id.png"));
});

test("every shader lesson renders a non-blank image by its id", async (t) => {
  const { run, readImage } = createWorkspace(t);
  const ids = JSON.parse((await run("lessons --json")).stdout).flatMap(({ id, scene }) => (scene ? id : []));
  const { status, stdout } = await run(`render ${ids.join(" ")} -o all/ --size 64x36 --json`);
  assert.deepEqual([status, JSON.parse(stdout).flatMap(({ diagnostics }) => diagnostics)], [0, []]);
  const isBlank = ({ color }) => color.every((byte, index) => byte === color[index % 4]);
  assert.deepEqual(
    ids.filter((id) => isBlank(readImage(`all/${id}.png`))),
    [],
  );
});

test("compare runs in a browser, and fails if none is installed", async (t) => {
  const { run } = createWorkspace(t);
  const { status, stdout } = await run("compare scenes/quads.json --driver swiftshader --json");
  const { driver, pixels, unexplained, differing, causes } = JSON.parse(stdout);
  assert.deepEqual([status, pixels, unexplained], [0, 1024, 0]);
  assert.equal(
    Object.values(causes).reduce((sum, count) => sum + count, 0),
    differing,
  );
  assert.match(driver, /SwiftShader/);
  const withoutBrowser = await run("compare scenes/quads.json", { env: { PATH: "" } });
  assert.equal(withoutBrowser.status, 1);
  assert.match(withoutBrowser.stderr, /no browser/);
});

test("serve rejects paths outside its directory, and sends file change events", async (t) => {
  const { cwd } = createWorkspace(t);
  writeFileSync(join(cwd, "scenes/.env"), "private");
  symlinkSync(join(cwd, "Broken.shader"), join(cwd, "scenes/Link.shader"));
  const server = spawn(process.execPath, [join(distDirectory, "cli.js"), "serve", "scenes", "--port", "0"], { cwd });
  t.after(() => server.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
  // Uses http.get, because fetch would normalize these paths before sending them.
  const sendRequest = async (path, headers) => (await once(get(url, { path, headers, agent: false }), "response"))[0];
  const getStatusCode = async (path, headers) => (await sendRequest(path, headers)).resume().statusCode;

  assert.deepEqual(await (await fetch(`${url}served.json`)).json(), { entry: "files/quads.json" });
  assert.deepEqual([await getStatusCode("/"), await getStatusCode("/files/Flat.shader")], [200, 200]);
  const outsidePaths = ["/files/../Broken.shader", "/files/..%2fBroken.shader", "/files/Link.shader", "/files/.env"];
  for (const path of [...outsidePaths, `/files/${cwd}/Broken.shader`, "/..%2fpackage.json", "/files/%"]) {
    assert.equal(await getStatusCode(path), 404, path);
  }
  assert.equal(await getStatusCode("/files/Flat.shader", { host: "other.example" }), 403);

  const changes = await sendRequest("/changes");
  // Editors save by renaming a new file over the old one.
  writeFileSync(join(cwd, "scenes/draft"), makeUnlitShader());
  renameSync(join(cwd, "scenes/draft"), join(cwd, "scenes/Flat.shader"));
  assert.equal(String(await once(changes, "data")), "data: files/Flat.shader\n\n");
  changes.destroy();
});

test("serve reports changes after a directory is recreated", { timeout: 60_000 }, async (t) => {
  const { cwd } = createWorkspace(t);
  const server = spawn(process.execPath, [join(distDirectory, "cli.js"), "serve", "scenes", "--port", "0"], { cwd });
  t.after(() => server.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
  await (await fetch(`${url}files/Flat.shader`)).text();
  const [changes] = await once(get(`${url}changes`, { agent: false }), "response");
  t.after(() => changes.destroy());
  const readChange = async () => String(await once(changes, "data"));
  rmSync(join(cwd, "scenes"), { recursive: true });
  assert.equal(await readChange(), "data: files/Flat.shader\n\n");
  mkdirSync(join(cwd, "scenes"));
  writeFileSync(join(cwd, "scenes/Flat.shader"), "recreated");
  assert.equal(await readChange(), "data: files/Flat.shader\n\n");
  assert.equal(await (await fetch(`${url}files/Flat.shader`)).text(), "recreated");
});

test("render refuses an output that any input reads, before it writes anything", async (t) => {
  const texture = encodePng({ width: 1, height: 1, color: new Uint8Array([1, 2, 3, 255]) });
  const makeScene = (file) => ({
    size: [4, 4],
    objects: [{ mesh: "quad", material: { shader: "Unlit/Texture", properties: { _MainTex: file } } }],
  });
  const cwd = createTempDirectory(t, {
    "a.json": makeScene("sample:white"),
    "wall.json": makeScene("sample:white"),
    "z.json": makeScene("WALL.png"),
    "wall.png": texture,
    "other/clip.json": makeScene("../clip-0002.png"),
    "other/broken.json": '{ "objects": [ oops "../wall.png"',
    "clip-0002.png": texture,
  });
  symlinkSync("wall.png", join(cwd, "link.png"));
  const fileNames = readdirSync(cwd);
  const commandLines = [
    ". -o .",
    "z.json -o other/../wall.png",
    "z.json -o link.png",
    "other/clip.json -o clip.png --frames 2",
    "wall.json other/broken.json -o .",
  ];
  for (const commandLine of commandLines) {
    const { status, stderr } = await runCli(["render", ...commandLine.split(" "), "--threads", "1"], { cwd });
    assert.deepEqual(
      [status, readdirSync(cwd), readFileSync(join(cwd, "wall.png"))],
      [2, fileNames, texture],
      commandLine,
    );
    assert.match(stderr, /refusing to overwrite .*\.png, which the input .*\.json reads/);
  }
  assert.equal((await runCli(["render", "a.json", "wall.json", "-o", ".", "--threads", "1"], { cwd })).status, 0);
});

test("render writes the frame's alpha only for a transparent background or with --alpha", async (t) => {
  const opaque = makeTwoQuadScene({ source: makeUnlitShader({ body: "return float4(_Color.rgb, 0.2);" }) });
  const transparent = { ...opaque, camera: { ...opaque.camera, background: [0, 0, 0, 0] } };
  const cwd = createTempDirectory(t, { "opaque.json": opaque, "transparent.json": transparent });
  const cases = [
    [[], 255, 51],
    [["--alpha"], 51, 51],
    [["--opaque"], 255, 255],
  ];
  for (const [options, ...alphas] of cases) {
    await runCli(["render", ".", "-o", ".", "--threads", "1", ...options], { cwd });
    const pixels = ["opaque.png", "transparent.png"].map((name) =>
      getPixel(decodePng(readFileSync(join(cwd, name))), 16, 16),
    );
    assert.deepEqual(
      pixels,
      alphas.map((alpha) => [255, 0, 0, alpha]),
    );
  }
});
