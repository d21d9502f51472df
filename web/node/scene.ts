// A scene loaded in Node: rendering, pixel history and edits.
import { inspect } from "node:util";
import type { CallOptions, Engine, SceneDocument, Session } from "../engine/client.ts";
import { deduplicateDiagnostics, hasErrors } from "../engine/diagnostics.ts";
import type {
  BufferName,
  CameraDescription,
  Diagnostic,
  FrameSelection,
  FrameStats,
  History,
  SceneDescription,
} from "../engine/protocol.ts";
import { BUFFER_NAMES } from "../engine/protocol.ts";
import {
  createUnknownKeyError,
  type Edit,
  isShaderProperty,
  type JsonObject,
  RESERVED_KEYS,
} from "../widgets/scene.ts";
import { formatSuggestion } from "../widgets/suggestion.ts";
import { DiagnosticError, throwIfErrors } from "./diagnostics.ts";
import { EditLog } from "./edit-log.ts";
import { type FrameOrigin, ORIGIN } from "./frame-origin.ts";
import { convertTypedArrays, type Input } from "./input.ts";
import {
  BOOLEAN,
  CALL_OPTIONS,
  type Constraints,
  constrainNumber,
  constrainNumbers,
  isPlainObject,
  validateOptions,
} from "./options.ts";
import { type EditedDocument, readSceneSource, type SceneSource } from "./scene-source.ts";

export interface RenderOptions<Buffer extends BufferName = BufferName> extends FrameSelection, CallOptions {
  /** Defaults to `["color"]`. */
  buffers?: readonly Buffer[];
  stats?: boolean;
}

interface Buffers {
  /** RGBA bytes. */
  color: Uint8Array;
  /** From 0 at the near plane to 1 at the far one. */
  depth: Float32Array;
  stencil: Uint8Array;
}

/** Rows are in top-down order. The caller owns the buffers: later renders do not modify them. */
export type Frame<Buffer extends BufferName = "color"> = Pick<Buffers, Buffer> & {
  width: number;
  height: number;
  stats?: FrameStats;
  /** The scene's warnings, and any reported while drawing. */
  diagnostics: Diagnostic[];
};

const RENDER_OPTIONS: Constraints<RenderOptions> = {
  size: constrainNumbers("[width, height] with integers >= 1", 2, (length) => Number.isInteger(length) && length > 0),
  time: constrainNumber("a finite number of seconds"),
  camera: ["an object", isPlainObject],
  buffers: [
    `an array of ${BUFFER_NAMES.join(", ")}`,
    (names) => Array.isArray(names) && names.every((name) => BUFFER_NAMES.includes(name)),
  ],
  stats: BOOLEAN,
  ...CALL_OPTIONS,
};

const CAMERA_OPTIONS: Constraints<CameraDescription> = {
  position: constrainNumbers("3 finite numbers", 3),
  rotation: constrainNumbers("3 finite numbers", 3),
  orthographicSize: constrainNumber("a finite number > 0", (size) => size > 0 && size < Infinity),
  fov: constrainNumber("a number from 0.001 to 179", (fov) => fov >= 0.001 && fov <= 179),
  near: constrainNumber("a finite number"),
  far: constrainNumber("a finite number"),
};

/** Throws unless `override` is valid, both alone and combined with the scene's `camera`. */
function validateCameraOverride(override: Partial<CameraDescription>, camera: CameraDescription): void {
  validateOptions("camera", override, CAMERA_OPTIONS);
  const {
    fov = camera.fov,
    near = camera.near,
    far = camera.far,
    orthographicSize = camera.orthographicSize,
  } = override;
  if (orthographicSize !== undefined && fov !== camera.fov)
    throw new RangeError(`fov (${fov}) has no effect on a camera with an orthographicSize (${orthographicSize})`);
  if (orthographicSize === undefined && near <= 0)
    throw new RangeError(`near must be > 0 for a perspective camera, got ${near}`);
  if (far <= near) throw new RangeError(`far must be greater than near (${near}), got ${far}`);
}

