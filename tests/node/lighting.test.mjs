// Tests lights, shadows, fog and environment lighting against analytically derived values.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNormalizedColor, assertRejectsWithDiagnostic } from "../support/assertions.mjs";
import {
  decodeSrgb,
  encodeSrgb,
  getPixelAtPoint,
  makeColorMaterial,
  makeExpressionMaterial,
  makeFrontViewScene,
  makeGray,
  makePass,
  makeQuad,
  makeShader,
  renderScene,
} from "../support/scenes.mjs";

const LIGHT_COLOR_BODY = "UNITY_LIGHT_ATTENUATION(atten, i, i.world) return float4(_LightColor0.rgb * atten, 1);";
const makeBasePass = (body = LIGHT_COLOR_BODY) =>
  makePass(body, {
    state: 'Tags { "LightMode" = "ForwardBase" }',
    declarations: "#pragma multi_compile_fwdbase\nfloat4 _LightColor0;",
  });
const makeAddPass = (body = LIGHT_COLOR_BODY) =>
  makePass(body, {
    state: 'Tags { "LightMode" = "ForwardAdd" } Blend One One',
    declarations: "#pragma multi_compile_fwdadd_fullshadows\nfloat4 _LightColor0;",
  });
/** Returns a material that outputs the attenuated light color, with no N·L term. */
const makeAttenuationMaterial = (passes = makeBasePass() + makeAddPass()) => ({
  source: makeShader(passes, { fallback: 'Fallback "VertexLit"' }),
});
const makeWall = (material = makeAttenuationMaterial(), overrides = {}) =>
  makeQuad(material, { scale: 4, ...overrides });
const computeFalloff = (normalizedDistance) =>
  Math.min(1, Math.max(0, 1 - normalizedDistance ** 2) / 0.36) / (1 + 25 * normalizedDistance ** 2);

test("the default light has Unity's direction, and is bound in a pass with no LightMode", async () => {
  const frame = await renderScene(
    makeFrontViewScene([makeWall(makeExpressionMaterial("_WorldSpaceLightPos0 * 0.5 + 0.5"))]),
  );
  assertNormalizedColor(
    getPixelAtPoint(frame),
    [0.321, 0.766, -0.557].map((axis) => axis / 2 + 0.5),
  );
});

test("point light attenuation matches Unity's, through the macro and through _LightTexture0", async () => {
  const lookupBody = `float3 inLight = mul(unity_WorldToLight, float4(i.world, 1)).xyz;
    return _LightColor0 * tex2D(_LightTexture0, dot(inLight, inLight).rr).UNITY_ATTEN_CHANNEL;`;
  for (const material of [
    makeAttenuationMaterial(),
    makeAttenuationMaterial(makeBasePass() + makeAddPass(lookupBody)),
  ]) {
    for (const [normalizedDistance, expected] of [
      [0.25, 0.39],
      [0.5, 0.138],
      [0.8, 0.059],
      [0.9, 0.025],
      [1.01, 0],
    ]) {
      const lights = [{ type: "point", position: [0, 0, -4 * normalizedDistance], range: 4, intensity: 2 }];
      assertNormalizedColor(
        getPixelAtPoint(await renderScene(makeFrontViewScene([makeWall(material)], { lights }))),
        makeGray(2 * expected),
        2,
      );
    }
  }
});

test("a spot light contributes nothing outside its cone or behind it", async () => {
  const spot = { type: "spot", position: [0, 0, -1], spotAngle: 90 };
  const frame = await renderScene(makeFrontViewScene([makeWall()], { lights: [spot] }));
  assertNormalizedColor(getPixelAtPoint(frame), makeGray(computeFalloff(0.1)));
  assertNormalizedColor(getPixelAtPoint(frame, 1.1), makeGray(0));
  assertNormalizedColor(getPixelAtPoint(frame, 0.8, 0.8), makeGray(0));
  assertNormalizedColor(
    getPixelAtPoint(
      await renderScene(makeFrontViewScene([makeWall()], { lights: [{ ...spot, rotation: [0, 180, 0] }] })),
    ),
    makeGray(0),
  );
});

