// The viewer for all algorithm lessons. It holds the inputs and the current step; the engine runs and renders them.
import type { Engine, Session } from "../engine/client.ts";
import type { Bounds, DrawAlgorithmResult, Inputs } from "../engine/protocol.ts";
import type { Size } from "../engine/scene-json.ts";
import { createElement } from "../widgets/dom.ts";
import { formatError, type Language, localize } from "../widgets/language.ts";
import widgetStyles from "../widgets/widgets.css";
import { readVolumeInputs } from "./controls.ts";
import { computeFittedBounds } from "./handles.ts";
import { type AlgorithmLesson, mergeInputs, toInputsRequest } from "./lesson.ts";
import type { Translate } from "./messages.ts";
import {
  createErrorPanel,
  createInputsPanel,
  createIntroductionPanel,
  createPlaybackPanel,
  createTracePanel,
  type Panel,
  type PanelHost,
} from "./panels.ts";
import { getChangedInputs } from "./project.ts";
import viewerStyles from "./viewer.css";
import { AlgorithmViewport, type ViewportHost } from "./viewport.ts";

const MAX_IMAGE_WIDTH = 1600;
/** Playback time per step, reduced if necessary so that the total does not exceed `MAX_PLAYBACK_MS`. */
const STEP_DURATION_MS = 450;
const MAX_PLAYBACK_MS = 12_000;

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(widgetStyles + viewerStyles);

/** Algorithm requests are stateless, so all viewers share one session. */
let sharedSession: Session | undefined;

export interface ViewerOptions {
  language: Language;
  /** If true, the viewer fits its container and omits the lesson's title and text. */
  embedded?: boolean;
  /** Called when the user changes an input or selects another example. */
  onChange(changeKind: "inputs" | "example"): void;
}

export class AlgorithmViewer implements PanelHost, ViewportHost {
  readonly node = createElement("div", { class: "algorithm" });
  readonly lesson: AlgorithmLesson;
  language: Language = "en";
  /** The 0-based index of the current example. */
  example = 0;
  inputs: Inputs;
  bounds: Bounds;
  snapsToGrid = true;
  /** The last result from the engine. */
  drawing: DrawAlgorithmResult | undefined;
  /** Why the last draw failed; empty if it succeeded. */
  errorMessage = "";

  #root = this.node.attachShadow({ mode: "open" });
  #session: Session;
  #options: ViewerOptions;
  /** The current step as a fraction from 0 to 1, which stays valid when an input changes the step count. */
  #progress: number;
  #playback: { frame: number; time: number } | undefined;
  /** The tail of the draw queue, and the queued draw that has not started yet. */
  #drawQueue: Promise<unknown> = Promise.resolve();
  #pendingDraw: Promise<void> | undefined;
  #resizeObserver = new ResizeObserver(() => this.#scheduleDraw());
  #viewport!: AlgorithmViewport;
  #panels: Panel[] = [];

  constructor(lesson: AlgorithmLesson, engine: Engine, options: ViewerOptions) {
    this.lesson = lesson;
    sharedSession ??= engine.openSession();
    this.#session = sharedSession;
    this.#options = options;
    this.#progress = lesson.progress ?? 1;
    this.bounds = lesson.bounds;
    this.inputs = mergeInputs(lesson);
    this.#root.adoptedStyleSheets = [styleSheet];
    this.node.classList.toggle("embedded", Boolean(options.embedded));
    if (lesson.inputs.volume) this.#addDropListeners();
    this.setLanguage(options.language);
  }

  translate: Translate = (text, ...values) => localize(text, this.language, ...values);

  /** The inputs that differ from the current example's. */
  get changes(): Inputs {
    return getChangedInputs(this.lesson, this.example, this.inputs);
  }

  get isPlaying(): boolean {
    return this.#playback !== undefined;
  }