/** Returns a deep copy of `settings` as JSON data. Throws on a value that JSON would turn into `null` or omit. */
function copySettings(settings: JsonObject): JsonObject {
  if (!isPlainObject(settings) || Symbol.iterator in settings)
    throw new TypeError(`settings must be an object of values by property path, got ${inspect(settings)}`);
  const entries = Object.entries(settings).map(([text, setting]) => {
    const json = JSON.stringify(convertTypedArrays(setting ?? null), (_key, value) => {
      if (typeof value !== "function" && (typeof value !== "number" || Number.isFinite(value))) return value;
      throw new RangeError(`the value of "${text}" must be JSON data, got ${inspect(value)}`);
    });
    return [text, JSON.parse(json)];
  });
  return Object.fromEntries(entries);
}

/** Throws if one of `edits` set a uniform that no pass reads, and whose name is close to a reserved key. */
function rejectMisspelledKeys(edits: Edit[], diagnostics: Diagnostic[]): void {
  for (const { text, path, materials } of edits) {
    const isUnused = ({ id, message }: Diagnostic) =>
      id === "frame.unused-property" && message.startsWith(`"${path.key}"`);
    const isSuspect = isShaderProperty(path) && !path.key.startsWith("_") && formatSuggestion(path.key, RESERVED_KEYS);
    if (isSuspect && diagnostics.some(isUnused)) throw createUnknownKeyError(text, path, materials);
  }
}

export class Scene {
  /** The objects, materials, passes and properties, with their effective values. */
  description!: SceneDescription;
  /** The warnings from the last load. */
  diagnostics: Diagnostic[] = [];

  #engine: Engine;
  #session: Session;
  #input: Input;
  /** Undefined after `dispose`. */
  #loaded: EditedDocument | undefined;
  /** Undefined until the first `set`. */
  #editState: { source: SceneSource; log: EditLog } | undefined;
  #lastRenderSettings: FrameSelection = {};
  /** Resolves when every queued `set` has been applied or rejected. */
  #pendingChanges: Promise<unknown> = Promise.resolve();

  private constructor(engine: Engine, input: Input) {
    this.#engine = engine;
    this.#session = engine.openSession();
    this.#input = input;
  }

  /** @internal */
  static async load(engine: Engine, input: Input, options: CallOptions): Promise<Scene> {
    const scene = new Scene(engine, input);
    try {
      await scene.#load({ document: input.document, relocate: (diagnostic) => diagnostic }, options);
      return scene;
    } catch (error) {
      await scene.dispose();
      throw error;
    }
  }

  /** Renders the entire frame. Rejects with `error.diagnostics` if drawing reports an error. */
  async render<const Buffer extends BufferName = "color">(options: RenderOptions<Buffer> = {}): Promise<Frame<Buffer>> {
    validateOptions("render", options, RENDER_OPTIONS);
    const { size, time, camera, buffers = ["color"], stats } = options;
    const settings = structuredClone({ size, time, camera });
    await this.#pendingChanges;
    if (settings.camera) validateCameraOverride(settings.camera, this.description.camera);
    const loaded = this.#loaded;
    const result = await this.#session.request("render", { ...settings, buffers: [...buffers], stats }, options);
    const diagnostics = deduplicateDiagnostics([
      ...this.diagnostics,
      ...this.#formatDiagnostics(result.diagnostics, loaded),
    ]);
    throwIfErrors(diagnostics);
    this.#lastRenderSettings = settings;
    const { width, height, color, depth, stencil } = result;
    const entries = Object.entries({ width, height, color, depth, stencil, stats: result.stats, diagnostics });
    const frame = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    return Object.defineProperty(frame, ORIGIN, {
      value: this.#createOrigin(loaded?.document, settings),
    }) as Frame<Buffer>;
  }

