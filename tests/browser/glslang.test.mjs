// Both back ends share one HLSL front end, so this tests it against an independent one: glslang and SPIRV-Cross compile
// the same source to GLSL. Excluded because glslang differs from Microsoft's reference: fmod and % of negative numbers,
// * between matrices, and round at ties. Excluded because they need GLSL ES 3.10: ldexp and the bit-count intrinsics.
// For a longer run: node tests/browser/glslang.test.mjs COUNT [FIRST_SEED]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openEngine } from "../support/engine-page.mjs";
import { createTempDirectory } from "../support/fixtures.mjs";
import { generateRandomHlsl, makeTileScene, RANDOM_HLSL_DATA, readTile, TILE_SIZE } from "../support/random-hlsl.mjs";

const [programCount = 12, firstSeed = 1001] = process.argv.slice(2).map(Number);

// Each is a float4 expression of p (a float3 in [-1, 1]) and m (a float3x3).
const FORMULAS = [
  "float4(sin(p.x * 3), cos(p.y * 3), tan(p.z), atan2(p.y, p.x) / 2)",
  "float4(asin(p.x), acos(p.y) - 1.5, atan(p.z * 9), sinh(p.x))",
  "float4(cosh(p.x) - 1, tanh(p.y * 3), exp(p.z) - 1, exp2(p.x) - 1)",
  "float4(log(p.x + 1.3), log2(p.y + 1.5), log10(p.z + 1.1), pow(p.x + 1, p.y + 1.5) / 4)",
  "float4(sqrt(p.x + 1), rsqrt(p.y + 2), rcp(p.z + 2), frac(p.x * 3))",
  "float4(smoothstep(-0.5, 0.7, p.x), lerp(p.x, p.y, p.z), clamp(p.y, -0.3, 0.6), mad(p.x, p.y, p.z))",
  "float4(normalize(p), length(p.xy)) * float4(sign(p), distance(p, p.zxy))",
  "float4(reflect(p, normalize(float3(1, 2, 3))), degrees(p.x) / 90)",
  "float4(refract(normalize(p), float3(0, 0.6, 0.8), 1.2), radians(p.y * 70))",
  "float4(faceforward(p, p.yzx, float3(1, 2, 4)), fmod(p.x + 3, 0.7))",
  "float4(cross(p, m[1]), determinant(m))",
  "float4(mul(m, p), m._m12) - float4(mul(p.zxy, m), m._31)",
  "float4(mul(mul(m, transpose(m)), p) / 2, mul((float2x2)m, p.xy).y)",
  "float4(mul(float3x2(p, 0.1, 0.2, 0.3), p.yz), mul(p, float3x2(p, 0.1, 0.2, 0.3)).y)",
  "float4(round(p.x * 2.3) / 2, trunc(p.y * 3) / 3, ceil(p.z * 2) / 2, int(p.x * 9) / 4 * 0.5)",
  "float4(ddx(p.x * 4), ddy(p.y * 8), fwidth(p.z * 3), ddx(p.y))",
  "float4(f16tof32(f32tof16(p)), (f32tof16(p.x) >> 8) / 255.0)",
  "p.xyzx > p.yzxz ? p.x : float4(p.y < 0 && p.z > 0, (float2)p, 1)",
];

const makeProgram = (formula) => `float4 colorAt(int2 pixel) {
  float3 p = float3(pixel - 7.5, pixel.x * 0.25 - pixel.y * 0.625 + 2.0625) / 8;
  float3x3 m = float3x3(p.yzx, 0.5, -0.25, p.x, p * p);
  return 0.5 + 0.4 * (${formula});
}`;

function compileWithGlslang(program, directory) {
  const source = `static const float4 _Data[4] = { ${RANDOM_HLSL_DATA.map((row) => `float4(${row})`)} };
${program}
float4 main(float4 position : SV_Position) : SV_Target { return colorAt(int2(position.xy)); }`;
  const spirv = join(directory, "program.spv");
  const flags = ["--stdin", "-S", "frag", "-D", "--hlsl-dx9-compatible", "-e", "main", "-V", "-Od", "-o", spirv];
  execFileSync("glslangValidator", flags, { input: source });
  return execFileSync("spirv-cross", ["--es", "--version", "300", spirv], { encoding: "utf8" });
}

/** Runs in the page. Returns the RGBA bytes that each shader renders, top row first. */
function drawWithWebGl([fragmentShaders, size]) {
  const gl = new OffscreenCanvas(size, size).getContext("webgl2", { antialias: false, premultipliedAlpha: false });
  const vertexShader =
    "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }";
  return fragmentShaders.map((fragmentShader) => {
    const program = gl.createProgram();
    for (const [type, text] of [
      [gl.VERTEX_SHADER, vertexShader],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader) + text);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const bytes = new Uint8Array(4 * size * size);
    for (let y = 0; y < size; y++)
      gl.readPixels(0, size - 1 - y, size, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes, 4 * size * y);
    return [...bytes];
  });
}

let engine;
before(async () => {
  engine = await openEngine("llvmpipe");
});
after(() => engine.close());

/** Returns, for each program, the maximum byte difference between glslang's image and that of either back end. */
async function measureDifferences(t, programs) {
  const directory = createTempDirectory(t);
  const shaders = programs.map((program) => compileWithGlslang(program, directory));
  const expected = await engine.page.evaluate(drawWithWebGl, [shaders, TILE_SIZE]);
  await engine.load(makeTileScene(programs));
  const frames = [await engine.render({ backend: "cpu" }), await engine.render({ backend: "gpu" })];
  return expected.map((bytes, tile) =>
    Math.max(...frames.flatMap((frame) => readTile(frame, tile).map((byte, i) => Math.abs(byte - bytes[i])))),
  );
}

test("intrinsics and matrices agree with glslang's to within rounding", async (t) => {
  const maxDifferences = await measureDifferences(t, FORMULAS.map(makeProgram));
  assert.deepEqual(
    FORMULAS.filter((_, i) => maxDifferences[i] > 1),
    [],
  );
});

test(`${programCount} random programs agree exactly with glslang's`, async (t) => {
  const mismatchedSeeds = [];
  for (let completedCount = 0; completedCount < programCount; completedCount += 20) {
    const seeds = Array.from(
      { length: Math.min(20, programCount - completedCount) },
      (_, i) => firstSeed + completedCount + i,
    );
    const maxDifferences = await measureDifferences(t, seeds.map(generateRandomHlsl));
    mismatchedSeeds.push(...seeds.filter((_, i) => maxDifferences[i] > 0));
  }
  assert.deepEqual(mismatchedSeeds, [], "the programs with these seeds differ from glslang's");
});
