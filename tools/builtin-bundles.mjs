// Packs the built-in headers and shaders into the bundles that the engine downloads on demand.
// web/engine/builtin-library.ts defines the format and loads them.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { projectRoot } from "./process.mjs";

/**
 * A file belongs to the first bundle whose pattern matches its path. `dependencies` are the bundles that its files
 * include, other than "common"; they are downloaded in parallel with it.
 * @type {{ name: string, pattern: RegExp, dependencies: string[] }[]}
 */
const BUNDLES = [
  {
    name: "standard-extras",
    pattern:
      /^builtin\/(StandardParticles|Autodesk)|^include\/(UnityStandardParticle|FragscopeParticleVertex|UnityDeferredLibrary)/,
    dependencies: ["standard", "surface"],
  },
  {
    name: "standard",
    pattern:
      /^builtin\/(Standard|internal\/Deferred)|^include\/(UnityStandard(Core|Input|Shadow|Meta)|UnityMetaPass|FragscopeShadowAlpha)/,
    dependencies: ["surface"],
  },
  {
    name: "nature",
    pattern: /^builtin\/nature\/|^include\/(Terrain|\w*Tree)/,
    dependencies: ["surface"],
  },
  {
    name: "special",
    pattern: /^builtin\/special\/|^include\/(Tessellation|TextCore|UnityColorGamut|UnityCustomRenderTexture)/,
    dependencies: [],
  },
  {
    name: "legacy",
    pattern: /^builtin\/(mobile\/|legacy\/(Reflective|SelfIllumin|Lightmapped))|^include\/ReflectiveProgram/,
    dependencies: ["surface"],
  },
  {
    name: "surface",
    pattern: /^builtin\/legacy\/(?!VertexLit)|^include\/(FragscopeSurface|LegacySurface|UnityPBSLighting)/,
    dependencies: [],
  },
  { name: "skybox", pattern: /^builtin\/skybox\/|^include\/SkyboxProgram/, dependencies: [] },
  {
    name: "sprites",
    pattern: /^builtin\/(particles|sprites|ui)\/|^include\/(ParticleProgram|UnitySprites|UnityUI|UI)/,
    dependencies: [],
  },
  // Downloaded in parallel with the engine. It has the index, and must have the error shader and its headers.
  { name: "common", pattern: /^/, dependencies: [] },
];

/** Returns the name in dist/ of the bundle `name`. */
export const getBundleFileName = (/** @type {string} */ name) => `builtin-${name}.json`;

export const BUNDLE_NAMES = BUNDLES.map(({ name }) => name);

/** Empties each line that has only a comment, which preserves the line and column numbers of the code. */
const removeCommentLines = (/** @type {string} */ text) => text.replace(/^[ \t]*\/\/.*(?<!\\)$/gm, "");

/** Returns every built-in file, sorted by its path relative to shaders/. */
function readBuiltinFiles() {
  const shaderDirectory = join(projectRoot, "shaders");
  return readdirSync(shaderDirectory, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /^(builtin|include)\//.test(path) && statSync(join(shaderDirectory, path)).isFile())
    .sort()
    .map((path) => ({ path, text: removeCommentLines(readFileSync(join(shaderDirectory, path), "utf8")) }));
}

/** Writes every bundle to `outputDirectory`. */
export function buildBuiltinBundles(/** @type {string} */ outputDirectory) {
  const files = readBuiltinFiles().map(({ path, text }) => {
    const shaderName = /^Shader "([^"]+)"/m.exec(text)?.[1];
    if (path.endsWith(".shader") && !shaderName) throw new Error(`shaders/${path} has no line that starts with Shader`);
    return { path, text, shaderName, bundle: BUNDLES.find(({ pattern }) => pattern.test(path)) };
  });
  const index = files.map(({ path, shaderName, bundle }) => ({
    path,
    shaderName,
    bundles: bundle && [bundle.name, ...bundle.dependencies],
  }));
  for (const bundle of BUNDLES) {
    const texts = Object.fromEntries(
      files.filter((file) => file.bundle === bundle).map(({ path, text }) => [path, text]),
    );
    const contents = { index: bundle.name === "common" ? index : undefined, texts };
    writeFileSync(join(outputDirectory, getBundleFileName(bundle.name)), JSON.stringify(contents));
  }
}