  /** Returns the history of pixel (x, y), origin top left, at the last render's size, time and camera. */
  async explain(x: number, y: number, options: CallOptions & { lang?: string } = {}): Promise<History> {
    validateOptions("explain", options, {
      lang: ["a language tag", (tag) => typeof tag === "string"],
      ...CALL_OPTIONS,
    });
    if (!Number.isInteger(x) || !Number.isInteger(y))
      throw new RangeError(`x and y must be integers, got ${inspect(x)} and ${inspect(y)}`);
    await this.#pendingChanges;
    return this.#session.request(
      "explain",
      { ...this.#withExplicitTime(this.#lastRenderSettings), x, y, lang: options.lang },
      options,
    );
  }

  /**
   * Sets values by property path: `{ "green.ZTest": "Always", "hero._Color": "#f00", "camera.position": [0, 2, -5] }`.
   * `null` undoes the earlier sets of a path, or removes the key if there were none. If any value is rejected, the
   * scene is unchanged.
   */
  async set(settings: JsonObject): Promise<void> {
    const copy = copySettings(settings);
    const change = this.#pendingChanges.then(() => this.#applySettings(copy));
    this.#pendingChanges = change.catch(() => {});
    return change;
  }

  /** Frees the scene's memory in the engine. Frames stay valid. */
  async dispose(): Promise<void> {
    await this.#pendingChanges;
    this.#loaded = this.#editState = undefined;
    await this.#session.close();
  }

  async #applySettings(settings: JsonObject): Promise<void> {
    const previous = this.#loaded;
    if (!previous) throw new Error("the scene has been disposed");
    const source = this.#editState?.source ?? (await readSceneSource(this.#session, previous.document));
    const log = (this.#editState?.log ?? new EditLog(source.scene)).append(settings, this.description);
    try {
      await this.#load(source.createDocument(log.scene));
      rejectMisspelledKeys(
        log.edits.filter(({ text }) => Object.hasOwn(settings, text)),
        this.diagnostics,
      );
    } catch (error) {
      await this.#load(previous);
      throw error;
    }
    this.#editState = { source, log };
  }

  #formatDiagnostics(diagnostics: Diagnostic[], loaded: EditedDocument | undefined): Diagnostic[] {
    return this.#input.formatPaths(loaded ? diagnostics.map(loaded.relocate) : diagnostics);
  }

  async #load(loaded: EditedDocument, options: CallOptions = {}): Promise<void> {
    const result = await this.#session.load(loaded.document, options);
    const diagnostics = this.#formatDiagnostics(result.diagnostics, loaded);
    if (!result.description || hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    this.#loaded = loaded;
    this.description = result.description;
    this.diagnostics = diagnostics;
  }

  /** Makes `time` explicit, because a request without settings refers to whichever frame was planned last. */
  #withExplicitTime(settings: FrameSelection): FrameSelection {
    return { ...settings, time: settings.time ?? this.description.time };
  }

  /** Returns the handle through which `assertImage` inspects a frame, even after the scene is changed or disposed. */
  #createOrigin(document: SceneDocument | undefined, renderSettings: FrameSelection): FrameOrigin {
    const settings = this.#withExplicitTime(renderSettings);
    const { objects } = this.description;
    const runInSession = async <Result>(query: (session: Session) => Promise<Result>) => {
      if (!document || document === this.#loaded?.document) return query(this.#session);
      const session = this.#engine.openSession();
      return session
        .load(document)
        .then(() => query(session))
        .finally(() => session.close());
    };
    return {
      explain: (x, y) => runInSession((session) => session.request("explain", { ...settings, x, y })),
      async isBlank() {
        const { stats, draws } = await runInSession((session) => session.request("countFrameWork", settings));
        // A scene that has only props is testing its skybox or an image effect, so every draw counts.
        if (objects.some(({ prop }) => !prop)) return stats.written === 0;
        return draws.every(({ fragments }) => fragments.written === 0);
      },
    };
  }
}
