// The shader figure. Every change schedules a refresh; refreshes run serially and the last uses the latest state.
import { deduplicateDiagnostics, formatDiagnostic } from "../engine/diagnostics.ts";
import type { Diagnostic, FrameSettings, History, LanguageKeywords, RenderResult } from "../engine/protocol.ts";
import { VIEW_NAMES } from "../engine/protocol.ts";
import { CancellableTask } from "../widgets/cancellable-task.ts";
import { type Control, createControl, type LoadedScene } from "../widgets/controls.ts";
import { setChildren } from "../widgets/dom.ts";
import { formatError, getInheritedLanguage, type Language, LocalizedError, localize } from "../widgets/language.ts";
import { computeSceneAtStep, type Lesson, toControlSpec } from "../widgets/lesson.ts";
import { listenForGestures, OrbitController } from "../widgets/orbit.ts";
import { decodeText } from "../widgets/project.ts";
import { applySettings, type JsonObject, parsePropertyPath, readSetting, type Scene } from "../widgets/scene.ts";
import { parseSettings } from "../widgets/settings-text.ts";
import { encodeProjectLink } from "../widgets/share.ts";
import { parseSize, splitTokenList, VIEWS } from "./attributes.ts";
import { Clock } from "./clock.ts";
import type { FragScopeEventMap } from "./events.ts";
import { FigureSession } from "./figure-session.ts";
import { TEXT } from "./messages.ts";
import { markOffscreen, markOnscreen } from "./offscreen-cache.ts";
import { type DisplayOptions, renderDifference, renderPanes } from "./pane-renderer.ts";
import { EditorPanel, HistoryPanel, Scrubber } from "./panels.ts";
import type { Shell } from "./shell.ts";
import { readSource } from "./source.ts";
import { Toolbar } from "./toolbar.ts";

/** How long a figure must be unchanged before `#runIdleTasks` builds the link and runs the comparison. */
const IDLE_DELAY_MS = 150;
/** For larger projects, the link to the lab is built only on hover, focus or click. */
const MAX_EAGER_LINK_BYTES = 100_000;

/** The current figure of each shell. Pane listeners are installed once per shell and look up the figure here. */
const figures = new WeakMap<Shell, Figure>();
let languageKeywords: LanguageKeywords | undefined;

export class Figure {
  diagnostics: Diagnostic[] = [];

  #host: HTMLElement;
  #shell: Shell;
  #session = new FigureSession();
  #orbit = new OrbitController();
  #clock = new Clock();
  #comparisonTask = new CancellableTask();
  #toolbar: Toolbar;
  #scrubber: Scrubber;
  #historyPanel: HistoryPanel;
  #editorPanel: EditorPanel | undefined;
  /** `undefined` when the controls must be rebuilt. */
  #controls: Control[] | undefined;
  #controlErrors: string[] = [];
  /** The last error message, so that a persistent error emits one `problem` event instead of one per frame. */
  #reportedMessage = "";

  #lesson: Lesson | undefined;
  /** The scene with the `set` attribute applied, before any lesson step. */
  #baseScene: Scene | undefined;
  #step = 0;
  #frame: Pick<RenderResult, "width" | "height" | "animated"> | undefined;

  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  #isNearViewport = false;
  #isVisible = false;
  #isDisposed = false;
  /** The image is out of date, and is redrawn when the figure is near the viewport. */
  #needsRedraw = false;
  #isDownscaled = false;
  /** Jobs run serially, so that the session cannot be closed or reloaded during a job. */
  #jobQueue: Promise<unknown> = Promise.resolve();
  #pendingRefresh: Promise<void> | undefined;
  #hadGpu: boolean | undefined;

