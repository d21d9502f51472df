// The lesson format and its loader. A lesson is assets/lessons/<id>.json; docs/lessons.md documents the keys.
import type { ViewName } from "../engine/protocol.ts";
import { createElement } from "./dom.ts";
import type { Range } from "./fields.ts";
import { type Language, type Localized, LocalizedError, localize } from "./language.ts";
import groups from "./lesson-groups.json" with { type: "json" };
import { fetchOrThrow, getBaseName, type Project } from "./project.ts";
import {
  applySettings,
  type JsonObject,
  type JsonValue,
  mapFilePaths,
  parsePropertyPath,
  readSetting,
  type Scene,
} from "./scene.ts";

/** A property path with an optional label, and optional choices or slider range. */
export interface ControlSpec {
  address: string;
  label?: Localized;
  options?: { value: JsonValue; label: Localized }[];
  range?: Range;
  /** If true, the value persists across steps. */
  keep?: boolean;
}

export interface LessonStep {
  id: string;
  title: Localized;
  text: Localized;
  /** Values by property path, applied to the lesson's scene. The scene must also reference any file used here. */
  set?: JsonObject;
  /** The buffer to display. Default: color. */
  buffer?: ViewName;
  /** The pixel to select, from the top left, at the scene's size. */
  pixel?: [number, number];
}

export interface LessonSummary {
  id: string;
  /** A key of LESSON_GROUPS. */
  group: string;
  /** Sort key within the group. */
  order: number;
  title: Localized;
  summary: Localized;
  /** Additional search terms. */
  keywords?: string;
  /** Path of the scene file, relative to the lesson file. Algorithm lessons have none. */
  scene?: string;
}

export interface Lesson extends LessonSummary {
  scene: string;
  controls: (string | ControlSpec)[];
  /** Chinese translations of the labels and enum choices in the shaders' Properties blocks. */
  glossary?: Record<string, string>;
  steps: LessonStep[];
  /** Id of the step used for the gallery thumbnail. Default: the first step. */
  cover?: string;
}

/** Titles of the gallery's sections by group id, in display order. */
export const LESSON_GROUPS: Record<string, Localized> = groups;

/** Relative to the site root. Its index.json lists a `LessonSummary` for each lesson, in display order. */
export const LESSON_DIRECTORY = "assets/lessons/";

const UNKNOWN_LESSON_MESSAGE = { en: 'There is no lesson called "{0}".', zh: "没有名为“{0}”的课程。" };

/** Fetches the summaries of all lessons. */
export async function loadLessonIndex(siteUrl: URL): Promise<LessonSummary[]> {
  return (await fetchOrThrow(new URL(`${LESSON_DIRECTORY}index.json`, siteUrl))).json();
}

export interface LoadedLesson {
  lesson: Lesson;
  /** The project before any step is applied. File paths are reduced to base names. */
  base: Project;
}

const lessonCache = new Map<string, LessonSummary>();

/** Fetches and caches the JSON file of a shader or algorithm lesson. Throws if `id` is invalid or not found. */
export async function fetchLessonFile(siteUrl: URL, id: string): Promise<LessonSummary> {
  if (!/^[a-z0-9-]+$/.test(id) || id === "index") throw new LocalizedError(UNKNOWN_LESSON_MESSAGE, id);
  const url = new URL(`${LESSON_DIRECTORY}${id}.json`, siteUrl);
  const lesson = lessonCache.get(url.href) ?? { ...(await (await fetchOrThrow(url)).json()), id };
  lessonCache.set(url.href, lesson);
  return lesson;
}

/** Fetches a shader lesson with its scene and files. Throws if `id` is an algorithm lesson. */
export async function loadLesson(siteUrl: URL, id: string): Promise<LoadedLesson> {
  const definition = (await fetchLessonFile(siteUrl, id)) as Lesson;
  if ("algorithm" in definition) throw new LocalizedError(UNKNOWN_LESSON_MESSAGE, id);
  const lesson: Lesson = { ...definition, steps: mapFilePaths(definition.steps, getBaseName) };
  const sceneUrl = new URL(lesson.scene, new URL(LESSON_DIRECTORY, siteUrl));
  const paths = new Set<string>();
  const scene = mapFilePaths(await (await fetchOrThrow(sceneUrl)).json(), (path) => {
    paths.add(path);
    return getBaseName(path);
  });
  const files = [...paths].map(async (path) => {
    const response = await fetchOrThrow(new URL(path, sceneUrl));
    const content = path.endsWith(".shader") ? await response.text() : new Uint8Array(await response.arrayBuffer());
    return [getBaseName(path), content] as const;
  });
  return { lesson, base: { scene, files: Object.fromEntries(await Promise.all(files)) } };
}

/** Expands the string shorthand of a control to a `ControlSpec`. */
export function toControlSpec(control: string | ControlSpec): ControlSpec {
  return typeof control === "string" ? { address: control } : control;
}

/**
 * Returns the scene at the 0-based `step`. Every property that a step or control can set is first restored to its
 * value in `base`. Other changes in `current`, such as the camera pose, are preserved.
 */
export function computeSceneAtStep(lesson: Lesson, step: number, base: Scene, current: Scene = base): Scene {
  const paths = [
    ...lesson.controls.map(toControlSpec).flatMap(({ address, keep }) => (keep ? [] : address)),
    ...lesson.steps.flatMap(({ set }) => Object.keys(set ?? {})),
  ];
  const baseValues = Object.fromEntries(paths.map((text) => [text, readSetting(base, parsePropertyPath(base, text))]));
  const restored = current === base ? base : applySettings(current, baseValues);
  return applySettings(restored, lesson.steps[step]?.set ?? {});
}

/** Converts lesson text to `<p>` elements. A blank line separates paragraphs, and backticks delimit code. */
export function createLessonParagraphs(text: Localized, language: Language): HTMLElement[] {
  const parseInlineCode = (paragraph: string) =>
    paragraph.split("`").map((segment, index) => (index % 2 === 1 ? createElement("code", {}, segment) : segment));
  return localize(text, language)
    .split("\n\n")
    .map((paragraph) => createElement("p", {}, ...parseInlineCode(paragraph)));
}
