// Tests that in Node, scenes and shaders can read files only below the root directory.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createRenderer } from "../../dist/node.js";
import { createTempDirectory, makeTwoQuadScene, makeUnlitShader, runCli } from "../support/fixtures.mjs";

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

const makeShaderIncluding = (path) => makeUnlitShader({ includes: `#include "${path}"`, body: "return SHARED;" });
const HEADER = "#define SHARED 1\n";
const checkAndFormat = async (input, options) =>
  (await renderer.check(input, options)).map(({ message, hint }) => `${message} ${hint}`).join("\n");

test("the root defaults to the input's directory, and the root option overrides it", async (t) => {
  const directory = createTempDirectory(t, {
    "Shared.cginc": HEADER,
    "inner/A.shader": makeShaderIncluding("../Shared.cginc"),
  });
  const shader = join(directory, "inner/A.shader");
  assert.match(await checkAndFormat(shader), /outside the root/);
  assert.equal(await checkAndFormat(shader, { root: directory }), "");
});

test("the root is the working directory when the input is inside it", async (t) => {
  const directory = createTempDirectory(t, {
    "Shared.cginc": HEADER,
    "inner/A.shader": makeShaderIncluding("../Shared.cginc"),
  });
  assert.equal((await runCli(["check", "inner/A.shader"], { cwd: directory })).status, 0);
  assert.equal((await runCli(["check", "A.shader"], { cwd: join(directory, "inner") })).status, 1);
  assert.equal((await runCli(["check", "A.shader", "--root", ".."], { cwd: join(directory, "inner") })).status, 0);
});

test("a Unity project directory is the root, and its paths accept backslashes and mismatched case", async (t) => {
  const directory = createTempDirectory(t, {
    "Shared.cginc": HEADER,
    "game/Assets/Common/Shared.cginc": HEADER,
    "game/Assets/Common/Base.shader": makeUnlitShader({ state: 'Name "MAIN"' }).replace("Test/Flat", "Test/Base"),
    "game/Assets/Shaders/Inside.shader": makeShaderIncluding("Assets\\common\\SHARED.cginc"),
    "game/Assets/Shaders/User.shader": 'Shader "User" { SubShader { UsePass "Test/Base/MAIN" } }',
    "game/Assets/Shaders/Outside.shader": makeShaderIncluding("../../../Shared.cginc"),
  });
  const shaderDirectory = join(directory, "game/Assets/Shaders");
  assert.equal(await checkAndFormat(join(shaderDirectory, "Inside.shader")), "");
  assert.equal(await checkAndFormat(join(shaderDirectory, "User.shader")), "");
  assert.match(await checkAndFormat(join(shaderDirectory, "Outside.shader")), /outside the root/);
});

test("symbolic links, absolute paths and directories that share the root's prefix cannot escape the root", async (t) => {
  const directory = createTempDirectory(t, { "inner-too/Shared.cginc": HEADER, "inner/Own.cginc": HEADER });
  const base = join(directory, "inner");
  symlinkSync(join(directory, "inner-too/Shared.cginc"), join(base, "File.cginc"));
  symlinkSync(join(directory, "inner-too"), join(base, "linked"));
  symlinkSync("Own.cginc", join(base, "Alias.cginc"));
  const checkInclude = (path) => checkAndFormat(makeTwoQuadScene({ source: makeShaderIncluding(path) }), { base });
  assert.equal(await checkInclude("Alias.cginc"), "");
  const outsidePaths = ["File.cginc", "linked/Shared.cginc", "../inner-too/Shared.cginc", "../inner-too/Absent.cginc"];
  for (const path of [...outsidePaths, join(directory, "inner-too/Shared.cginc")]) {
    assert.match(await checkInclude(path), /outside the root/, path);
  }
  assert.match(
    await checkAndFormat(makeTwoQuadScene({ shader: "../inner-too/Shared.cginc" }), { base }),
    /outside the root/,
  );
});
