// Tests the scene file's syntax and diagnostics.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertNormalizedColor } from "../support/assertions.mjs";
import { createSeededRandom, createTempDirectory } from "../support/fixtures.mjs";
import {
  collectDiagnostics,
  getPixelAtPoint,
  makeColorMaterial,
  makeExpressionMaterial,
  makeFrontViewScene,
  makePass,
  makeQuad,
  makeShader,
  renderScene,
} from "../support/scenes.mjs";

const writeSceneFile = (t, text) => join(createTempDirectory(t, { "scene.json": text }), "scene.json");
const formatLocations = (diagnostics) => diagnostics.map(({ id, line, column }) => `${id} ${line}:${column}`);

test("BOMs, line endings, Unicode spaces, comments and trailing commas do not change the image", async (t) => {
  const clean = JSON.stringify(
    makeFrontViewScene([makeQuad(makeColorMaterial("#f80"), { name: "a, ] // b" })]),
    null,
    2,
  );
  const expected = await renderScene(writeSceneFile(t, clean));
  assertNormalizedColor(getPixelAtPoint(expected), [1, 8 / 15, 0], 0);
  const variants = [
    `\ufeff\ufeff${clean}`,
    clean.replaceAll("\n", "\r\n"),
    `// a comment\r${clean.replaceAll("\n", "\r")}`,
    clean.replaceAll("  ", "\u00a0\u3000\u200b"),
    clean.replace(/\n( *[\]}])/g, ', /* " */ // ]\n$1'),
    Buffer.concat([Buffer.from([0x2f, 0x2f, 0xd6, 0xd0, 0xce, 0xc4, 0x0a]), Buffer.from(clean)]),
  ];
  for (const text of variants) assert.deepEqual((await renderScene(writeSceneFile(t, text))).color, expected.color);
});

test("diagnostics report the line, and the column in characters", async (t) => {
  const text = `{ // 场景
  "objects": [
    { "name": "立方体", "positon": [1, 2, 3], "scale": "big" },
    { "mesh": "shpere", "layer": 1, "layer": 2 }
  ]
}`;
  const diagnostics = await collectDiagnostics(writeSceneFile(t, text));
  const expected = [
    "scene.wrong-value 3:53",
    "scene.unknown-key 3:22",
    "scene.unknown-name 4:15",
    "scene.duplicate-key 4:37",
  ];
  assert.deepEqual(formatLocations(diagnostics).sort(), expected.sort());
  const messages = diagnostics.map(({ message }) => message).join("\n");
  assert.match(messages, /"positon"; did you mean "position"/);
  assert.match(messages, /"shpere"; did you mean "sphere"/);
});

test("invalid JSON reports a specific cause", async (t) => {
  const cases = [
    ["{\n  “objects”: []\n}", "scene.syntax 2:3", /curly quotes/],
    ["{ 'objects': [] }", "scene.syntax 1:3", /double quotes/],
    ['{ "objects": [] "time": 1 }', "scene.syntax 1:17", /missing comma/],
    ['{ "objects": [] /* }', "scene.syntax 1:17", /unterminated/],
    ["version https://git-lfs.github.com/spec/v1", "scene.syntax 1:1", /Git LFS/],
    [Buffer.from('{ "objects": [{ "name": "\xd6\xd0" }] }', "latin1"), "scene.syntax 1:25", /GBK/],
    ['{ "objects": [', "scene.syntax 1:15", /end of file/],
    ['{ "objects": [], "shaders": "My\\Shader" }', "scene.syntax 1:29", /backslash/],
    [Buffer.from('\ufeff{ "objects": [] }', "utf16le"), "scene.utf-16 0:0", /UTF-8/],
  ];
  for (const [text, location, hint] of cases) {
    const diagnostics = await collectDiagnostics(writeSceneFile(t, text));
    assert.deepEqual(formatLocations(diagnostics), [location]);
    assert.match(diagnostics[0].hint, hint);
  }
});

test("number literals parse to the nearest float in every notation", async (t) => {
  const random = createSeededRandom(1);
  const literals = ["0.1", "-0.25", "-12.5", "1.5e2", "25E-3", "7", `0.${"0".repeat(35)}4`, "16777215.0"];
  // The offset of 3/7 avoids values exactly halfway between two floats, where either result is correct.
  while (literals.length < 200) literals.push(String((random() - 3 / 7) * 10 ** Math.floor(random() * 16 - 8)));
  // The shader compares each literal with its exponent notation, which the parser delegates to the standard library.
  const comparisonBody =
    "float same = 1; for (int k = 0; k < 200; k++) same *= _Plain[k] == _Exponent[k]; return same;";
  const material = {
    source: makeShader(makePass(comparisonBody, { declarations: "float _Plain[200], _Exponent[200];" })),
  };
  const lists = { _Plain: literals, _Exponent: literals.map((text) => Number(text).toExponential()) };
  const text = JSON.stringify(makeFrontViewScene([makeQuad(material)], { globals: lists })).replace(
    /"(-?\d[^"]*)"/g,
    "$1",
  );
  assertNormalizedColor(getPixelAtPoint(await renderScene(writeSceneFile(t, text))), [1, 1, 1], 0);
  for (const invalidLiteral of ["1.", "1.5.5", "1e5.5", "01.5", ".5"]) {
    assert.equal(
      (await collectDiagnostics(writeSceneFile(t, `{ "objects": [], "time": ${invalidLiteral} }`)))[0].id,
      "scene.syntax",
    );
  }
});

