// Tests tools/dump-kernels.mjs, which prints the generated kernels as WebAssembly text.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, makeTwoQuadScene, makeUnlitShader, runProgram } from "../support/fixtures.mjs";
import { projectRoot } from "../support/server.mjs";

/** Runs the tool in a directory that contains `files`. */
const dumpKernels = (t, files, ...args) =>
  runProgram(process.execPath, [join(projectRoot, "tools/dump-kernels.mjs"), ...args], {
    cwd: createTempDirectory(t, files),
  });

const makeSceneFiles = (shaderOptions) => ({
  "scene.json": makeTwoQuadScene({ source: makeUnlitShader(shaderOptions) }),
});

test("each kernel of a scene is printed as a module with named functions and parameters", async (t) => {
  const { status, stdout, stderr } = await dumpKernels(t, makeSceneFiles({ state: "Blend One One" }), "scene.json");
  assert.equal(status, 0, stderr);
  for (const [name, parameter] of [
    ["Test/Flat.pass0.vertex", "firstVertex"],
    ["coverage.zTestLEqual.zWrite", "interpolants"],
    ["Test/Flat.pass0.fragment.blend.fission", "firstQuad"],
  ]) {
    const module = stdout.split(/^;; /m).find((text) => text.startsWith(`${name}\n(module`)) ?? "";
    const findFunction = (suffix) => module.split("\n").find((line) => line.includes(`(func $${name}.${suffix} `));
    assert.match(findFunction("run") ?? "", new RegExp(`\\(param \\$${parameter} i32\\)`), name);
    assert.match(findFunction("prepare") ?? "", /\(param \$drawInputs i32\)/, name);
  }
});

test("the text holds the shader's instructions, and --only selects kernels by name", async (t) => {
  const dumpFragmentKernels = async (body) =>
    (await dumpKernels(t, makeSceneFiles({ body }), "scene.json", "--only", "Flat.pass0.fragment")).stdout;
  const withSqrt = await dumpFragmentKernels("return sqrt(position.x);");
  assert.match(withSqrt, /f32x4\.sqrt/);
  assert.doesNotMatch(withSqrt, /vertex|coverage/);
  assert.doesNotMatch(await dumpFragmentKernels("return position.x;"), /f32x4\.sqrt/);
});

test("--list prints the names for a standalone shader, and --reference those of the reference path", async (t) => {
  const files = { "Flat.shader": makeUnlitShader() };
  const listFragmentKernels = async (...args) =>
    (await dumpKernels(t, files, "Flat.shader", "--list", "--only", "Flat.pass0.fragment", ...args)).stdout;
  assert.match(await listFragmentKernels(), /^Test\/Flat\.pass0\.fragment\.fission$/m);
  assert.equal(await listFragmentKernels("--reference"), "Test/Flat.pass0.fragment.zTestLEqual.zWrite\n");
});

test("invalid input exits with status 1 and names the cause", async (t) => {
  const files = { ...makeSceneFiles(), "Broken.shader": makeUnlitShader({ body: "return undeclared;" }) };
  for (const [args, expected] of [
    [[], /expected 1 input, got 0/],
    [["scene.json", "--unknown"], /--unknown/],
    [["missing.json"], /missing\.json/],
    [["Broken.shader"], /Broken\.shader:\d+.*undeclared/],
    [["scene.json", "--only", "compute"], /no kernel name contains "compute"/],
  ]) {
    const { status, stdout, stderr } = await dumpKernels(t, files, ...args);
    assert.deepEqual([status, stdout], [1, ""], stderr);
    assert.match(stderr, expected);
  }
});
