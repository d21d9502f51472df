// Stores an algorithm's inputs as a `Project`, so that the lab can undo, save and share them.

import type { Inputs } from "../engine/protocol.ts";
import { LocalizedError } from "../widgets/language.ts";
import type { Project } from "../widgets/project.ts";
import type { JsonObject } from "../widgets/scene.ts";
import { type AlgorithmLesson, mergeInputs } from "./lesson.ts";

const INPUTS_FILE = "inputs.json";
const VOLUME_FILE = "volume.raw";
const CORRUPT_INPUTS_MESSAGE = { en: "The algorithm's inputs cannot be read.", zh: "无法读取该算法的输入。" };

/** Returns the inputs that differ from those of the example at index `example`. */
export function getChangedInputs(lesson: AlgorithmLesson, example: number, inputs: Inputs): Inputs {
  const original = mergeInputs(lesson, lesson.examples[example]?.set);
  const isChanged = ([name, value]: [string, unknown]) =>
    value instanceof Uint8Array || JSON.stringify(value) !== JSON.stringify(original[name]);
  return Object.fromEntries(Object.entries(inputs).filter(isChanged));
}

/** Converts parsed JSON or attribute values to inputs. `null` becomes `undefined`, an omitted input. */
export function toInputs(fields: JsonObject): Inputs {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value ?? undefined])) as Inputs;
}

/** Creates the project for lesson `id`. `changes` are relative to the inputs of the example at index `example`. */
export function createAlgorithmProject(id: string, example: number, changes: Inputs = {}): Project {
  const { volume, ...otherInputs } = changes;
  const isRaw = volume instanceof Uint8Array;
  const text = JSON.stringify(isRaw ? otherInputs : changes, (_name, value) => value ?? null);
  const files = { [INPUTS_FILE]: text, ...(isRaw && { [VOLUME_FILE]: volume }) };
  return { scene: { objects: [] }, files, lesson: { id, step: example } };
}

/** Returns the `changes` stored by `createAlgorithmProject`. Throws a `LocalizedError` if they are corrupt. */
export function parseInputChanges({ files }: Project): Inputs {
  const volume = files[VOLUME_FILE];
  try {
    return { ...toInputs(JSON.parse(String(files[INPUTS_FILE]))), ...(volume && { volume }) };
  } catch {
    throw new LocalizedError(CORRUPT_INPUTS_MESSAGE);
  }
}