test("a newer scene version produces exactly one diagnostic, which names both versions", async () => {
  const diagnostics = await collectDiagnostics({ version: 2, things: [] });
  assert.deepEqual(
    diagnostics.map(({ id }) => id),
    ["scene.newer-version"],
  );
  assert.match(diagnostics[0].message, /version 2.*version 1/);
});

const makeSingleObjectScene = (object) => ({ objects: [object] });
const triangle = [0, 0, 0, 0, 1, 0, 1, 0, 0];

test("each invalid scene produces exactly its expected diagnostic", async () => {
  const cases = [
    [{}, "scene.missing-key"],
    [makeSingleObjectScene(makeQuad("absent")), "scene.unknown-name"],
    [makeSingleObjectScene(makeQuad({ shader: "Standrad" })), "scene.unknown-name"],
    [makeSingleObjectScene(makeQuad({ shader: "Diffuse", source: "" })), "scene.conflict"],
    [makeSingleObjectScene(makeQuad(makeColorMaterial("red"))), "scene.wrong-value"],
    [
      makeSingleObjectScene(makeQuad(makeColorMaterial("#f00", { state: { "3.ZTest": "Always" } }))),
      "scene.no-such-pass",
    ],
    [makeSingleObjectScene(makeQuad(makeColorMaterial("#f00", { state: { ZTset: "Always" } }))), "scene.unknown-key"],
    [
      makeSingleObjectScene(makeQuad({ shader: "Unlit/Color", properties: { _color: "#f00" } })),
      "frame.unused-property",
    ],
    [
      makeSingleObjectScene(
        makeQuad(makeExpressionMaterial("texCUBE(_Sky, i.normal)", "samplerCUBE _Sky;", { _Sky: "sample:sky" })),
      ),
      "frame.wrong-kind",
    ],
    [makeSingleObjectScene({ mesh: { positions: triangle, indices: [0, 1, 3] } }), "scene.wrong-value"],
    [makeSingleObjectScene({ mesh: { positions: triangle, uvs: [0, 0] } }), "scene.wrong-value"],
    [makeSingleObjectScene({ mesh: "teapot.fbx" }), "scene.unsupported-format"],
    [makeSingleObjectScene({ name: "self", parent: "self" }), "scene.parent-cycle"],
    [{ objects: [{ name: "twin" }, { name: "twin" }, { parent: "twin" }] }, "scene.ambiguous-name"],
    [{ objects: [], camera: { near: 5, far: 1 } }, "scene.wrong-value"],
    [{ objects: [], globals: { _X: { file: "sample:ramp", format: "float" } } }, "scene.unused-key"],
    [{ objects: [], cameras: [{}] }, "scene.missing-key"],
  ];
  for (const [scene, id] of cases) {
    assert.deepEqual(
      (await collectDiagnostics(scene)).map((entry) => entry.id),
      [id],
      JSON.stringify(scene),
    );
  }
});

test("a diagnostic quotes the offending value and the constraint", async () => {
  const makeTextureScene = (_Texture) => ({ objects: [], globals: { _Texture } });
  const cases = [
    [makeSingleObjectScene({ layer: 32 }), '"layer" must be an integer from 0 to 31, got 32'],
    [makeSingleObjectScene({ position: [1, 2.5] }), '"position" must be an array of 3 numbers, got [1, 2.5]'],
    [makeSingleObjectScene({ active: "yes" }), '"active" must be true or false, got "yes"'],
    [makeSingleObjectScene({ active: "y".repeat(99) }), '"active" must be true or false, got a string of 99 bytes'],
    [
      makeSingleObjectScene({ mesh: { positions: triangle, indices: [0, 1, 3] } }),
      '"indices" must be non-negative integers less than the vertex count 3, got 3',
    ],
    [{ objects: [], camera: { near: 5, far: 1 } }, '"far" must be greater than "near" (5), got 1'],
    [{ objects: [], lights: Array(300).fill({}) }, "the number of lights is 300, which exceeds the limit of 256"],
    [
      { objects: [], time: 1e39 },
      "the number's magnitude is 1e+39, which exceeds the limit of 3.40282e+38 (32-bit float)",
    ],
    [
      makeTextureScene({ layers: ["sample:checker", "sample:ramp"] }),
      "sample:ramp is 256x4 RGBA8; expected 256x256 RGBA8, as layer 0 is",
    ],
    [
      makeTextureScene({ faces: Array(6).fill("sample:ramp") }),
      "sample:ramp is 256x4 RGBA8; a cube map face must be square",
    ],
    [
      makeTextureScene({ pixels: [], size: [2, 2], shape: "cube" }),
      '"pixels" requires a "size" of [n, n, 6] for shape "cube", got [2, 2, 1]',
    ],
  ];
  for (const [scene, expected] of cases) {
    assert.deepEqual(
      (await collectDiagnostics(scene)).map(({ message }) => message),
      [expected],
    );
  }
});

test("an invalid shader is an error even when its object is frustum-culled", async () => {
  const diagnostics = await collectDiagnostics(
    makeSingleObjectScene(makeQuad(makeExpressionMaterial("undeclared"), { position: [0, 0, -100] })),
  );
  assert.ok(diagnostics.some(({ severity, message }) => severity === "error" && message.includes("undeclared")));
});
