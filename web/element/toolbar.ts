// A figure's toolbar: the lesson step menu, Play, Reset and the link to the lab.
import { distUrl } from "../engine/browser.ts";
import { createButton, createElement, setChildren } from "../widgets/dom.ts";
import { type Language, type Localized, localize } from "../widgets/language.ts";
import { TEXT } from "./messages.ts";

export interface ToolbarActions {
  togglePlaying?(): void;
  reset(): void;
  /** `step` is 0-based. */
  selectStep(step: number): void;
  /** Returns the URL fragment parameters that encode the figure's current state. */
  buildLink(): Promise<URLSearchParams>;
}

export interface ToolbarState {
  language: Language;
  steps: { title: Localized }[] | undefined;
  step: number;
  /** `undefined` if the scene is not animated. */
  isPlaying?: boolean | undefined;
  /** The GPU view was requested but WebGL2 is unavailable. */
  isGpuUnavailable?: boolean;
}

export class Toolbar {
  #actions: ToolbarActions;
  #stepMenu = createElement("select", { part: "steps" });
  #note = createElement("span", { class: "note" });
  #playButton: HTMLButtonElement;
  #resetButton: HTMLButtonElement;
  #link = createElement("a", { part: "link", target: "_blank", rel: "noopener" });
  /** Incremented on each `update`. The link is current while `#linkVersion` equals it. */
  #version = 0;
  #linkVersion = -1;
  #stateKey = "";

  constructor(parent: HTMLElement, actions: ToolbarActions) {
    this.#actions = actions;
    this.#playButton = createButton("", () => actions.togglePlaying?.(), { part: "button play" });
    this.#resetButton = createButton("", actions.reset, { part: "button reset" });
    this.#stepMenu.addEventListener("change", () => actions.selectStep(this.#stepMenu.selectedIndex));
    for (const type of ["pointerenter", "focus"]) this.#link.addEventListener(type, () => this.updateLink());
    this.#link.addEventListener("click", async (event) => {
      if (this.#linkVersion === this.#version) return;
      event.preventDefault();
      await this.updateLink();
      open(this.#link.href, "_blank", "noopener");
    });
    this.#link.href = new URL("index.html", distUrl).href;
    setChildren(parent, this.#stepMenu, this.#note, this.#playButton, this.#resetButton, this.#link);
  }

  /** Updates the buttons and the step menu, and marks the link as out of date. */
  update({ language, steps = [], step, isPlaying, isGpuUnavailable }: ToolbarState): void {
    this.#version++;
    const state = JSON.stringify([language, steps.length, step, isPlaying, isGpuUnavailable]);
    if (state === this.#stateKey) return;
    this.#stateKey = state;
    setChildren(
      this.#stepMenu,
      ...steps.map(({ title }, index) => new Option(`${index + 1}. ${localize(title, language)}`)),
    );
    Object.assign(this.#stepMenu, {
      hidden: steps.length < 2,
      selectedIndex: step,
      ariaLabel: localize(TEXT.step, language),
    });
    this.#note.textContent = isGpuUnavailable ? localize(TEXT.noGpu, language) : "";
    this.#playButton.hidden = isPlaying === undefined;
    this.#playButton.textContent = localize(isPlaying ? TEXT.pause : TEXT.play, language);
    this.#resetButton.textContent = localize(TEXT.reset, language);
    this.#link.textContent = localize(TEXT.openInLab, language);
  }

  /** Rebuilds the link if it is out of date. This is deferred because it compresses every file of the project. */
  async updateLink(): Promise<void> {
    const version = this.#version;
    if (this.#linkVersion === version) return;
    this.#link.hash = `${await this.#actions.buildLink()}`;
    this.#linkVersion = version;
  }
}
