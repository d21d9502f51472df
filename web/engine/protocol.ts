// The worker protocol: the name, parameters and result of every request, and the messages that carry them.
// src/bindings has one handler for each request, and tests/browser/protocol.test.mjs checks it against this file.
// Pixel coordinates have their origin at the top left, and image rows are in top-down order.
import type { SceneJson, Size, Vector3 } from "./scene-json.ts";

// Enumerations. Their order is that of the engine's tables, which `getProtocolTables` returns.

export const SEVERITIES = ["warning", "error"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const RENDER_STATE_COMMANDS = [
  "Queue",
  "Cull",
  "ZTest",
  "ZWrite",
  "Blend",
  "BlendOp",
  "ColorMask",
  "Offset",
  "Stencil",
  "AlphaToMask",
] as const;
export type RenderStateCommand = (typeof RENDER_STATE_COMMANDS)[number];

export const STATE_SOURCES = ["default", "shader", "material", "pipeline"] as const;
export type StateSource = (typeof STATE_SOURCES)[number];

export const PROPERTY_TYPES = ["float", "int", "color", "vector", "range", "2d", "cube", "3d", "2darray"] as const;
export type PropertyType = (typeof PROPERTY_TYPES)[number];

/** "auto" selects the GPU if WebGL2 is available and can draw the frame, and otherwise the CPU. "gpu" fails then. */
export const BACKEND_CHOICES = ["cpu", "gpu", "auto"] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];
export type BackendName = Exclude<BackendChoice, "auto">;

export const BUFFER_NAMES = ["color", "depth", "stencil"] as const;
export type BufferName = (typeof BUFFER_NAMES)[number];

export const COMPARED_BUFFER_NAMES = ["color", "alpha", "depth", "stencil"] as const;
export type ComparedBufferName = (typeof COMPARED_BUFFER_NAMES)[number];

