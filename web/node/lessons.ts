// The lessons that ship in the package.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { localize } from "../widgets/language.ts";
import { LESSON_DIRECTORY, type LessonSummary } from "../widgets/lesson.ts";
import { distDirectory } from "./input.ts";

export interface LessonEntry {
  id: string;
  title: string;
  /** The path of the lesson's scene file; undefined for an algorithm lesson. */
  scene?: string;
}

/** Resolves with every lesson in the package, with English titles. */
export async function listLessons(): Promise<LessonEntry[]> {
  const directory = join(distDirectory, LESSON_DIRECTORY);
  const index: LessonSummary[] = JSON.parse(await readFile(join(directory, "index.json"), "utf8"));
  return index.map(({ id, title, scene }) => ({
    id,
    title: localize(title, "en"),
    scene: scene && join(directory, scene),
  }));
}
