// Hashes of the CPU back end's buffers for every lesson step and test scene. tests/pixel-hashes.json pins them.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createRenderer } from "../../dist/node.js";
import { importSources } from "./sources.mjs";

const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LESSON_DIRECTORY = join(PROJECT_ROOT, "assets/lessons");
const BUFFERS = ["color", "depth", "stencil"];
const ALGORITHM_IMAGE_SIZE = [480, 270];

export const PINNED_HASHES_PATH = join(PROJECT_ROOT, "tests/pixel-hashes.json");

/** Returns the first 48 bits of the SHA-256 of a typed array, in hexadecimal. */
const hashBuffer = (buffer) => createHash("sha256").update(buffer).digest("hex").slice(0, 12);

/** Renders the scene at `path` at its own size and time, after applying `settings`. */
async function hashScene(renderer, path, settings) {
  const scene = await renderer.load(path, { root: PROJECT_ROOT });
  if (settings) await scene.set(settings);
  const frame = await scene.render({ buffers: BUFFERS });
  await scene.dispose();
  return Object.fromEntries(BUFFERS.map((name) => [name, hashBuffer(frame[name])]));
}

/** An algorithm's image has no depth or stencil buffer to read, and no public Node call. */
async function hashAlgorithmExamples(lessons, hashes) {
  const { createNodeEngine, renderCover } = await importSources("node/engine", "algorithms/lesson");
  const engine = createNodeEngine(1);
  const session = engine.openSession();
  for (const lesson of lessons) {
    for (const [index, example] of lesson.examples.entries()) {
      const variant = { ...lesson, examples: [example], progress: example.progress ?? lesson.progress };
      const { pixels } = await renderCover(session, variant, ALGORITHM_IMAGE_SIZE);
      hashes[`lessons/${lesson.id}/${index}`] = { color: hashBuffer(pixels) };
    }
  }
  engine.dispose();
}

/** Returns `{ [caseName]: { color, depth, stencil } }`. */
export async function computePixelHashes() {
  const hashes = {};
  const lessons = readdirSync(LESSON_DIRECTORY)
    .sort()
    .map((file) => ({
      ...JSON.parse(readFileSync(join(LESSON_DIRECTORY, file), "utf8")),
      id: basename(file, ".json"),
    }));
  const renderer = await createRenderer({ threads: 1 });
  for (const { id, scene, steps } of lessons.filter((lesson) => lesson.scene)) {
    for (const step of steps) {
      hashes[`lessons/${id}/${step.id}`] = await hashScene(renderer, join(LESSON_DIRECTORY, scene), step.set);
    }
  }
  const sceneDirectory = join(PROJECT_ROOT, "tests/scenes");
  const sceneFiles = readdirSync(sceneDirectory, { recursive: true }).filter((file) => file.endsWith(".json"));
  for (const file of sceneFiles.sort())
    hashes[`scenes/${file}`] = await hashScene(renderer, join(sceneDirectory, file));
  await renderer.dispose();
  await hashAlgorithmExamples(
    lessons.filter((lesson) => lesson.algorithm),
    hashes,
  );
  return hashes;
}
