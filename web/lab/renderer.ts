// The render scheduler: keeps the frame in sync with the document and the view state. It runs one request at a time,
// coalesces changes that arrive meanwhile, and is idle while nothing changes.
import { batch, computed, effect, signal } from "@preact/signals-core";
import { deduplicateDiagnostics, hasErrors } from "../engine/diagnostics.ts";
import type {
  BackendName,
  Comparison,
  Diagnostic,
  Finding,
  FrameSettings,
  History,
  LanguageKeywords,
  RenderRequest,
  RenderResult,
  ViewName,
  WatchResult,
} from "../engine/protocol.ts";
import { CancellableTask } from "../widgets/cancellable-task.ts";
import type { LoadedScene } from "../widgets/controls.ts";
import { formatError } from "../widgets/language.ts";
import { resolveCamera } from "../widgets/orbit.ts";
import type { Project } from "../widgets/project.ts";
import type { JsonObject } from "../widgets/scene.ts";
import { documentOrigin, project } from "./document.ts";
import { type Files, toSceneDocument } from "./files.ts";
import { language, t } from "./preferences.ts";
import * as state from "./view-state.ts";

export interface Frame {
  width: number;
  height: number;
  buffer: ViewName;
  settings: FrameSettings;
  results: Partial<Record<BackendName, RenderResult>>;
  /** The GPU was requested, but the CPU drew the frame. */
  isGpuFallback: boolean;
  /** The same for both back ends. */
  commandCount: number;
  animated: boolean;
}

/** How long the frame must be unchanged before `runIdleAnalysis` starts. */
const IDLE_DELAY_MS = 300;

export const session = state.engine.openSession();
export const languageKeywords = signal<LanguageKeywords | undefined>(undefined);
export const loadedScene = signal<LoadedScene | undefined>(undefined);
export const frame = signal<Frame | undefined>(undefined);
/** Frame time in milliseconds for each displayed back end. */
export const frameTimes = signal<Partial<Record<BackendName, number>>>({});
export const pixelHistory = signal<History | undefined>(undefined);
export const watchResult = signal<WatchResult | undefined>(undefined);
/** The legend of the depth, stencil or overdraw image. */
export const legend = signal<{ color?: string; text: string }[]>([]);
export const absentObjects = signal<Finding[]>([]);
export const comparison = signal<{ result: Comparison; frame: Frame } | undefined>(undefined);
/** Whether the displayed frame is out of date because the current document has errors. */
export const isStale = signal(false);
export const isBusy = signal(false);
/** Why the last request failed: it was aborted, or the engine ran out of memory or failed to download. */
export const failureMessage = signal<string | undefined>(undefined);

const loadDiagnostics = signal<Diagnostic[]>([]);
const drawDiagnostics = signal<Diagnostic[]>([]);
export const diagnostics = computed(() => deduplicateDiagnostics([...loadDiagnostics.value, ...drawDiagnostics.value]));

const needsPixelValues = computed(() => state.zoom.value.scale > 1);
const reloadCount = signal(0);

/** The project that the engine session has loaded. */
let loadedProject: Project | undefined;
let loadedFiles: Files | undefined;
/** The last version of the files that loaded without errors. */
let lastGoodFiles: Files | undefined;
let needsRedraw = false;
let needsPixelQueries = false;
let isRunning = false;
let abortController = new AbortController();
let endIdleWait = () => {};
const analysisTask = new CancellableTask();

/** Reloads the document without falling back to `lastGoodFiles`, so that a broken shader renders magenta. */
export function discardLastGoodFiles(): void {
  lastGoodFiles = loadedProject = undefined;
  reloadCount.value = reloadCount.peek() + 1;
}

/** Aborts the request in progress. */
export function abortRendering(): void {
  abortController.abort(new Error(t("Rendering was stopped.", "绘制已停止。")));
}

const getRequestOptions = (extraSignal?: AbortSignal) => ({
  signal: extraSignal ? AbortSignal.any([abortController.signal, extraSignal]) : abortController.signal,
});

function isEqualExcept(a: JsonObject, b: JsonObject, ...ignoredKeys: string[]): boolean {
  return Object.keys({ ...a, ...b }).every((key) => ignoredKeys.includes(key) || a[key] === b[key]);
}

/** Returns whether only the pose of a free camera changed. The pose is sent with each request and needs no reload. */
function isCameraOnlyChange(before: Project, after: Project): boolean {
  const [oldCamera = {}, newCamera = {}] = [before.scene.camera, after.scene.camera];
  const isFree =
    !newCamera.parent &&
    !newCamera.keyframes &&
    !newCamera.lookAt &&
    !oldCamera.orthographicSize === !newCamera.orthographicSize;
  return (
    before.files === after.files &&
    (before.scene !== after.scene || before.sceneText === after.sceneText) &&
    isEqualExcept(before.scene, after.scene, "camera") &&
    (oldCamera === newCamera ||
      (isFree && isEqualExcept(oldCamera, newCamera, "position", "rotation", "orthographicSize")))
  );
}