test("cookies mask each type of light", async () => {
  const makeAlphaTexels = (alphas) => alphas.flatMap((alpha) => [0, 0, 0, alpha]);
  const rightHalf = { pixels: makeAlphaTexels([0, 1]), size: [2, 1], filter: "point" };
  const cube = {
    pixels: makeAlphaTexels(Array(12).fill([0, 1]).flat()),
    size: [2, 2, 6],
    filter: "point",
    mipmaps: false,
  };
  for (const [type, cookie] of Object.entries({ directional: rightHalf, spot: rightHalf, point: cube })) {
    const lights = [{ type, cookie, position: [0, 0, -2], spotAngle: 90, range: 1000 }];
    const frame = await renderScene(makeFrontViewScene([makeWall()], { lights }));
    assertNormalizedColor(getPixelAtPoint(frame, -1), makeGray(0));
    assertNormalizedColor(getPixelAtPoint(frame, 1), makeGray(1));
  }
});

test("lights are classified as per-pixel, per-vertex or spherical harmonics by importance", async () => {
  // Color identifies each light. All are at distance 1, with a range long enough to make attenuation negligible.
  const makePointLight = (color, overrides) => ({
    type: "point",
    position: [0, 0, -1],
    range: 1000,
    color,
    ...overrides,
  });
  const green = Array(4).fill(makePointLight([0, 0.2, 0]));
  const lights = [
    makePointLight([0, 0, 0.3]),
    ...green,
    makePointLight([0.9, 0, 0]),
    makePointLight([0, 0, 0.1], { renderMode: "important" }),
  ];
  const renderPixel = async (passes) =>
    getPixelAtPoint(
      await renderScene(
        makeFrontViewScene([makeWall(makeAttenuationMaterial(passes))], {
          lights,
          ambient: makeGray(0),
          quality: { pixelLightCount: 2 },
        }),
      ),
    );
  assertNormalizedColor(await renderPixel(makeBasePass() + makeAddPass()), [0.9, 0, 0.1]);
  const blackAddPass = makeAddPass("return 0;");
  const vertexLights = `return float4(Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
    unity_LightColor[0], unity_LightColor[1], unity_LightColor[2], unity_LightColor[3], unity_4LightAtten0, i.world, i.normal), 1);`;
  assertNormalizedColor(await renderPixel(makeBasePass(vertexLights) + blackAddPass), [0, 0.8, 0]);
  assertNormalizedColor(
    await renderPixel(makeBasePass("return float4(ShadeSH9(float4(i.normal, 1)), 1);") + blackAddPass),
    [0, 0, 0.3],
  );
});

test("the brightest directional light is the main light, and cullingMask excludes layers", async () => {
  const lights = [{ color: [0.4, 0, 0] }, { color: [0, 0.6, 0], cullingMask: [0] }];
  assertNormalizedColor(
    getPixelAtPoint(
      await renderScene(makeFrontViewScene([makeWall(makeAttenuationMaterial(makeBasePass()))], { lights })),
    ),
    [0, 0.6, 0],
  );
  assertNormalizedColor(
    getPixelAtPoint(
      await renderScene(
        makeFrontViewScene([makeWall(makeAttenuationMaterial(makeBasePass()), { layer: 3 })], { lights }),
      ),
    ),
    [0.4, 0, 0],
  );
});

// An invisible shadow-casting unit square, 1 unit in front of the wall.
const makeOccluder = (overrides) =>
  makeQuad(makeAttenuationMaterial(), { position: [0, 0, -1], castShadows: "shadowsOnly", ...overrides });
const makeShadowScene = (light, overrides = {}, objects = [makeWall(), makeOccluder()]) =>
  makeFrontViewScene(objects, { size: [81, 81], lights: [{ shadows: "hard", range: 300, ...light }], ...overrides });

function assertShadow(frame, { left, right, bottom, top }, shadowLevel = 0) {
  const [x, y, margin] = [(left + right) / 2, (bottom + top) / 2, 0.1];
  for (const [sign, level] of [
    [1, shadowLevel],
    [-1, 1],
  ]) {
    const inset = sign * margin;
    for (const point of [
      [left + inset, y],
      [right - inset, y],
      [x, bottom + inset],
      [x, top - inset],
    ]) {
      assertNormalizedColor(getPixelAtPoint(frame, ...point), makeGray(level), 2);
    }
  }
}

