// The element's shadow tree. It reserves its final size before anything loads, to avoid layout shift.
import type { Size } from "../engine/scene-json.ts";
import { createElement, setChildren } from "../widgets/dom.ts";
import { getLessonId, parseSize, splitTokenList } from "./attributes.ts";
import shellStyles from "./shell.css";

/** By lesson id: the control keys that determine the reserved height, or "algorithm". Defined by the build. */
declare const LESSON_LAYOUTS: Record<string, string[] | "algorithm">;

/** Returns whether `id` names an algorithm lesson. */
export const isAlgorithmLesson = (id: string | null | undefined) => LESSON_LAYOUTS[id ?? ""] === "algorithm";

const styleSheetCache = new Map<string, CSSStyleSheet>();

/** One canvas and its caption, which is visible only in the compare view. */
export interface Pane {
  container: HTMLElement;
  canvas: HTMLCanvasElement;
  caption: HTMLElement;
}

function createPane(): Pane {
  const canvas = createElement("canvas", { part: "canvas", role: "img", width: 0, height: 0 });
  const caption = createElement("div", { part: "caption", class: "label" });
  return {
    canvas,
    caption,
    container: createElement("div", {}, createElement("div", { class: "canvas-container" }, canvas), caption),
  };
}

export class Shell {
  readonly root: ShadowRoot;
  /** Only the first is used, except in the compare view. */
  readonly panes = [createPane(), createPane(), createPane()] as const;
  readonly stage = createElement("div", { part: "stage", class: "stage" });
  readonly problem = createElement("pre", {
    part: "problem",
    class: "problem",
    role: "alert",
    tabindex: 0,
    hidden: true,
  });
  readonly toolbar = createElement("div", { part: "toolbar", class: "toolbar" });
  readonly controls = createElement("div", { part: "controls", class: "controls" });
  readonly scrubber = createElement("div", { part: "scrubber", class: "scrubber" });
  readonly history = createElement("div", { part: "history", class: "history-panel", "aria-live": "polite" });
  readonly editor = createElement("div", { part: "editor", class: "editor" });

  #host: HTMLElement;
  #poster = createElement("img", { part: "poster", class: "poster", alt: "", loading: "lazy" });
  /** The size of the displayed image; `undefined` before the first frame. */
  #imageSize: Size | undefined;
  #paneCount: number | undefined;

  constructor(host: HTMLElement) {
    this.#host = host;
    this.root = host.attachShadow({ mode: "open" });
    this.adoptStyles(shellStyles);
    this.root.append(this.stage, this.toolbar, this.scrubber, this.controls, this.history, this.editor);
  }

  /** Adds `css` as a constructed style sheet, which all figures share and which CSP `style-src` does not restrict. */
  adoptStyles(css: string): void {
    const sheet = styleSheetCache.get(css) ?? new CSSStyleSheet();
    if (!styleSheetCache.has(css)) sheet.replaceSync(css);
    styleSheetCache.set(css, sheet);
    this.root.adoptedStyleSheets = [...new Set([...this.root.adoptedStyleSheets, sheet])];
  }

  /** Updates the layout from the host's attributes. */
  update(): void {
    const host = this.#host;
    const [width, height] = parseSize(host.getAttribute("size")) ?? this.#imageSize ?? [16, 9];
    this.stage.style.setProperty("--aspect", `${width} / ${height}`);
    const poster = this.#imageSize ? null : host.getAttribute("poster");
    if (poster && this.#poster.getAttribute("src") !== poster) this.#poster.src = poster;
    const isScene = !isAlgorithmLesson(getLessonId(host));
    const paneCount = this.#paneCount ?? (isScene && host.getAttribute("view") === "compare" ? 3 : 1);
    const children = [
      ...this.panes.slice(0, paneCount).map(({ container }) => container),
      ...(poster ? [this.#poster] : []),
      this.problem,
    ];
    if (children.length !== this.stage.childElementCount) setChildren(this.stage, ...children);
    this.stage.classList.toggle("compare-view", paneCount > 1);
    this.stage.classList.toggle("has-algorithm", !isScene);
    this.controls.hidden = !isScene;
    this.scrubber.hidden = !(isScene && host.hasAttribute("scrubber"));
    this.history.hidden = !(isScene && host.hasAttribute("explain"));
    this.editor.hidden = !(isScene && host.hasAttribute("editable"));
    if (this.#imageSize) return;
    for (const { canvas } of this.panes) canvas.ariaLabel = host.getAttribute("alt") || "Shader figure";
    const layout = LESSON_LAYOUTS[getLessonId(host) ?? ""];
    const attributeKeys = splitTokenList(host.getAttribute("controls")).map((path) => path.split(".").at(-1));
    const keys = Array.isArray(layout) && !host.hasAttribute("controls") ? layout : attributeKeys;
    setChildren(this.controls, ...keys.map((key) => createElement("div", { "data-key": key })));
  }

  /** Sets the image size and the number of panes, and removes the poster. */
  setImageLayout(size: Size, paneCount: number): void {
    if (`${size}` === `${this.#imageSize}` && paneCount === this.#paneCount) return;
    this.#imageSize = size;
    this.#paneCount = paneCount;
    this.update();
  }

  /** Uses the dark color scheme if the page has light text, because many dark pages do not declare `color-scheme`. */
  matchPageColorScheme(): void {
    const { color, colorScheme } = getComputedStyle(this.#host);
    const green = Number(/^rgba?\(\d+, (\d+)/.exec(color)?.[1]);
    const scheme = colorScheme === "normal" && green > 150 ? "dark" : "";
    for (const part of this.root.children) (part as HTMLElement).style.colorScheme = scheme;
  }

  /** Displays an error message. An empty `message` hides it. */
  showProblem(message: string): void {
    if (this.problem.textContent !== message) this.problem.textContent = message;
    this.problem.hidden = message === "";
  }

  /** Clears the content, for a new source. */
  reset(): void {
    this.#imageSize = this.#paneCount = undefined;
    this.showProblem("");
    for (const part of [this.stage, this.toolbar, this.scrubber, this.history, this.editor]) setChildren(part);
    this.stage.classList.remove("stale");
    for (const { canvas } of this.panes) {
      canvas.width = 0;
      canvas.parentElement?.replaceChildren(canvas);
    }
  }
}
