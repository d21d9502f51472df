// Reads the shader lessons (those that have a scene) from assets/lessons.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { projectRoot } from "./server.mjs";

const LESSON_DIRECTORY = join(projectRoot, "assets/lessons");

/** Returns each shader lesson's JSON, extended with its `id` and the `path` of its scene. */
export function listShaderLessons() {
  return readdirSync(LESSON_DIRECTORY)
    .map((file) => ({ id: basename(file, ".json"), ...JSON.parse(readFileSync(join(LESSON_DIRECTORY, file), "utf8")) }))
    .filter(({ scene }) => scene)
    .map((lesson) => ({ ...lesson, path: join(LESSON_DIRECTORY, lesson.scene) }));
}
