// Tests that every difference between the two back ends has a verified cause, and that injected faults have none.
// For a longer run: node tests/browser/comparison.test.mjs --every-step --size 640x360 [--driver NAME]...
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { parseArgs } from "node:util";
import { launchChromium } from "../support/browsers.mjs";
import { openEngine } from "../support/engine-page.mjs";
import { listShaderLessons } from "../support/lessons.mjs";
import { projectRoot } from "../support/server.mjs";

const listScenes = (directory) =>
  readdirSync(join(projectRoot, directory))
    .filter((file) => file.endsWith(".json"))
    .map((file) => `${directory}/${file}`);

const { values: options } = parseArgs({
  options: {
    driver: { type: "string", multiple: true, default: ["swiftshader", "llvmpipe"] },
    "every-step": { type: "boolean", default: false },
    size: { type: "string", default: "160x90" },
  },
});

const SUBPIXEL_BITS = { swiftshader: 4, llvmpipe: 8 };
const lessonSize = options.size.split("x").map(Number);
const SCENES = [
  ...["tests/scenes", "tests/scenes/questions"].flatMap(listScenes).map((path) => ({ name: path, path })),
  ...listShaderLessons().flatMap(({ id, path, steps }) =>
    steps
      .filter((step, index) => options["every-step"] || index === 0 || "camera.msaa" in (step.set ?? {}))
      .map((step) => ({ name: `lesson ${id}, step ${step.id}`, path, settings: step.set, size: lessonSize })),
  ),
];

function assertAllExplained(comparison) {
  const counts = [comparison, ...comparison.targets].map(({ unexplained }) => unexplained);
  assert.equal(Math.max(...counts), 0, `${counts} unexplained: ${JSON.stringify(comparison.examples)}`);
  assert.equal(
    Object.values(comparison.causes).reduce((sum, count) => sum + count),
    comparison.differing,
  );
}

for (const driver of options.driver) {
  describe(driver, () => {
    let engine;
    before(async () => {
      engine = await openEngine(driver);
    });
    after(() => engine.close());

    for (const { name, path, settings, size } of SCENES) {
      test(`${name} has no unexplained pixel`, async () => {
        await engine.load(path, {}, { settings });
        const comparison = await engine.request("compare", { size });
        if (driver in SUBPIXEL_BITS) assert.equal(comparison.measured.subpixelBits, SUBPIXEL_BITS[driver]);
        assertAllExplained(comparison);
        if (/opaque|three-cubes/.test(path)) assert.ok(comparison.beyondTwoSteps <= comparison.pixels / 1000);
      });
    }

    for (const name of ["effects", "msaa", "deferred"]) {
      test(`the comparison of ${name} stops at each command limit`, async () => {
        await engine.load(`tests/scenes/${name}.json`);
        const settings = { size: [24, 16], backend: "cpu", buffers: ["color"] };
        const { commandCount } = await engine.request("render", settings);
        for (let commands = 0; commands < commandCount; commands++) {
          const comparison = await engine.request("compare", { commands, includeImages: true });
          assertAllExplained(comparison);
          // The comparison rasterizes with the driver's rules, which may change the pixels on edges.
          const { color } = await engine.request("render", { ...settings, commands });
          const differingBytes = color.filter((byte, index) => Math.abs(byte - comparison.cpuBuffers.color[index]) > 2);
          assert.ok(differingBytes.length < color.length / 10, `${commands} commands`);
        }
      });
    }
  });
}

// Each case: a scene, and a fault that `injectDriverFault` adds to the WebGL2 calls in the engine's worker.
const INJECTED_FAULTS = {
  "a wrong depth function": ["opaque-crossing", { call: "depthFunc", value: 0x0207 /* ALWAYS */ }],
  "a wrong stencil mask": ["stencil", { call: "stencilMask", value: 1 }],
  "a shift of half a pixel": ["opaque-crossing", { vertex: "gl_Position.x += gl_Position.w / 192.0;" }],
  "a mip level off by two": ["filters", { mipBias: 2 }],
  "a bias of 3/255": ["opaque-lit", { fragment: "COLOR.rgb += 3.0 / 255.0;" }],
};

function injectDriverFault({ call, value, vertex, fragment, mipBias }) {
  const gl = WebGL2RenderingContext.prototype;
  const { shaderSource, [call]: original } = gl;
  if (call) {
    gl[call] = function (argument) {
      original.call(this, argument === 0 ? 0 : value);
    };
  }
  gl.shaderSource = function (shader, text) {
    // Only the scene's programs have uniform blocks, so the back end's internal programs are left unmodified.
    const color = text.match(/out (?:highp )?vec4 (\w+)/)?.[1];
    const epilogue = text.includes("gl_Position") ? vertex : fragment?.replace("COLOR", color);
    let patchedSource = epilogue
      ? `${text.replace("void main()", "void unpatched()")}\nvoid main() { unpatched(); ${epilogue} }`
      : text;
    if (mipBias)
      patchedSource = patchedSource.replace(
        /\btexture\((\w+), (vec2\([^()]*\))(, [^()]*)?\)/g,
        `texture($1, $2, ${mipBias}.0)`,
      );
    shaderSource.call(this, shader, text.includes("std140") ? patchedSource : text);
  };
}

describe("fault injection", () => {
  // SwiftShader's low subpixel precision makes it the driver most likely to mask a fault.
  let browser;
  before(async () => {
    browser = await launchChromium("swiftshader");
  });
  after(() => browser.close());

  for (const [name, [scene, fault]] of Object.entries(INJECTED_FAULTS)) {
    test(`${name} is reported as unexplained`, async (t) => {
      const engine = await openEngine(browser);
      t.after(() => engine.close());
      await engine.load(`tests/scenes/${scene}.json`);
      await engine.page.workers()[0].evaluate(injectDriverFault, fault);
      const { unexplained, pixels, causeMaps, differenceImages, legend } = await engine.request("compare", {
        includeImages: true,
      });
      t.diagnostic(`${unexplained} of ${pixels} pixels`);
      assert.ok(unexplained > 100);
      const pixel = causeMaps.color.indexOf(legend.length - 1);
      assert.equal(
        `#${Buffer.from(differenceImages.color.subarray(4 * pixel, 4 * pixel + 3)).toString("hex")}`,
        legend.at(-1),
      );
    });
  }
});
