// The <frag-scope> element. This module is loaded eagerly and handles attributes, reserved space and the poster.
// The figure's code is imported when an element first nears the viewport. docs/embedding.md documents the element.
import type { Diagnostic, History, ViewName } from "../engine/protocol.ts";
import type { JsonObject } from "../widgets/scene.ts";
import { LIVE_ATTRIBUTES, SOURCE_ATTRIBUTES, type View } from "./attributes.ts";
import type { FragScopeEventMap } from "./events.ts";
import type { AnyFigure } from "./figure-loader.ts";
import { Shell } from "./shell.ts";

export type { FragScopeEventMap, View };

/** A figure loads within this distance of the viewport, and releases its engine memory beyond it. */
const PRELOAD_MARGIN = "400px";

// Static site generators import this module where there is no DOM.
const BaseElement = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

export class FragScopeElement extends BaseElement {
  static observedAttributes = [...SOURCE_ATTRIBUTES, ...LIVE_ATTRIBUTES];

  declare src: string;
  declare lesson: string;
  declare code: string;
  declare view: View;
  declare buffer: ViewName;
  declare controls: string;
  declare poster: string;
  declare alt: string;
  declare size: string;
  /** In seconds. */
  declare time: string | number;
  declare step: string | number;
  declare addEventListener: (<Type extends keyof FragScopeEventMap>(
    type: Type,
    listener: (event: FragScopeEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement["addEventListener"];

  #shell = new Shell(this);
  #figure: AnyFigure | undefined;
  #ready!: Promise<void>;
  #resolveReady: ((outcome: Promise<void>) => void) | undefined;
  /** Incremented when the source changes, so that an outdated asynchronous start can be detected. */
  #sourceGeneration = 0;
  #isStarted = false;
  #isNearViewport = false;
  #isVisible = false;
  #observers = [PRELOAD_MARGIN, "0px"].map(
    (rootMargin, index) =>
      new IntersectionObserver(
        (entries) => {
          const isIntersecting = entries.at(-1)?.isIntersecting ?? false;
          if (index === 0) this.#isNearViewport = isIntersecting;
          else this.#isVisible = isIntersecting;
          this.#updateVisibility();
        },
        { rootMargin },
      ),
  );

  constructor() {
    super();
    this.#resetSource();
  }

  /** Resolves when the current source's first frame is displayed. Rejects if it fails to load or render. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  /** The errors and warnings of the displayed scene. */
  get diagnostics(): Diagnostic[] {
    return this.#figure?.diagnostics ?? [];
  }

  /** Sets values by property path: `{ "green.ZTest": "Always" }`. Resolves once the result is displayed. */
  async set(settings: JsonObject): Promise<void> {
    await (await this.#waitForFigure()).set(settings);
  }

  /** Returns a pixel's history. `x` and `y` are from the top left, in pixels at the scene's size. */
  async explainPixel(x: number, y: number): Promise<History> {
    return (await this.#waitForFigure()).explain(x, y);
  }

  connectedCallback(): void {
    // A framework may have set own properties before the element was upgraded; pass them to the setters.
    for (const name of REFLECTED_ATTRIBUTES.filter((candidate) => Object.hasOwn(this, candidate))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#shell.update();
    for (const observer of this.#observers) observer.observe(this);
    // Deferred, so that attributes set later in the same task are applied before loading starts.
    queueMicrotask(() => this.#updateVisibility());
  }

  disconnectedCallback(): void {
    for (const observer of this.#observers) observer.disconnect();
    this.#isNearViewport = this.#isVisible = false;
    this.#updateVisibility();
  }

  attributeChangedCallback(name: string, oldValue: string | null, newValue: string | null): void {
    if (oldValue === newValue) return;
    if (SOURCE_ATTRIBUTES.includes(name)) this.#resetSource();
    this.#shell.update();
    this.#figure?.onAttributeChanged(name);
    queueMicrotask(() => this.#updateVisibility());
  }

  #resetSource(): void {
    this.#sourceGeneration++;
    this.#figure?.dispose();
    this.#figure = undefined;
    if (this.#isStarted) this.#shell.reset();
    this.#isStarted = false;
    if (this.#resolveReady) return;
    this.#ready = new Promise((resolve) => {
      this.#resolveReady = resolve;
    });
    // The figure displays its own errors, so prevent an unhandled rejection.
    this.#ready.catch(() => {});
  }

  #updateVisibility(): void {
    if (this.isConnected && (this.#isNearViewport || this.getAttribute("loading") === "eager")) this.#start();
    this.#figure?.setVisibility(this.#isNearViewport, this.#isVisible);
  }

  #start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    const generation = this.#sourceGeneration;
    const firstFrame = import("./figure-loader.ts").then(async ({ loadFigureFactory }) => {
      const createFigure = await loadFigureFactory(this, this.#shell);
      if (generation !== this.#sourceGeneration) return;
      this.#figure = createFigure();
      this.#figure.setVisibility(this.#isNearViewport, this.#isVisible);
      return this.#figure.start();
    });
    const settleReady = (error?: Error) => {
      if (generation !== this.#sourceGeneration) return;
      if (error && !this.#figure) this.#shell.showProblem(error.message);
      this.#resolveReady?.(firstFrame);
      this.#resolveReady = undefined;
    };
    firstFrame.then(() => settleReady(), settleReady);
  }

  async #waitForFigure(): Promise<AnyFigure> {
    this.#start();
    await this.#ready;
    return this.#figure ?? this.#waitForFigure();
  }
}

const REFLECTED_ATTRIBUTES = [
  "src",
  "lesson",
  "code",
  "view",
  "buffer",
  "controls",
  "poster",
  "alt",
  "size",
  "time",
  "step",
];
const ATTRIBUTE_DEFAULTS: Record<string, string> = { view: "auto", buffer: "color" };

for (const name of REFLECTED_ATTRIBUTES) {
  Object.defineProperty(FragScopeElement.prototype, name, {
    get(this: HTMLElement) {
      return this.getAttribute(name) ?? ATTRIBUTE_DEFAULTS[name] ?? "";
    },
    set(this: HTMLElement, value: unknown) {
      if (value === null || value === undefined) this.removeAttribute(name);
      else this.setAttribute(name, String(value));
    },
  });
}

if (globalThis.customElements && !customElements.get("frag-scope"))
  customElements.define("frag-scope", FragScopeElement);

declare global {
  interface HTMLElementTagNameMap {
    "frag-scope": FragScopeElement;
  }
}
