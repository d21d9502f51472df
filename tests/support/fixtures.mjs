// Helpers shared by the Node and browser tests: temporary files, child processes, and a minimal shader and scene.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { distDirectory } from "./server.mjs";

/** Creates a directory that contains `files` and is removed when test `t` ends. Objects are written as JSON. */
export function createTempDirectory(t, files = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "fragscope-test-")));
  t.after(() => rmSync(directory, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    const isRawContent = typeof contents === "string" || ArrayBuffer.isView(contents);
    writeFileSync(join(directory, path), isRawContent ? contents : JSON.stringify(contents));
  }
  return directory;
}

/** Runs `program` and resolves with `{ status, stdout, stderr }`, even if the exit status is nonzero. */
export function runProgram(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 1 << 26, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** Runs the built `fragscope` command, as `runProgram` does. */
export const runCli = (args, options) =>
  runProgram(process.execPath, [join(distDirectory, "cli.js"), ...args], options);

/** Returns the RGBA bytes of pixel (`x`, `y`), measured from the top left. */
export function getPixel({ width, color }, x, y) {
  return [...color.subarray(4 * (y * width + x), 4 * (y * width + x) + 4)];
}

/** Returns a deterministic generator of numbers in [0, 1): a 32-bit LCG initialized from `seed`. */
export function createSeededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = Math.imul(state, 1664525) + 1013904223;
    return (state >>> 0) / 2 ** 32;
  };
}

/**
 * Returns the source of an unlit shader. `state` is ShaderLab for its pass, `includes` is HLSL placed before its
 * functions, and `body` is the body of its fragment function, which can read `_Color` and `position`.
 */
export function makeUnlitShader({ state = "", body = "return _Color;", includes = "" } = {}) {
  return `Shader "Test/Flat" {
  Properties { _Color ("Color", Color) = (1, 0, 0, 1) }
  SubShader { Pass {
    ${state}
    CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    ${includes}
    float4 _Color;
    float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
    float4 frag(float4 position : SV_POSITION) : SV_Target { ${body} }
    ENDCG
  } }
}`;
}

/** Returns a 32x32 scene: a red 16x16 quad "near" at the center, in front of a green full-screen quad "far". */
export function makeTwoQuadScene(material = { source: makeUnlitShader() }) {
  const makeQuad = (name, z, size, color) => ({
    name,
    mesh: "quad",
    position: [0, 0, z],
    scale: [size, size, 1],
    material: { ...material, properties: { _Color: color } },
  });
  return {
    size: [32, 32],
    camera: { position: [0, 0, -5], orthographicSize: 1, near: 1, far: 9, background: [0, 0, 0, 1] },
    objects: [makeQuad("near", 0, 1, [1, 0, 0, 1]), makeQuad("far", 2, 2, [0, 1, 0, 1])],
  };
}