  /** The requested 0-based step. `drawing` may lag behind it. */
  get step(): number {
    return Math.round(this.#progress * this.#lastStep);
  }

  /** Rebuilds the UI in `language`. The inputs and the current step are preserved. */
  setLanguage(language: Language): void {
    this.language = language;
    this.node.lang = language === "zh" ? "zh-Hans" : language;
    this.#viewport = new AlgorithmViewport(this, this.translate);
    this.#resizeObserver.disconnect();
    this.#resizeObserver.observe(this.#viewport.node);
    const mainPanels = [createErrorPanel(this), createPlaybackPanel(this), createTracePanel(this)];
    const sidePanels = [...(this.#options.embedded ? [] : [createIntroductionPanel(this)]), createInputsPanel(this)];
    this.#panels = [...mainPanels, ...sidePanels];
    const getNodes = (panels: Panel[]) => panels.map(({ node }) => node);
    this.#root.replaceChildren(
      createElement(
        "div",
        { class: "layout" },
        createElement("div", { class: "main" }, this.#viewport.node, ...getNodes(mainPanels)),
        createElement("div", { class: "side" }, ...getNodes(sidePanels)),
      ),
    );
    this.#updatePanels(this.errorMessage);
  }

  /** Displays the example at the 0-based `index` with `changes` applied. Rejects if the inputs are invalid. */
  showExample(index: number, changes: Inputs = {}): Promise<void> {
    this.example = this.lesson.examples[index] ? index : 0;
    const { set, progress } = this.lesson.examples[this.example] ?? {};
    this.#progress = progress ?? this.lesson.progress ?? 1;
    this.inputs = mergeInputs(this.lesson, changes, mergeInputs(this.lesson, set));
    this.bounds = computeFittedBounds(this.lesson, this.inputs);
    return this.#scheduleDraw();
  }

  /** Displays the example at `index` and notifies `onChange`. */
  selectExample(index: number): void {
    this.showExample(index);
    this.#options.onChange("example");
  }

  /** Changes inputs and refits the bounds, so that every handle is visible. */
  setInputs(change: Inputs): Promise<void> {
    this.bounds = computeFittedBounds(this.lesson, mergeInputs(this.lesson, change, this.inputs));
    return this.editInputs(change);
  }

  /** Changes inputs without changing the bounds. Resolves once the result is displayed. */
  editInputs(change: Inputs): Promise<void> {
    this.inputs = mergeInputs(this.lesson, change, this.inputs);
    this.#options.onChange("inputs");
    return this.#scheduleDraw();
  }

  /** Loads `file` as the raw volume input, or displays the error. */
  openVolume(file: File): void {
    readVolumeInputs(file).then(
      (inputs) => void this.editInputs(inputs),
      (error) => this.#updatePanels(formatError(error, this.language)),
    );
  }

  /** Pauses playback and displays the 0-based `step`, clamped to the valid range. */
  goToStep(step: number): void {
    this.pause();
    this.#progress = Math.min(Math.max(step / this.#lastStep, 0), 1);
    this.#scheduleDraw();
  }

  /** Starts or pauses playback. At the last step, playback restarts from the first. */
  togglePlaying(): void {
    if (this.#playback) this.pause();
    else {
      if (this.#progress === 1) this.#progress = 0;
      this.#advancePlayback(performance.now());
    }
    this.#scheduleDraw();
  }

  pause(): void {
    if (!this.#playback) return;
    cancelAnimationFrame(this.#playback.frame);
    this.#playback = undefined;
    this.#updatePanels(this.errorMessage);
  }

  dispose(): void {
    this.pause();
    this.#resizeObserver.disconnect();
    this.node.remove();
  }

  get #lastStep(): number {
    return Math.max((this.drawing?.stepCount ?? 0) - 1, 1);
  }

  #advancePlayback(time: number): void {
    const elapsed = Math.min(Math.max(time - (this.#playback?.time ?? time), 0), STEP_DURATION_MS);
    this.#progress = Math.min(
      this.#progress + elapsed / Math.min(this.#lastStep * STEP_DURATION_MS, MAX_PLAYBACK_MS),
      1,
    );
    this.#playback =
      this.#progress < 1 ? { time, frame: requestAnimationFrame((next) => this.#advancePlayback(next)) } : undefined;
    if (!this.#playback || this.step !== this.drawing?.stepIndex) this.#scheduleDraw();
  }

  /** Queues a draw unless one is already queued. Draws run serially and the last uses the latest state. */
  #scheduleDraw(): Promise<void> {
    this.#viewport.updateHandles();
    if (this.#pendingDraw) return this.#pendingDraw;
    const draw = this.#drawQueue.then(() => {
      this.#pendingDraw = undefined;
      return this.#draw();
    });
    this.#pendingDraw = draw;
    this.#drawQueue = draw.catch((error) => this.#updatePanels(formatError(error, this.language)));
    return draw;
  }

  async #draw(): Promise<void> {
    const { id, grid } = this.lesson;
    const { bounds } = this;
    const cssWidth = this.#viewport.node.clientWidth || 640;
    const width = Math.round(Math.min(cssWidth * devicePixelRatio, MAX_IMAGE_WIDTH));
    const size: Size = [width, Math.ceil((width * (bounds[3] - bounds[1])) / (bounds[2] - bounds[0]))];
    const request = { ...toInputsRequest(this.inputs), id, progress: this.#progress, lang: this.language };
    const view = { grid, bounds, size, pixelRatio: width / cssWidth };
    this.drawing = await this.#session.request("drawAlgorithm", { ...request, ...view });
    this.#viewport.showDrawing(this.drawing);
    this.#updatePanels("");
  }

  #updatePanels(errorMessage: string): void {
    this.errorMessage = errorMessage;
    this.#viewport.node.classList.toggle("stale", errorMessage !== "");
    for (const { update } of this.#panels) update();
  }

  #addDropListeners(): void {
    this.node.dataset.acceptsFiles = "";
    this.node.addEventListener("dragover", (event) => event.preventDefault());
    this.node.addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer?.files[0]) this.openVolume(event.dataTransfer.files[0]);
    });
  }
}