const SLANTED = { rotation: [0, 45, 0] };
const SLANTED_SHADOW_BOUNDS = { left: 0.5, right: 1.5, bottom: -0.5, top: 0.5 };

test("a directional light's shadow has the expected bounds", async () => {
  for (const quality of [{}, { shadowCascades: 2 }, { shadowCascades: 4 }, { screenSpaceShadows: false }]) {
    assertShadow(await renderScene(makeShadowScene(SLANTED, { quality })), SLANTED_SHADOW_BOUNDS);
  }
  assertShadow(
    await renderScene(makeShadowScene({ ...SLANTED, shadows: "soft", shadowStrength: 0.6 })),
    SLANTED_SHADOW_BOUNDS,
    0.4,
  );
});

test("point and spot light shadows are twice the caster's size at twice its distance", async () => {
  const doubledBounds = { left: -1, right: 1, bottom: -1, top: 1 };
  const square = { pixels: [1, 1, 1, 1], size: [1, 1] };
  for (const shadows of ["hard", "soft"]) {
    const light = { position: [0, 0, -2], shadows, range: 20, intensity: 2 };
    assertShadow(await renderScene(makeShadowScene({ ...light, type: "point" })), doubledBounds);
    assertShadow(
      await renderScene(makeShadowScene({ ...light, type: "spot", spotAngle: 100, cookie: square })),
      doubledBounds,
    );
  }
});

test("a point light casts shadows through all six cube map faces", async () => {
  for (const rotation of [
    [0, 90, 0],
    [0, 180, 0],
    [0, 270, 0],
    [90, 0, 0],
    [270, 0, 0],
  ]) {
    const objects = [
      makeWall(makeAttenuationMaterial(), { parent: "rig" }),
      makeOccluder({ parent: "rig", position: [0.25, 0.1, -1] }),
      { name: "rig", rotation },
    ];
    const light = { type: "point", parent: "rig", position: [0, 0, -2], range: 20, intensity: 2 };
    const frame = await renderScene(makeShadowScene(light, { camera: { parent: "rig" } }, objects));
    assertShadow(frame, { left: -0.5, right: 1.5, bottom: -0.8, top: 1.2 });
  }
});

test("shadows require a ShadowCaster pass or a Fallback, and obey castShadows and receiveShadows", async () => {
  const cases = [
    [makeWall(), makeOccluder({ material: { source: makeShader(makeBasePass()) } })],
    [makeWall(), makeOccluder({ castShadows: false })],
    [makeWall(makeAttenuationMaterial(), { receiveShadows: false }), makeOccluder()],
    [makeWall(), makeOccluder({ rotation: [0, 180, 0] })],
  ];
  for (const objects of cases)
    assertNormalizedColor(getPixelAtPoint(await renderScene(makeShadowScene(SLANTED, {}, objects)), 1), makeGray(1));
  const twoSided = [makeWall(), makeOccluder({ rotation: [0, 180, 0], castShadows: "twoSided" })];
  assertNormalizedColor(getPixelAtPoint(await renderScene(makeShadowScene(SLANTED, {}, twoSided)), 1), makeGray(0));
});

test("a cutout Fallback casts shadows only where the texture is opaque", async () => {
  const source = makeShader(makeBasePass(), {
    properties: '_MainTex ("", 2D) = "" {} _Color ("", Color) = (1, 1, 1, 1) _Cutoff ("", Float) = 0.5',
    fallback: 'Fallback "Transparent/Cutout/VertexLit"',
  });
  const _MainTex = { pixels: [1, 1, 1, 0, 1, 1, 1, 1], size: [2, 1], filter: "point" };
  const frame = await renderScene(
    makeShadowScene(SLANTED, {}, [makeWall(), makeOccluder({ material: { source, properties: { _MainTex } } })]),
  );
  assertShadow(frame, { ...SLANTED_SHADOW_BOUNDS, left: 1 });
});

test("the default shadow biases prevent acne on a slope, and zero biases do not", async () => {
  const renderMinLevel = async (light) => {
    const { color } = await renderScene(
      makeShadowScene(light, {}, [makeWall(makeAttenuationMaterial(), { scale: 5 })]),
    );
    return Math.min(...color);
  };
  for (const shadows of ["hard", "soft"]) assert.ok((await renderMinLevel({ rotation: [20, 70, 0], shadows })) > 250);
  assert.ok((await renderMinLevel({ rotation: [20, 70, 0], shadowBias: 0, shadowNormalBias: 0 })) < 200);
});