  constructor(host: HTMLElement, shell: Shell) {
    this.#host = host;
    this.#shell = shell;
    const refresh = () => this.#scheduleRefresh();
    this.#scrubber = new Scrubber(shell.scrubber, refresh);
    this.#historyPanel = new HistoryPanel(shell, refresh);
    this.#toolbar = new Toolbar(shell.toolbar, {
      togglePlaying: () => this.#applyChange(() => (this.#clock.isPlaying = !this.#clock.isPlaying)),
      reset: () => this.#applyChange(() => this.#reset()),
      selectStep: (step) => host.setAttribute("step", `${step + 1}`),
      buildLink: () => this.#buildLabLink(),
    });
    if (!figures.has(shell)) Figure.#addPaneListeners(shell);
    figures.set(shell, this);
  }

  static #addPaneListeners(shell: Shell): void {
    for (const { canvas } of shell.panes) {
      canvas.tabIndex = 0;
      const withFigure = (callback: (figure: Figure) => void) => {
        const figure = figures.get(shell);
        if (figure !== undefined && figure.#frame !== undefined) callback(figure);
      };
      listenForGestures(canvas, {
        onGesture: (gesture) =>
          withFigure((figure) => figure.#editScene((scene) => figure.#orbit.applyGesture(scene, gesture))),
        onTap: ({ offsetX, offsetY }) =>
          withFigure((figure) => figure.#pickPixel(offsetX / canvas.clientWidth, offsetY / canvas.clientHeight)),
      });
    }
  }

  /** Loads the source and opens the editor if requested. Resolves once the first frame is displayed. */
  async start(): Promise<void> {
    await this.#enqueue(async () => {
      this.#session.engine.start();
      const { document, lesson } = await readSource(this.#host, this.#session.engineSession);
      await this.#session.open(document);
      if (!this.#session.scene) throw this.#createLoadError();
      this.#lesson = lesson;
      this.#baseScene = applySettings(
        this.#session.scene,
        parseSettings(this.#host.getAttribute("set") ?? ""),
        this.#session.description,
      );
      this.#reset();
      await this.#draw();
    });
    const name = this.#host.getAttribute("editable");
    if (name === null) return;
    const onChange = () => this.#scheduleRefresh();
    await this.#enqueue(async () => {
      if (!languageKeywords || this.#isDisposed) return;
      this.#editorPanel = await EditorPanel.open(
        this.#shell.editor,
        name,
        this.#session,
        languageKeywords,
        this.#language,
        onChange,
      );
      this.#editorPanel.update(this.diagnostics);
    });
  }

  /** Sets values by property path. Resolves once the result is displayed. */
  async set(settings: JsonObject): Promise<void> {
    this.#session.scene = applySettings(this.#session.scene, settings, this.#session.description);
    await this.#refresh();
  }

  /** Returns the history of the pixel at (`x`, `y`), from the top left. */
  explain(x: number, y: number): Promise<History> {
    return this.#enqueue(async () => {
      await this.#session.load();
      return this.#session.request("explain", { ...this.#displayOptions.settings, x, y, lang: this.#language });
    }, false);
  }

  /** Applies a change to the live attribute `name`. */
  onAttributeChanged(name: string): void {
    if (!this.#baseScene) return;
    this.#applyChange(() => {
      if (name === "controls" || name === "lang") this.#controls = undefined;
      if (name === "time" || name === "paused") this.#clock.readAttributes(this.#host);
      if (name === "step") this.#applyStepAttribute(this.#session.scene);
    });
  }

  /** Updates the visibility. A figure renders only while near the viewport, and animates only while visible. */
  setVisibility(isNearViewport: boolean, isVisible: boolean): void {
    if (isNearViewport === this.#isNearViewport && isVisible === this.#isVisible) return;
    [this.#isNearViewport, this.#isVisible] = [isNearViewport, isVisible];
    const { engine } = this.#session;
    if (isNearViewport) engine.statusListeners.add(this.#onStatus);
    else engine.statusListeners.delete(this.#onStatus);
    if (isNearViewport) markOnscreen(this.#shell);
    if (isNearViewport) this.#onStatus();
    if (isNearViewport && this.#needsRedraw) this.#scheduleRefresh();
    this.#scheduleTick();
    // The queue suspends an offscreen figure after each job, so an empty job triggers that check.
    void this.#enqueue(async () => {});
  }

  /** Stops the figure and releases its engine session. */
  dispose(): void {
    this.#isDisposed = true;
    markOnscreen(this.#shell);
    this.setVisibility(false, false);
    this.#editorPanel?.dispose();
  }

  #onStatus = (): void => {
    const hasGpu = this.#session.engine.status.driver !== null;
    if (this.#frame && hasGpu !== this.#hadGpu) this.#scheduleRefresh();
  };

  get #language(): Language {
    return getInheritedLanguage(this.#host);
  }

  get #frameSettings(): FrameSettings {
    const text = this.#host.getAttribute("size");
    const size = parseSize(text);
    if (text && !size) throw new LocalizedError(TEXT.invalidAttribute, "size", text, "640x360");
    return { size, time: this.#clock.time ?? this.#session.description?.time };
  }

  #parseEnumAttribute<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.#host.getAttribute(name);
    if (!text) return undefined;
    const choice = choices.find((candidate) => candidate === text.trim().toLowerCase());
    if (!choice) throw new LocalizedError(TEXT.invalidAttribute, name, text, choices.join(" | "));
    return choice;
  }

  get #displayOptions(): DisplayOptions {
    return {
      view: this.#parseEnumAttribute("view", VIEWS) ?? "auto",
      buffer: this.#parseEnumAttribute("buffer", VIEW_NAMES) ?? this.#lesson?.steps[this.#step]?.buffer ?? "color",
      settings: {
        ...this.#frameSettings,
        commands: this.#shell.scrubber.hidden ? undefined : this.#scrubber.commandLimit,
      },
      language: this.#language,
    };
  }

  #reset(): void {
    this.#editorPanel?.reset();
    this.#scrubber.reset();
    this.#historyPanel.pixel = undefined;
    this.#clock.readAttributes(this.#host);
    this.#applyStepAttribute(this.#baseScene);
  }

  /** Applies the `step` attribute, which is a step id or a 1-based index. */
  #applyStepAttribute(current: Scene | undefined): void {
    if (!this.#baseScene || !current) return;
    const text = this.#host.getAttribute("step") || "1";
    this.#step = this.#lesson?.steps.findIndex(({ id }, index) => id === text || `${index + 1}` === text) ?? 0;
    if (this.#step < 0) throw new LocalizedError(TEXT.unknownStep, text);
    this.#session.scene = this.#lesson
      ? computeSceneAtStep(this.#lesson, this.#step, this.#baseScene, current)
      : current;
  }

  #pickPixel(u: number, v: number): void {
    if (!this.#frame || this.#shell.history.hidden) return;
    this.#historyPanel.pixel = [Math.floor(u * this.#frame.width), Math.floor(v * this.#frame.height)];
    this.#scheduleRefresh();
  }

  #editScene(transform: (scene: Scene) => Scene): void {
    this.#applyChange(() => (this.#session.scene = transform(this.#session.scene)));
  }

  /** Runs `change` and schedules a refresh, or displays the error that it throws. */
  #applyChange(change: () => unknown): void {
    try {
      change();
      this.#scheduleRefresh();
    } catch (error) {
      this.#reportErrors([formatError(error, this.#language)]);
    }
  }

  #scheduleRefresh(): void {
    this.#needsRedraw = true;
    if (this.#isNearViewport) this.#refresh().catch(() => {});
  }

  #refresh(): Promise<void> {
    this.#comparisonTask.cancelAfterGracePeriod();
    this.#pendingRefresh ??= this.#enqueue(() => {
      this.#pendingRefresh = undefined;
      return this.#draw();
    });
    return this.#pendingRefresh;
  }

  #enqueue<Result>(job: () => Promise<Result>, shouldReportError = true): Promise<Result> {
    const result = this.#jobQueue.then(job);
    this.#jobQueue = result
      .catch((error) => {
        if (shouldReportError) this.#reportErrors([formatError(error, this.#language)]);
      })
      .then(() => this.#isNearViewport || this.#suspend());
    return result;
  }

  #suspend(): void {
    this.#session.suspend();
    if (this.#isDisposed || this.#isDownscaled) return;
    markOffscreen(this.#shell, () => {
      this.#needsRedraw = this.#isDownscaled = true;
    });
  }

  #createLoadError(): Error {
    this.diagnostics = this.#session.diagnostics;
    return new Error(this.#getErrorMessages().join("\n"));
  }

  #getErrorMessages(): string[] {
    return this.diagnostics.filter(({ severity }) => severity === "error").map(formatDiagnostic);
  }

  #reportErrors(messages: string[]): void {
    const message = messages.join("\n");
    if (this.#isDisposed || message === this.#reportedMessage) return;
    this.#reportedMessage = message;
    this.#shell.showProblem(message);
    if (message) this.#emit("problem", { message, diagnostics: this.diagnostics });
  }

  #emit<Type extends keyof FragScopeEventMap>(type: Type, detail: FragScopeEventMap[Type]["detail"]): void {
    this.#host.dispatchEvent(new CustomEvent(type, { detail }));
  }

  async #draw(): Promise<void> {
    if (this.#isDisposed || !this.#baseScene) return;
    this.#needsRedraw = false;
    clearTimeout(this.#idleTimer);
    const { scene } = this.#session;
    const { isDrawable, hasErrors } = await this.#session.load();
    // While an edit in the editor has errors, keep the last good image.
    const keepsLastImage = !isDrawable || (hasErrors && this.#editorPanel !== undefined);
    this.#shell.stage.classList.toggle("stale", keepsLastImage);
    this.#editorPanel?.update(this.#session.diagnostics);
    if (keepsLastImage) throw this.#createLoadError();

    const displayOptions = this.#displayOptions;
    const { frame, isComparison, present } = await renderPanes(this.#session, this.#shell, displayOptions);
    languageKeywords ??= await this.#session.request("getKeywords", {});
    const history = await this.#explainSelectedPixel(frame, displayOptions);
    if (this.#isDisposed) return;
    present();
    this.#isDownscaled = false;
    this.#frame = { width: frame.width, height: frame.height, animated: frame.animated };
    this.#hadGpu = this.#session.engine.status.driver !== null;
    this.diagnostics = deduplicateDiagnostics([...this.#session.diagnostics, ...frame.diagnostics]);
    if (this.#session.description)
      this.#updateControls({ scene, description: this.#session.description }, languageKeywords);
    this.#updatePanels(frame, history, displayOptions);
    this.#reportErrors([...this.#getErrorMessages(), ...this.#controlErrors]);
    this.#emit("render", {
      backend: frame.backend,
      milliseconds: frame.milliseconds,
      time: displayOptions.settings.time ?? 0,
    });
    this.#scheduleTick();
    this.#idleTimer = setTimeout(() => this.#runIdleTasks(isComparison), IDLE_DELAY_MS);
  }

  async #explainSelectedPixel(
    { width, height }: RenderResult,
    { settings }: DisplayOptions,
  ): Promise<History | undefined> {
    const { pixel } = this.#historyPanel;
    if (!pixel || this.#shell.history.hidden) return undefined;
    const [x, y] = [Math.min(pixel[0], width - 1), Math.min(pixel[1], height - 1)];
    return this.#session.request("explain", { commands: settings.commands, x, y, lang: this.#language });
  }

  #updatePanels(frame: RenderResult, history: History | undefined, { view, language }: DisplayOptions): void {
    const isPlaying = frame.animated ? this.#clock.isPlaying : undefined;
    const isGpuUnavailable = frame.backend === "cpu" && (view === "gpu" || view === "compare");
    // The `controls` attribute replaces the lesson's step menu as well as its controls.
    const steps = this.#host.hasAttribute("controls") ? undefined : this.#lesson?.steps;
    this.#toolbar.update({ language, steps, step: this.#step, isPlaying, isGpuUnavailable });
    if (!this.#isAnimating) this.#shell.matchPageColorScheme();
    this.#scrubber.update(frame.draws ?? [], language);
    this.#historyPanel.update(history, [frame.width, frame.height], language);
    if (history) this.#emit("explain", history);
    const label = this.#host.getAttribute("alt") || localize(this.#lesson?.title ?? TEXT.defaultAlt, language);
    const ariaProperties = { ariaLabel: label, ariaDescription: localize(TEXT.keyboardHelp, language) };
    for (const { canvas } of this.#shell.panes) Object.assign(canvas, ariaProperties);
  }

  #updateControls(loaded: LoadedScene, keywords: LanguageKeywords): void {
    for (const control of this.#controls ?? []) control.update(loaded);
    if (this.#controls) return;
    const lessonSpecs = this.#lesson?.controls.map(toControlSpec) ?? [];
    const controlsAttribute = this.#host.getAttribute("controls");
    const findSpec = (address: string) => lessonSpecs.find((spec) => spec.address === address) ?? { address };
    this.#controlErrors = [];
    this.#controls = (
      controlsAttribute === null ? lessonSpecs : splitTokenList(controlsAttribute).map(findSpec)
    ).flatMap((spec) => {
      const edit = (transform: (scene: Scene) => Scene) => {
        this.#editScene(transform);
        const { scene } = this.#session;
        this.#emit("setting", {
          address: spec.address,
          value: readSetting(scene, parsePropertyPath(scene, spec.address)),
        });
      };
      try {
        return createControl(spec, loaded, {
          language: this.#language,
          keywords,
          glossary: this.#lesson?.glossary,
          edit,
        });
      } catch (error) {
        this.#controlErrors.push(formatError(error, this.#language));
        return [];
      }
    });
    setChildren(this.#shell.controls, ...this.#controls.map(({ node }) => node));
  }

  get #isAnimating(): boolean {
    return this.#clock.isPlaying && this.#isVisible && Boolean(this.#frame?.animated);
  }

  #scheduleTick(): void {
    if (this.#isAnimating)
      this.#clock.scheduleTick(this.#session.description?.time ?? 0, () => this.#scheduleRefresh());
    else this.#clock.cancelTick();
  }

  #runIdleTasks(isComparison: boolean): void {
    if (this.#isAnimating || this.#isDisposed) return;
    const totalBytes = Object.values(this.#session.files).reduce((sum, { length }) => sum + length, 0);
    if (totalBytes < MAX_EAGER_LINK_BYTES) void this.#toolbar.updateLink();
    if (!isComparison) return;
    const compare = async (signal: AbortSignal) => {
      if (this.#needsRedraw || this.#isDisposed || !this.#hadGpu) return;
      await this.#session.load();
      const present = await renderDifference(this.#session, this.#shell, this.#displayOptions, signal);
      if (!this.#isDisposed) present();
    };
    this.#enqueue(() => this.#comparisonTask.run(compare)).catch(() => {});
  }

  async #buildLabLink(): Promise<URLSearchParams> {
    const { view, buffer, settings, language } = this.#displayOptions;
    const { scene, files } = this.#session;
    const isText = (path: string) => /\.(shader|cginc|hlsl)$/i.test(path);
    const decoded = Object.entries(files).map(([path, contents]) => [
      path,
      isText(path) ? decodeText(contents) : contents,
    ]);
    const link = await encodeProjectLink({
      scene: { ...scene, size: settings.size ?? scene.size, time: settings.time },
      files: Object.fromEntries(decoded),
      lesson: this.#lesson && { id: this.#lesson.id, step: this.#step },
    });
    return new URLSearchParams({ ...Object.fromEntries(link), view, buffer, lang: language });
  }
}