/** Overdraw is always counted on the CPU. */
export const VIEW_NAMES = ["color", "alpha", "depth", "stencil", "overdraw"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

export const CAUSE_NAMES = [
  "same",
  "inherited",
  "rounding",
  "texture filtering",
  "shader precision",
  "coverage",
  "depth tie",
  "unexplained",
] as const;
export type Cause = Exclude<(typeof CAUSE_NAMES)[number], "same" | "unexplained">;

export const OUTCOMES = ["culled", "discarded", "stencil-failed", "depth-failed", "passed"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const HISTORY_STAGES = ["order", "cull", "shader", "input", "stencil", "depth", "blend"] as const;
export type HistoryStage = (typeof HISTORY_STAGES)[number];

export const OVERLAY_NAMES = ["overdraw", "wireframe", "tests", "nan"] as const;
export type OverlayName = (typeof OVERLAY_NAMES)[number];

export const GRIDS = ["none", "pixels", "units"] as const;
export type Grid = (typeof GRIDS)[number];

// Common types.

export type Vector4 = [number, number, number, number];
export type Range = [min: number, max: number];
/** JSON cannot represent NaN and the infinities, so those are strings. */
export type FloatValue = number | string;
/** A BCP 47 tag. Any "zh" tag selects Simplified Chinese, and every other tag English. */
export type LanguageTag = string;
type Empty = Record<string, never>;

/** Lines and columns are 1-based. Line 0 refers to the entire file. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Location {
  severity: Severity;
  id: string;
  message: string;
  hint: string;
}

/** Opaque RGBA8 pixels for display: `new ImageData(pixels, width, height)`. */
export interface DisplayImage {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

// Loading.

export interface LoadRequest {
  /** The path of the scene file or standalone shader. */
  entry: string;
  /** Scene JSON, in UTF-8, that overrides the entry's text. */
  scene?: Uint8Array;
  /** Whether built-in headers are used without looking for a local override, which would cost round trips. */
  isRemote?: boolean;
}

/** The effective value of a render state, and its origin. */
export interface StateValue extends Location {
  /** The command's arguments in ShaderLab syntax: "SrcAlpha One", "{ Ref 1 Comp Equal }", "Geometry+1". */
  text: string;
  source: StateSource;
  /** The property that supplied the value, if the command names one in brackets; otherwise empty. */
  property: string;
}

export interface PassDescription extends Location {
  name: string;
  lightMode: string;
  state: Record<Exclude<RenderStateCommand, "Queue">, StateValue>;
}

export interface PropertyDescription {
  name: string;
  label: string;
  type: PropertyType;
  /** The text between each pair of brackets, such as "Toggle(FOG)". */
  attributes: string[];
  range?: Range;
  /** The effective value: one number, four (colors as in the scene file), or a texture's file or default name. */
  value: number | number[] | string;
  /** The shader's default, in the same form. */
  default: number | number[] | string;
}

export interface MaterialDescription {
  /** The key in the scene's `materials`, or the object's name if the material is inline. */
  name: string;
  shaderName: string;
  shaderFile: string;
  /** False if the shader has errors, in which case its objects are drawn magenta. */
  ok: boolean;
  queue: StateValue & { value: number };
  passes: PassDescription[];
  properties: PropertyDescription[];
}

export interface ObjectDescription {
  name: string;
  /** An index into the description's `materials`, or -1 if the object has no material. */
  material: number;
  /** The indices of all of the object's materials, of which `material` is the first. */
  materials: number[];
  /** Whether the object is background geometry, which statistics exclude. */
  prop: boolean;
  /** The bounding sphere in world space. */
  center: Vector3;
  radius: number;
}

export interface CameraPose {
  position: Vector3;
  /** Euler angles in degrees. */
  rotation: Vector3;
  /** Half the height of the view volume; absent for a perspective camera. */
  orthographicSize?: number;
}

export interface CameraDescription extends CameraPose {
  /** The vertical field of view in degrees. An orthographic camera does not use it. */
  fov: number;
  near: number;
  far: number;
}

/** A loaded scene with all defaults applied. */
export interface SceneDescription {
  size: Size;
  time: number;
  camera: CameraDescription;
  /** Whether the alpha of the main camera's `background` is less than 1. */
  hasTransparentBackground: boolean;
  /** In the order of the scene's `objects`. */
  objects: ObjectDescription[];
  materials: MaterialDescription[];
}

export interface LoadResult {
  diagnostics: Diagnostic[];
  /** Absent if the input cannot be drawn, in which case the session keeps its previous scene. */
  description?: SceneDescription;
}

// Rendering.

/**
 * Selects a frame. Omitted fields default to the scene's values, and changing them does not reload the scene.
 * A request other than `render` that omits all three refers to the most recently planned frame.
 */
export interface FrameSelection {
  size?: Size;
  /** In seconds. */
  time?: number;
  camera?: Partial<CameraDescription>;
}

export interface FrameSettings extends FrameSelection {
  /** The number of commands to execute, from the start of the frame. Defaults to all. */
  commands?: number;
}

export interface RenderRequest extends FrameSettings {
  /** Defaults to "cpu". */
  backend?: BackendChoice;
  /** The display images to return. */
  views?: ViewName[];
  /** The raw buffers to return. */
  buffers?: BufferName[];
  /** Returns `stats`. They are always counted on the CPU, which slows it down. */
  stats?: boolean;
  /** Returns `draws`. */
  listDraws?: boolean;
}

/** One of the main camera's draws. */
export interface ListedDraw {
  /** The index into the frame's commands. */
  command: number;
  object: string;
  pass: number;
}

/** Excludes the skybox and `prop` objects. */
export interface FrameStats {
  draws: number;
  triangles: number;
  /** The number of fragments rasterized, before any test. */
  fragments: number;
  /** The number of fragments that passed every test. */
  written: number;
}

export interface RenderResult {
  width: number;
  height: number;
  backend: BackendName;
  /** The time to execute the commands and wait for their completion. */
  milliseconds: number;
  /** The number of commands in the entire frame, regardless of the request's `commands`. */
  commandCount: number;
  /** Whether the frame depends on time. */
  animated: boolean;
  /** Reported while planning or drawing, such as a variant that does not compile or an infinite loop. */
  diagnostics: Diagnostic[];
  views: Partial<Record<ViewName, DisplayImage>>;
  color?: Uint8Array<ArrayBuffer>;
  /** From 0 at the near plane to 1 at the far plane. */
  depth?: Float32Array<ArrayBuffer>;
  stencil?: Uint8Array<ArrayBuffer>;
  stats?: FrameStats;
  draws?: ListedDraw[];
}

export interface ViewRequest extends FrameSettings {
  /** Defaults to "cpu". */
  backend?: BackendChoice;
  buffer: ViewName;
}

export interface View extends DisplayImage {
  /** The displayed range: distances for depth, stored values for stencil, fragment counts for overdraw. */
  range: Range;
}

// Shader source.

/** The compiler's output for one pass. `hlsl` is generated only for surface and fixed-function passes. */
export interface GeneratedCode {
  hlsl: string;
  vertexGlsl: string;
  fragmentGlsl: string;
}

/** The engine's keyword tables, for menus and completion. A state value's index is its Unity enum value. */
export interface LanguageKeywords {
  compare: string[];
  cull: string[];
  blendFactor: string[];
  blendOp: string[];
  stencilOp: string[];
  queues: Record<string, number>;
  intrinsics: string[];
}

/** The contents of the built-in headers, for syntax highlighting and completion. */
export interface HeaderSymbols {
  /** The headers' file names. */
  headers: string[];
  /** The functions, macros and uniforms that they declare. */
  symbols: string[];
}

// Comparison of the back ends. docs/comparison.md describes it.

/** Pixel counts: `differing` is `unexplained` plus the sum of `causes`. */
export interface CauseCounts {
  pixels: number;
  differing: number;
  unexplained: number;
  causes: Record<Cause, number>;
}

export interface CompareRequest extends FrameSettings {
  /** Returns `causeMaps`, `differenceImages` and `cpuBuffers`. */
  includeImages?: boolean;
}

/** A pixel differs if its color, alpha, depth or stencil does. */
export interface Comparison extends CauseCounts {
  width: number;
  height: number;
  /** The driver's rasterization rules, from calibration draws. The CPU back end adopts them for the comparison. */
  measured: {
    subpixelBits: number;
    tieRule: string;
    fineDerivatives: boolean;
    interpolatesUnsnapped: boolean;
    mirrorsSampleDepth: boolean;
  };
  buffers: Record<ComparedBufferName, CauseCounts>;
  /** The number of pixels whose color or alpha differs by more than 2/255. */
  beyondTwoSteps: number;
  largestColorDifference: number;
  /** The render targets that later draws read. Each is compared from identical inputs. */
  targets: (CauseCounts & { name: string })[];
  /** The first few unexplained pixels. */
  examples: {
    target: string;
    buffer: ComparedBufferName;
    x: number;
    y: number;
    cpu: FloatValue[];
    gpu: FloatValue[];
  }[];
  /** The color of each of `CAUSE_NAMES` in `differenceImages`, as "#rrggbb". */
  legend: string[];
  diagnostics: Diagnostic[];
  /** One index into `CAUSE_NAMES` per pixel. */
  causeMaps?: Record<ComparedBufferName, Uint8Array>;
  /** RGBA8: the dimmed image, with each differing pixel in the color of its cause. */
  differenceImages?: Record<ComparedBufferName, Uint8Array>;
  /** The CPU's buffers, rendered with the rules in `measured`. */
  cpuBuffers?: { color: Uint8Array; depth: Float32Array; stencil: Uint8Array };
}

// Pixel history. docs/history.md describes it.

export interface EffectiveState {
  word: RenderStateCommand;
  /** In ShaderLab syntax. */
  value: string;
  source: StateSource;
  file?: string;
  line?: number;
  property?: string;
  /** The value's origin as localized text: "Leaf.shader:12", "the default". */
  origin: string;
}

/** The draw or clear that last wrote a value. */
export interface LastWriter {
  command: number;
  name: string;
}

/** One triangle that covers the pixel. */
export interface HistoryEvent {
  object: string;
  pass: number;
  /** A one-sentence summary. */
  text: string;
  outcome: Outcome;
  /** The index into the frame's commands. */
  command: number;
  /** The index into the scene's objects, or -1. */
  objectIndex: number;
  triangle: number;
  instance: number;
  frontFacing: boolean;
  lightMode: string;
  light: string;
  queue: number;
  /** With MSAA, the samples that had this outcome. The values below are those of the first. */
  samples: number[];
  /** One sentence for each pipeline stage that the fragment reached. */
  steps: { stage: HistoryStage; text: string }[];
  states: EffectiveState[];
  /** The fragment shader's output. Absent for a culled triangle, as are `stencil`, `depth` and `color`. */
  output?: FloatValue[];
  stencil?: { ref: number; before: number; after: number; passed: boolean; writer?: LastWriter };
  depth?: { value: number; before: number; after: number; passed: boolean; writer?: LastWriter };
  /** The blend operands, from 0 to 1; linear in a linear-space scene. */
  color?: { before: Vector4; after: Vector4; sourceFactor: Vector4; destinationFactor: Vector4 };
}

/** A diagnosis of a common mistake at a pixel or on an object. docs/history.md lists the ids. */
export interface Finding {
  id: string;
  object: string;
  /** The index into the scene's objects, or -1. */
  objectIndex: number;
  text: string;
}

export interface ExplainRequest extends FrameSettings {
  x: number;
  y: number;
  lang?: LanguageTag;
  /** Appends the result of `diagnoseVisibility` to `findings`. Defaults to true if no object covers the pixel. */
  includeInvisibleObjects?: boolean;
}

export interface History {
  x: number;
  y: number;
  /** The text of the highest-priority finding. */
  summary: string;
  /** The id of that finding. */
  cause: string;
  /** The remaining findings. */
  findings: Finding[];
  /** The triangles drawn to the main target, in draw order. Clears are not listed. */
  events: HistoryEvent[];
  /** The final MSAA resolve and the image effect passes, in command order. */
  afterwards: { command: number; text: string }[];
  /** The final RGBA8 value. */
  color: Vector4;
  depth: number;
  stencil: number;
}

// Counters, overlays and variable watches.

/** The work of one draw, as an immediate-mode GPU with early Z would count it. */
export interface DrawCounters {
  command: number;
  object: string;
  pass: number;
  triangles: { submitted: number; outside: number; culled: number; clipped: number };
  fragments: {
    rasterized: number;
    rejectedEarly: number;
    shaded: number;
    discarded: number;
    rejectedLate: number;
    written: number;
  };
}

export interface OverlayRequest extends FrameSelection {
  overlay: OverlayName;
  /** The draw to visualize, over the image as it is after that draw. Defaults to all of the main camera's draws. */
  command?: number;
  lang?: LanguageTag;
}

export interface Overlay extends DisplayImage {
  legend: { color: string; text: string }[];
}

export interface WatchVariable extends Location {
  name: string;
  /** The HLSL type, such as "float3". */
  type: string;
  function: string;
}

/** Selects a pass of a material. At least one of `objectIndex` and `material` is required. */
export interface WatchTarget extends FrameSelection {
  /** Restricts the watch to one object. An image effect has no object. */
  objectIndex?: number;
  /** An index into the description's `materials`. Defaults to the object's first material. */
  material?: number;
  pass: number;
}

export interface WatchRequest extends WatchTarget {
  /** An index into the result of `listWatchVariables`. */
  variable: number;
  x?: number;
  y?: number;
}

export interface WatchResult extends DisplayImage {
  /** The values that are displayed as black and as white. */
  range: Range;
  /** The variable's components at (x, y); null if the pass has no fragment there. */
  values: FloatValue[] | null;
}

// The frame inspector. All lengths are in device pixels.

/** A rasterized character. `left` and `top` are its offset from the pen position, which is at the top of the line. */
export interface InspectorGlyph {
  /** The Unicode code point. */
  code: number;
  advance: number;
  left: number;
  top: number;
  width: number;
  height: number;
  /** From 0 to 255 for each pixel. */
  coverage: number[];
}

/** One input event. `isButtonDown` is the primary button's state; `key` is a `KeyboardEvent.key`. */
export type InspectorInput = { x?: number; y?: number; isButtonDown?: boolean; scroll?: number; key?: string };

export interface InspectorRequest {
  width: number;
  height: number;
  /** Device pixels per CSS pixel. */
  scale: number;
  lineHeight: number;
  isDarkTheme: boolean;
  lang: LanguageTag;
  glyphs: InspectorGlyph[];
  input: InspectorInput[];
  /** Returns an image even if nothing has changed. */
  redraw: boolean;
}

export interface InspectorResult {
  /** The code points to rasterize and send in the next request. */
  missingGlyphs: number[];
  /** Absent while glyphs are missing, and if nothing has changed. */
  image?: DisplayImage;
  /** The rectangle of `image` that displays the inspected surface: left, top, width, height. */
  imageRect: Vector4;
  /** The index of the selected command. */
  command: number;
  /** The selection as localized text. */
  description: string;
  /** Whether the pointer is over a scrollable region. */
  capturesWheel: boolean;
  /** The pixel of the camera's image that the input clicked. */
  pickedPixel?: [x: number, y: number];
}

// Textbook algorithms. docs/algorithms.md describes them.

export type Value = number | boolean | string | Value[];
/** Name-value pairs, in the order in which the algorithm defines them. */
export type Variables = [name: string, value: Value][];
export type Point = [x: number, y: number];
export type Bounds = [left: number, bottom: number, right: number, top: number];

/** Input values by name. An `undefined` input is omitted from the request, and the algorithm uses its default. */
export type Inputs = Record<string, Value | Uint8Array | undefined>;

export interface InputsRequest {
  inputs: Record<string, Value>;
  /** The `volume` input, if it is raw bytes. */
  volume?: Uint8Array;
  /** The language of error messages. */
  lang?: LanguageTag;
}

export interface StepData {
  action: string;
  variables: Variables;
}

export interface DrawAlgorithmRequest extends InputsRequest {
  id: string;
  /** Selects the step: 0 is the first, and 1 the last. */
  progress: number;
  bounds: Bounds;
  grid: Grid;
  size: [width: number, height: number];
  /** Image pixels per CSS pixel. */
  pixelRatio: number;
}

export interface DrawAlgorithmResult {
  image: DisplayImage;
  labels: { text: string; position: Point; color: Vector4 }[];
  stepIndex: number;
  stepCount: number;
  step: StepData;
  result: Variables;
}

/** `positions` and `normals` are the bytes of float32 triples, and `indices` those of uint32 values. */
export interface IsosurfaceResult {
  positions: Uint8Array;
  normals: Uint8Array;
  indices: Uint8Array;
  milliseconds: number;
}

// The rasterizer's internals.

/** A generated kernel. docs/rasterizer.md describes its name. */
export interface KernelListing {
  name: string;
  /** A WebAssembly module with a name section. */
  module: Uint8Array;
}

// Requests.

export interface Requests {
  /** Loads a scene, which becomes the session's unless it cannot be drawn. */
  load: { request: LoadRequest; result: LoadResult };
  /** Compiles every pass, and each keyword once, without changing the session's scene. */
  check: { request: LoadRequest; result: { diagnostics: Diagnostic[] } };
  /** Frees the session. */
  close: { request: Empty; result: Empty };

  // These require a loaded scene.
  /** Returns the scene as strict JSON, without comments. For a standalone shader, returns its preview scene. */
  getSceneJson: { request: Empty; result: SceneJson };
  /** `material` is an index into the description's `materials`. */
  getGeneratedCode: { request: { material: number; pass: number }; result: GeneratedCode };
  render: { request: RenderRequest; result: RenderResult };
  renderView: { request: ViewRequest; result: View };
  renderOverlay: { request: OverlayRequest; result: Overlay };
  compare: { request: CompareRequest; result: Comparison };
  explain: { request: ExplainRequest; result: History };
  /** Returns the reason that each invisible object contributes to no pixel. */
  diagnoseVisibility: { request: FrameSelection & { lang?: LanguageTag }; result: { findings: Finding[] } };
  countFrameWork: { request: FrameSelection; result: { stats: FrameStats; draws: DrawCounters[] } };
  listWatchVariables: { request: WatchTarget; result: { variables: WatchVariable[] } };
  renderWatch: { request: WatchRequest; result: WatchResult };
  updateInspector: { request: InspectorRequest; result: InspectorResult };
  /** Renders a frame on the CPU and returns the kernels generated for it. Not in the figure engine. */
  listKernels: {
    request: FrameSelection & { disableFastPaths?: boolean };
    result: { kernels: KernelListing[]; diagnostics: Diagnostic[] };
  };

  // These require no scene.
  /** Reverts the damage that blogs and chat programs do to pasted shaders, such as curly quotes. */
  repairSource: { request: { text: string }; result: { text: string; changes: string[] } };
  getKeywords: { request: Empty; result: LanguageKeywords };
  /** Downloads every bundle that has a header. */
  getHeaderSymbols: { request: Empty; result: HeaderSymbols };
  runAlgorithm: { request: InputsRequest & { id: string }; result: { steps: StepData[]; result: Variables } };
  drawAlgorithm: { request: DrawAlgorithmRequest; result: DrawAlgorithmResult };
  extractIsosurface: { request: InputsRequest; result: IsosurfaceResult };
  /** Returns counters of the last frame rendered on the CPU. Not in the figure engine. */
  getRasterizerCounters: { request: Empty; result: { workerTileCount: number } };
  /** Returns the names of the engine's handlers, and its tables for this file's enumerations. */
  getProtocolTables: { request: Empty; result: { requestNames: string[]; enumerations: Record<string, string[]> } };
}

export type RequestName = keyof Requests;
export type RequestParameters<Name extends RequestName> = Requests[Name]["request"];
export type RequestResult<Name extends RequestName> = Requests[Name]["result"];

// Messages between the client and the worker.

/** "figure" omits the inspector, variable watches, the textbook algorithms, model import and text textures. */
export type EngineVariant = "figure" | "full";

export interface EngineStatus {
  /** The WebGL2 driver's name; null if WebGL2 is unavailable or its context is lost. */
  driver: string | null;
}

/** Why a file could not be read. */
export interface FileFailure {
  failure: string;
  isNotFound: boolean;
}

/** Selects the files in `directory` whose names end in `extension`, ignoring case. */
export interface ListingQuery {
  /** Empty for the directory of a path that has no slash. */
  directory: string;
  /** In lowercase, with the dot: ".shader". */
  extension: string;
  isRecursive: boolean;
}

/** A group of built-in headers and shaders. Paths are relative to shaders/, such as "include/UnityCG.cginc". */
export interface BuiltinBundle {
  /** Only in the common bundle: every built-in file, with the names of the bundles to download for it. */
  index?: { path: string; shaderName?: string; bundles: string[] }[];
  /** Maps paths to contents. */
  texts: Record<string, string>;
}

/** What the client must supply before it repeats a call. */
export interface MissingFiles {
  paths: string[];
  /** Paths from the index of built-in files. */
  builtinPaths: string[];
  listings: ListingQuery[];
}

/** A message from the client to the worker. */
export interface Call<Name extends RequestName = RequestName> {
  session: number;
  name: Name;
  request: RequestParameters<Name>;
  /** Stored in the session before the request runs, as are `listings`. */
  files: ({ path: string; contents: string | Uint8Array } | ({ path: string } & FileFailure))[];
  listings: { query: ListingQuery; paths: string[] }[];
  /** The bundles that the worker has not received yet. All of its sessions share them. */
  bundles: BuiltinBundle[];
  /** Shared memory that the client sets to 1 to cancel the request. */
  cancelFlag?: Int32Array;
}

/** The worker's response to a Call. `needsFullEngine` means that the "full" variant can execute the request. */
export type Reply<Name extends RequestName = RequestName> =
  { result: RequestResult<Name> } | { missing: MissingFiles } | { error: string; needsFullEngine: boolean };

/** A message from the worker to the client. After `crash` the worker must be terminated. */
export type WorkerMessage = { reply: Reply } | { status: EngineStatus } | { crash: string };