test("cascades preserve near and far shadows on a large ground plane", async () => {
  const posts = [4, 12, 30, 80].map((z) => makeOccluder({ position: [0, 1, z], rotation: [90, 0, 0], scale: z / 2 }));
  const ground = { mesh: "plane", material: makeAttenuationMaterial(), scale: 30 };
  const camera = { position: [0, 2, 0], fov: 90 };
  const frame = await renderScene({
    size: [101, 801],
    camera,
    lights: [{ rotation: [90, 0, 0], shadows: true }],
    objects: [ground, ...posts],
  });
  const getLevelAtDistance = (z) => frame.color[4 * (Math.floor(400.5 * (1 + 2 / z)) * 101 + 50)];
  assert.deepEqual([4, 12, 30, 80].map(getLevelAtDistance), [0, 0, 0, 0]);
  assert.deepEqual([2.5, 7, 19, 48].map(getLevelAtDistance), [255, 255, 255, 255]);
});

test("each fog mode applies its formula", async () => {
  const modes = { linear: (10 - 5) / 8, exponential: Math.exp(-0.5), exponentialSquared: Math.exp(-0.25) };
  for (const [mode, fogFactor] of Object.entries(modes)) {
    const fog = { mode, color: [0, 0, 1], density: 0.1, start: 2, end: 10 };
    const frame = await renderScene(
      makeFrontViewScene([makeWall(makeColorMaterial([1, 0, 0]))], {
        fog,
        camera: { orthographicSize: null, near: 0.001, far: 1000 },
      }),
    );
    assertNormalizedColor(getPixelAtPoint(frame), [fogFactor, 0, 1 - fogFactor]);
  }
});

const SH_MATERIAL = {
  source: makeShader(
    makePass("return float4(ShadeSH9(float4(_Normal, 1)), 1);", {
      state: 'Tags { "LightMode" = "ForwardBase" }',
      declarations: "float3 _Normal;",
    }),
  ),
};

test("flat ambient light is available as spherical harmonics and as a uniform, in both color spaces", async () => {
  for (const colorSpace of ["gamma", "linear"]) {
    for (const material of [SH_MATERIAL, makeExpressionMaterial("UNITY_LIGHTMODEL_AMBIENT")]) {
      assertNormalizedColor(
        getPixelAtPoint(
          await renderScene(makeFrontViewScene([makeWall(material)], { colorSpace, ambient: [0.2, 0.4, 0.6] })),
        ),
        [0.2, 0.4, 0.6],
      );
    }
  }
});

test("ambient light and reflections follow the direction of the skybox's radiance", async () => {
  const skybox = makeExpressionMaterial("float4(i.world - _WorldSpaceCameraPos > 0, 1)");
  const renderPixel = async (material, properties) =>
    getPixelAtPoint(
      await renderScene(
        makeFrontViewScene([makeWall(material, { properties })], { colorSpace: "linear", skybox, ambient: "skybox" }),
      ),
    );
  // The sky is lit over one hemisphere. A surface facing it has irradiance 1, and a perpendicular surface 0.5.
  assertNormalizedColor(
    await renderPixel(SH_MATERIAL, { _Normal: [0, 1, 0] }),
    [encodeSrgb(0.5), 1, encodeSrgb(0.5)],
    2,
  );
  const reflectionProbeMaterial = makeExpressionMaterial(
    "UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, _At.xyz, _At.w)",
    "float4 _At;",
  );
  for (const direction of [
    [1, -0.5, 0.5],
    [-0.5, 1, 0.5],
    [0.5, 0.5, -1],
    [-1, 0.5, -0.5],
    [0.5, -1, -0.5],
    [-0.5, -0.5, 1],
  ]) {
    assertNormalizedColor(
      await renderPixel(reflectionProbeMaterial, { _At: [...direction, 0] }),
      direction.map((axis) => Number(axis > 0)),
    );
  }
  const [rough] = await renderPixel(reflectionProbeMaterial, { _At: [-0.3, 1, 0, 6] });
  assert.ok(
    decodeSrgb(rough / 255) > 0.25 && decodeSrgb(rough / 255) < 0.5,
    `rough reflection is ${rough}, expected 0.25 to 0.5 after sRGB decoding`,
  );
});

