// The format of an algorithm lesson in assets/lessons/<id>.json, and helpers for its inputs.
import type { Session } from "../engine/client.ts";
import type { Bounds, DisplayImage, Grid, Inputs, InputsRequest, Value } from "../engine/protocol.ts";
import type { Size } from "../engine/scene-json.ts";
import type { Range } from "../widgets/fields.ts";
import type { Localized } from "../widgets/language.ts";
import { fetchLessonFile, type Lesson, type LessonSummary } from "../widgets/lesson.ts";

export interface InputSpec {
  /** "point", "points", "radius" and "offset" have handles. A "view" is rotated by dragging the image. */
  kind: "point" | "points" | "radius" | "offset" | "view" | "number" | "numbers" | "choice" | "text" | "volume";
  value?: Value;
  /** The range of the slider, or of each slider for a list. */
  ranges?: Range[];
  /** The name of the result that holds the slider's min and max. */
  rangeFrom?: string;
  options?: string[];
  /** The name of the point input that a radius or an offset is relative to. */
  relativeTo?: string;
  /** The scale at which an offset's handle is drawn. */
  handleScale?: number;
  /** If true, the handle always snaps to integers. */
  integer?: boolean;
  /** If set, the user can add and remove the points of this polygon ("closed") or polyline ("open"). */
  editableAs?: "closed" | "open";
  /** Inputs that are cleared when this one is set. */
  excludes?: string[];
  /** The control is visible only while the named input is set. */
  requires?: string;
}

export interface Example {
  title: Localized;
  text: Localized;
  set?: Inputs;
  /** Overrides the lesson's `progress`. */
  progress?: number;
}

export interface AlgorithmLesson extends LessonSummary {
  algorithm: true;
  bounds: Bounds;
  grid: Grid;
  /** The initial position in the steps, from 0 to 1. Default: 1. */
  progress?: number;
  /** Ids of the two handles that a rubber-band drag sets, or of the one handle that a click sets. */
  rubberBand?: string[];
  inputs: Record<string, InputSpec>;
  /** The pseudocode: one line for each action that a step can report. */
  actions: Record<string, Localized>;
  examples: Example[];
}

/** Fetches a lesson of either kind. Only an algorithm lesson has the `algorithm` key. */
export async function fetchLessonDefinition(siteUrl: URL, id: string): Promise<Lesson | AlgorithmLesson> {
  return (await fetchLessonFile(siteUrl, id)) as Lesson | AlgorithmLesson;
}

/** Returns `base` (default: the lesson's inputs) with `overrides` applied and the inputs they exclude cleared. */
export function mergeInputs(lesson: AlgorithmLesson, overrides: Inputs = {}, base?: Inputs): Inputs {
  const baseInputs =
    base ?? Object.fromEntries(Object.entries(lesson.inputs).map(([name, { value }]) => [name, value]));
  const excluded = Object.keys(overrides).flatMap(
    (name) => (overrides[name] !== undefined && lesson.inputs[name]?.excludes) || [],
  );
  return { ...baseInputs, ...Object.fromEntries(excluded.map((name) => [name, undefined])), ...overrides };
}

/** Converts inputs to request fields. A raw volume is sent as bytes, outside the JSON. */
export function toInputsRequest(inputs: Inputs): InputsRequest {
  const { volume, ...otherInputs } = inputs;
  return (volume instanceof Uint8Array ? { inputs: otherInputs, volume } : { inputs }) as InputsRequest;
}

/** Renders the lesson's first example as a gallery thumbnail. */
export async function renderCover(session: Session, lesson: AlgorithmLesson, size: Size): Promise<DisplayImage> {
  const {
    id,
    grid,
    progress = 1,
    bounds: [left, bottom, right, top],
  } = lesson;
  const margin = (((top - bottom) * size[0]) / size[1] - (right - left)) / 2;
  const bounds: Bounds = [left - margin, bottom, right + margin, top];
  const request = {
    id,
    grid,
    progress,
    bounds,
    size,
    pixelRatio: 1,
    ...toInputsRequest(mergeInputs(lesson, lesson.examples[0]?.set)),
  };
  return (await session.request("drawAlgorithm", request)).image;
}