async function loadProject(current: Project): Promise<void> {
  const loadWithFiles = (files: Files) => {
    if (files !== loadedFiles) session.invalidateFiles();
    loadedFiles = files;
    return session.load(toSceneDocument(current, files), getRequestOptions());
  };
  const originAtStart = documentOrigin.peek();
  const result = await loadWithFiles(current.files);
  const hasLoadErrors = hasErrors(result.diagnostics);
  const fallbackFiles = hasLoadErrors && lastGoodFiles !== current.files ? lastGoodFiles : undefined;
  const { description } = fallbackFiles ? await loadWithFiles({ ...current.files, ...fallbackFiles }) : result;
  if (originAtStart !== documentOrigin.peek()) return;
  if (!hasLoadErrors) lastGoodFiles = current.files;
  loadedProject = current;
  batch(() => {
    loadDiagnostics.value = result.diagnostics;
    isStale.value = Boolean(fallbackFiles) || !description;
    if (description) loadedScene.value = { scene: project.peek().scene, description };
  });
}

function getFrameSettings(current: Project): FrameSettings {
  const { position, rotation, orthographicSize } = resolveCamera(current.scene);
  const camera =
    loadedProject?.scene.camera === current.scene.camera ? undefined : { position, rotation, orthographicSize };
  return { camera, time: state.time.peek(), commands: state.commandLimit.peek() };
}

async function renderFrame(): Promise<void> {
  languageKeywords.value ??= await session.request("getKeywords", {}, getRequestOptions());
  const current = project.peek();
  if (!loadedProject || !isCameraOnlyChange(loadedProject, current)) await loadProject(current);
  const loaded = loadedScene.peek();
  if (!loaded) return;
  const [view, buffer] = [state.effectiveView.peek(), state.selectedBuffer.peek()];
  const valueBuffer = buffer === "depth" || buffer === "stencil" ? buffer : "color";
  const settings = getFrameSettings(current);
  const request: RenderRequest = {
    ...settings,
    views: [buffer],
    buffers: needsPixelValues.peek() ? [valueBuffer] : [],
  };
  const results: Frame["results"] = {};
  for (const backend of view === "gpu" || view === "cpu" ? [view] : (["gpu", "cpu"] as const)) {
    // "auto" falls back to the CPU if the WebGL2 context is lost, or if the driver lacks a feature.
    const result = await session.request(
      "render",
      { ...request, backend: backend === "gpu" ? "auto" : "cpu" },
      getRequestOptions(),
    );
    results[result.backend] = result;
    if (result.backend !== backend) break;
  }
  if (!loadedScene.peek()) return;
  const { width, height, commandCount, animated } = (results.cpu ?? results.gpu) as RenderResult;
  batch(() => {
    if (buffer !== frame.peek()?.buffer) legend.value = [];
    frame.value = {
      width,
      height,
      buffer,
      settings,
      results,
      isGpuFallback: view !== "cpu" && !results.gpu,
      commandCount,
      animated,
    };
    frameTimes.value = { cpu: results.cpu?.milliseconds, gpu: results.gpu?.milliseconds };
    drawDiagnostics.value = Object.values(results).flatMap((result) => result.diagnostics);
    if (loaded.scene !== project.peek().scene) loadedScene.value = { ...loaded, scene: project.peek().scene };
  });
}

/** Updates the pixel history and the variable watch, which are fast enough to run after every frame. */
async function runPixelQueries(currentFrame: Frame): Promise<void> {
  const [x = -1, y = -1] = state.selectedPixel.peek() ?? [];
  const position = x >= 0 && y >= 0 && x < currentFrame.width && y < currentFrame.height ? { x, y } : undefined;
  const settings = { commands: currentFrame.settings.commands };
  pixelHistory.value =
    position &&
    (await session.request("explain", { ...position, ...settings, lang: language.peek() }, getRequestOptions()));
  const watchTarget = state.dockPanel.peek() === "watch" ? state.watchTarget.peek() : undefined;
  watchResult.value =
    watchTarget && (await session.request("renderWatch", { ...watchTarget, ...position }, getRequestOptions()));
}

