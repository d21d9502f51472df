// Runs the textbook algorithms with caller-supplied inputs. docs/algorithms.md lists them.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type AlgorithmLesson, mergeInputs, toInputsRequest } from "../algorithms/lesson.ts";
import type { CallOptions, Session } from "../engine/client.ts";
import type { Inputs, Value } from "../engine/protocol.ts";
import { LESSON_DIRECTORY } from "../widgets/lesson.ts";
import { distDirectory } from "./input.ts";
import { listLessons } from "./lessons.ts";

/** `volume` may be any typed array; its raw bytes are used. */
export type AlgorithmInputs = Record<string, Value | ArrayBufferView | undefined>;

export interface AlgorithmRun {
  /** The caller's inputs, merged over the lesson's defaults. */
  inputs: Inputs;
  steps: { action: string; variables: Record<string, Value> }[];
  result: Record<string, Value>;
}

/** A triangle mesh in a box that is centered on the origin and whose longest side is 1. */
export interface Isosurface {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
  /** The time to extract the mesh, excluding reading the volume. */
  milliseconds: number;
}

const SAMPLE_TYPES: Record<string, string> = { Uint16Array: "uint16", Int16Array: "int16", Float32Array: "float32" };

function convertVolumeToBytes(inputs: AlgorithmInputs): Inputs {
  const { volume } = inputs;
  if (!ArrayBuffer.isView(volume) || volume instanceof Uint8Array) return inputs as Inputs;
  const type = SAMPLE_TYPES[volume.constructor.name] ?? volume.constructor.name;
  return { type, ...inputs, volume: new Uint8Array(volume.buffer, volume.byteOffset, volume.byteLength) };
}

async function readLesson(id: string): Promise<AlgorithmLesson> {
  const ids = (await listLessons()).filter(({ scene }) => !scene).map((lesson) => lesson.id);
  if (!ids.includes(id)) throw new Error(`unknown algorithm "${id}"; expected one of ${ids.join(", ")}`);
  return JSON.parse(await readFile(join(distDirectory, LESSON_DIRECTORY, `${id}.json`), "utf8"));
}

/** Runs the algorithm of lesson `id` and returns its trace. Rejects if `id` or an input is invalid. */
export async function runAlgorithm(
  session: Session,
  id: string,
  callerInputs: AlgorithmInputs,
  options: CallOptions,
): Promise<AlgorithmRun> {
  const inputs = mergeInputs(await readLesson(id), convertVolumeToBytes(callerInputs));
  const { steps, result } = await session.request("runAlgorithm", { id, ...toInputsRequest(inputs) }, options);
  return {
    inputs: Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== undefined)),
    steps: steps.map(({ action, variables }) => ({ action, variables: Object.fromEntries(variables) })),
    result: Object.fromEntries(result),
  };
}

/** Extracts the Marching Cubes mesh of `inputs.field` or `inputs.volume`. */
export async function computeIsosurface(
  session: Session,
  inputs: AlgorithmInputs,
  options: CallOptions,
): Promise<Isosurface> {
  const { positions, normals, indices, milliseconds } = await session.request(
    "extractIsosurface",
    toInputsRequest(convertVolumeToBytes(inputs)),
    options,
  );
  return {
    positions: new Float32Array(positions.buffer),
    normals: new Float32Array(normals.buffer),
    indices: new Uint32Array(indices.buffer),
    milliseconds,
  };
}