test("a white Standard sphere approximately conserves energy in a white furnace test", async () => {
  for (const _Metallic of [0, 1]) {
    const material = { shader: "Standard", properties: { _Metallic, _Glossiness: 0.9 } };
    const furnace = { colorSpace: "linear", lights: [], skybox: makeExpressionMaterial("0.5"), ambient: "skybox" };
    const frame = await renderScene(makeFrontViewScene([{ mesh: "sphere", material, scale: 3 }], furnace));
    for (const x of [0, 0.7, 1.9]) assertNormalizedColor(getPixelAtPoint(frame, x), makeGray(encodeSrgb(0.5)), 2);
  }
});

test("deferred and forward rendering produce matching images", async () => {
  const makeStandardMaterial = (properties) => ({ shader: "Standard", properties });
  const objects = [
    makeWall(makeStandardMaterial({ _Color: [0.8, 0.7, 0.5] }), { position: [0, 0, 1], scale: 3.5 }),
    { mesh: "sphere", material: makeStandardMaterial({ _Color: [0.9, 0.2, 0.2], _Metallic: 0.5, _Glossiness: 0.4 }) },
    makeQuad(makeColorMaterial([0, 1, 0]), { position: [-1.2, 1.2, 0] }),
    makeQuad(makeColorMaterial([0, 0, 1, 0.5], { queue: 3000, state: { Blend: "OneMinusDstColor One" } }), {
      position: [0.5, -0.5, -1],
    }),
  ];
  const lights = [
    { rotation: [20, 30, 0], intensity: 0.5, shadows: true },
    { type: "point", position: [1, 1, -1], range: 2.8, shadows: true },
    { type: "spot", position: [-1, -1, -2], spotAngle: 50, color: [0.3, 0.5, 1] },
  ];
  const [forward, deferred] = await Promise.all(
    ["forward", "deferred"].map((renderingPath) =>
      renderScene(makeFrontViewScene(objects, { lights, camera: { renderingPath, hdr: true } })),
    ),
  );
  const maxDifference = Math.max(
    ...forward.color.map((level, index) => (index % 4 === 3 ? 0 : Math.abs(level - deferred.color[index]))),
  );
  assert.ok(maxDifference <= 3, `the maximum channel difference is ${maxDifference}, expected at most 3`);
  assert.ok(new Set(forward.color).size > 100);
});

test("deferred lights exclude the layers outside their cullingMask", async () => {
  const matte = { shader: "Standard (Specular setup)", properties: { _SpecColor: makeGray(0), _Glossiness: 0.75 } };
  // The wall is drawn first, so the other quads must overwrite its stencil bits.
  const objects = [
    makeWall(matte, { position: [0, 0, 1], layer: 2, sortingOrder: -1 }),
    ...[0, 1].map((layer) => makeQuad(matte, { position: [layer, 0, 0], layer })),
  ];
  const lights = [
    { color: [0.5, 0, 0], cullingMask: [0] },
    { color: [0, 0.5, 0], cullingMask: [0, 1] },
    { color: [0, 0, 0.5], cullingMask: [1, 2] },
  ];
  const frame = await renderScene(
    makeFrontViewScene(objects, { lights, ambient: makeGray(0), camera: { renderingPath: "deferred" } }),
  );
  assertNormalizedColor(getPixelAtPoint(frame, 0), [0.5, 0.5, 0]);
  assertNormalizedColor(getPixelAtPoint(frame, 1), [0, 0.5, 0.5]);
  assertNormalizedColor(getPixelAtPoint(frame, -1), [0, 0, 0.5]);

  const nineLayerObjects = Array.from({ length: 9 }, (_, layer) => makeQuad(matte, { layer: layer + 1 }));
  await assertRejectsWithDiagnostic(
    renderScene(makeFrontViewScene(nineLayerObjects, { lights, camera: { renderingPath: "deferred" } })),
    "frame.limit",
    /\b9\b.*\b8\b/,
  );
});