async function fetchLegend({ buffer }: Frame): Promise<typeof legend.value> {
  const settings = { commands: state.commandLimit.peek() };
  if (buffer === "color" || buffer === "alpha") return [];
  if (buffer === "overdraw") {
    return (
      await session.request(
        "renderOverlay",
        { ...settings, overlay: buffer, lang: language.peek() },
        getRequestOptions(),
      )
    ).legend;
  }
  const { range } = await session.request("renderView", { ...settings, backend: "cpu", buffer }, getRequestOptions());
  const [min, max] = range.map((value) => Number(value.toPrecision(3))) as [number, number];
  if (buffer === "stencil") return [{ text: t("Values from {0} to {1}", "数值从 {0} 到 {1}", min, max) }];
  return [{ text: t("Distances from {0} to {1}", "距离从 {0} 到 {1}", min, max) }];
}

/** Renders the frame again to time it, because the first frame after a change includes shader compilation. */
async function measureFrameTimes({ results, settings }: Frame): Promise<void> {
  for (const { backend } of Object.values(results)) {
    const result = await session.request(
      "render",
      { ...settings, backend: backend === "gpu" ? "auto" : backend },
      getRequestOptions(),
    );
    frameTimes.value = { ...frameTimes.peek(), [result.backend]: result.milliseconds };
  }
}

let analyzedFrame: Frame | undefined;

/** Runs the back-end comparison and the absent-object search after an idle delay. Both render the frame many times. */
async function runIdleAnalysis(currentFrame: Frame): Promise<void> {
  await new Promise<void>((resolve) => {
    endIdleWait = resolve;
    setTimeout(resolve, IDLE_DELAY_MS);
  });
  if (needsRedraw || needsPixelQueries) return;
  legend.value = await fetchLegend(currentFrame);
  await measureFrameTimes(currentFrame);
  if (needsRedraw || needsPixelQueries) return;
  const finished = await analysisTask.run(async (signal) => {
    if (currentFrame.results.cpu && currentFrame.results.gpu) {
      const request = { includeImages: true, commands: currentFrame.settings.commands };
      comparison.value = {
        result: await session.request("compare", request, getRequestOptions(signal)),
        frame: currentFrame,
      };
    }
    if (needsRedraw) return;
    absentObjects.value = (
      await session.request("diagnoseVisibility", { lang: language.peek() }, getRequestOptions(signal))
    ).findings;
    analyzedFrame = currentFrame;
  });
  needsRedraw ||= !finished;
}

/** Runs the highest-priority pending job. Returns false if there is none. */
async function runNextJob(): Promise<boolean> {
  const currentFrame = frame.peek();
  if (needsRedraw) {
    needsRedraw = false;
    needsPixelQueries = true;
    await renderFrame();
  } else if (currentFrame && needsPixelQueries) {
    needsPixelQueries = false;
    await runPixelQueries(currentFrame);
  } else if (currentFrame && currentFrame !== analyzedFrame && !state.isPlaying.peek()) {
    await runIdleAnalysis(currentFrame);
  } else {
    return false;
  }
  return true;
}

async function runRenderLoop(): Promise<void> {
  isRunning = isBusy.value = true;
  for (let hasMoreJobs = true; hasMoreJobs; ) {
    try {
      hasMoreJobs = await runNextJob();
      failureMessage.value = undefined;
    } catch (error) {
      failureMessage.value = formatError(error, language.peek());
      state.isPlaying.value = false;
      abortController = new AbortController();
      loadedProject = undefined;
      hasMoreJobs = needsRedraw;
    }
  }
  isRunning = isBusy.value = false;
}

/** Calls `invalidate` and starts the render loop whenever one of `inputs` changes while a scene is open. */
function invalidateOnChange(inputs: { value: unknown }[], invalidate: () => void): void {
  effect(() => {
    for (const input of inputs) input.value;
    if (!documentOrigin.value || documentOrigin.value.algorithm) return;
    invalidate();
    endIdleWait();
    analysisTask.cancelAfterGracePeriod();
    queueMicrotask(() => isRunning || runRenderLoop());
  });
}

/** Subscribes the scheduler to the document and the view state. Call once. */
export function startRenderer(): void {
  documentOrigin.subscribe(() => {
    lastGoodFiles = loadedProject = undefined;
    batch(() => {
      loadedScene.value = frame.value = pixelHistory.value = comparison.value = undefined;
      absentObjects.value = loadDiagnostics.value = drawDiagnostics.value = [];
    });
  });
  const frameInputs = [state.effectiveView, state.selectedBuffer, state.time, state.commandLimit, state.isPlaying];
  invalidateOnChange([project, reloadCount, needsPixelValues, ...frameInputs], () => {
    needsRedraw = true;
  });
  invalidateOnChange([state.selectedPixel, state.watchTarget, state.dockPanel], () => {
    needsPixelQueries = true;
  });
  invalidateOnChange([language], () => {
    needsPixelQueries = true;
    analyzedFrame = undefined;
  });
}
