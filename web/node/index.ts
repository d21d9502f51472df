// The package's Node entry point. docs/node.md describes it.
import type { CallOptions } from "../engine/client.ts";
import type { Diagnostic } from "../engine/protocol.ts";
import {
  type AlgorithmInputs,
  type AlgorithmRun,
  computeIsosurface,
  type Isosurface,
  runAlgorithm,
} from "./algorithms.ts";
import { createNodeEngine } from "./engine.ts";
import { type InputOptions, resolveInput, type SceneInput } from "./input.ts";
import { CALL_OPTIONS, type Constraint, type Constraints, constrainNumber, validateOptions } from "./options.ts";
import { Scene } from "./scene.ts";

export type {
  BufferName,
  CameraDescription,
  CameraPose,
  Diagnostic,
  FrameStats,
  History,
  HistoryEvent,
  Outcome,
  SceneDescription,
} from "../engine/protocol.ts";
export type * from "../engine/scene-json.ts";
export { DiagnosticError } from "./diagnostics.ts";
export { formatHistory } from "./history-text.ts";
export { type LessonEntry, listLessons } from "./lessons.ts";
export { decodePng, encodePng, type RgbaImage, writePng } from "./png.ts";
export type { Frame, RenderOptions, Scene } from "./scene.ts";
export type { AlgorithmInputs, AlgorithmRun, Isosurface, SceneInput };

export interface RendererOptions {
  /** Defaults to the number of cores. The output is byte-identical for any thread count. */
  threads?: number | undefined;
}

export type LoadOptions = InputOptions & CallOptions;

const DIRECTORY: Constraint = ["a path or a URL", (value) => typeof value === "string" || "href" in Object(value)];
const LOAD_OPTIONS: Constraints<LoadOptions> = { root: DIRECTORY, base: DIRECTORY, ...CALL_OPTIONS };
const RENDERER_OPTIONS: Constraints<RendererOptions> = { threads: constrainNumber("an integer >= 1") };

export interface Renderer {
  /** Loads a scene file, a standalone shader or a scene object. Rejects with `error.diagnostics` if it has errors. */
  load(input: SceneInput, options?: LoadOptions): Promise<Scene>;
  /** Compiles every pass of the input's shaders, and each keyword once. Resolves with both errors and warnings. */
  check(input: SceneInput, options?: LoadOptions): Promise<Diagnostic[]>;
  /** Runs the textbook algorithm of lesson `id`. Omitted inputs default to the lesson's. */
  runAlgorithm(id: string, inputs?: AlgorithmInputs, options?: CallOptions): Promise<AlgorithmRun>;
  /** Extracts the Marching Cubes mesh of a built-in `field` or of a `volume`. */
  isosurface(inputs: AlgorithmInputs, options?: CallOptions): Promise<Isosurface>;
  /** Terminates the engine and frees its memory. Optional: an idle renderer does not keep the process alive. */
  dispose(): Promise<void>;
}

/** Starts an engine in a worker thread. Rejects with a RangeError unless `threads` is an integer >= 1. */
export async function createRenderer(rendererOptions: RendererOptions = {}): Promise<Renderer> {
  validateOptions("createRenderer", rendererOptions, RENDERER_OPTIONS);
  const engine = createNodeEngine(rendererOptions.threads);
  const algorithmSession = engine.openSession();
  return {
    async load(input, options = {}) {
      validateOptions("load", options, LOAD_OPTIONS);
      return Scene.load(engine, resolveInput(input, options), options);
    },
    async check(input, options = {}) {
      validateOptions("check", options, LOAD_OPTIONS);
      const { document, formatPaths } = resolveInput(input, options);
      const session = engine.openSession();
      return formatPaths(await session.check(document, options).finally(() => session.close()));
    },
    async runAlgorithm(id, inputs = {}, options = {}) {
      validateOptions("runAlgorithm", options, CALL_OPTIONS);
      return runAlgorithm(algorithmSession, id, inputs, options);
    },
    async isosurface(inputs, options = {}) {
      validateOptions("isosurface", options, CALL_OPTIONS);
      return computeIsosurface(algorithmSession, inputs, options);
    },
    dispose: async () => engine.dispose(),
  };
}
