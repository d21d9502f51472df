// A figure's optional panels: the draw order scrubber, the pixel history and the shader editor.
import type { Diagnostic, History, LanguageKeywords, ListedDraw } from "../engine/protocol.ts";
import type { Size } from "../engine/scene-json.ts";
import { createElement, setChildren } from "../widgets/dom.ts";
import type { Editor } from "../widgets/editor.ts";
import { createHistoryView } from "../widgets/history.ts";
import { type Language, LocalizedError, localize } from "../widgets/language.ts";
import { decodeText, getBaseName } from "../widgets/project.ts";
import type { FigureSession } from "./figure-session.ts";
import { TEXT } from "./messages.ts";
import type { Shell } from "./shell.ts";
import { CODE_BLOCK_FILE } from "./source.ts";

/** A slider that stops the frame after a chosen number of draws. */
export class Scrubber {
  #slider = createElement("input", { type: "range", min: 0, step: 1 });
  #label = createElement("span", { "aria-hidden": "true" });
  #draws: ListedDraw[] = [];
  /** The number of draws to execute; `undefined` executes all. */
  #drawLimit: number | undefined;

  constructor(parent: HTMLElement, onChange: () => void) {
    this.#slider.addEventListener("input", () => {
      this.#drawLimit = this.#slider.valueAsNumber < this.#draws.length ? this.#slider.valueAsNumber : undefined;
      onChange();
    });
    setChildren(parent, this.#slider, this.#label);
  }

  /** The number of frame commands to execute: those before the first skipped draw. `undefined` means all. */
  get commandLimit(): number | undefined {
    return this.#draws[this.#drawLimit ?? -1]?.command;
  }

  reset(): void {
    this.#drawLimit = undefined;
  }

  /** Updates the slider's range and label for the frame's `draws`. */
  update(draws: ListedDraw[], language: Language): void {
    this.#draws = draws;
    const drawCount = Math.min(this.#drawLimit ?? Infinity, draws.length);
    const lastDraw = draws[drawCount - 1];
    const text = lastDraw
      ? localize(TEXT.afterDraw, language, drawCount, draws.length, lastDraw.object, lastDraw.pass)
      : localize(TEXT.beforeDraws, language, draws.length);
    const ariaLabel = localize(TEXT.drawOrder, language);
    Object.assign(this.#slider, { max: draws.length, value: drawCount, ariaLabel, ariaValueText: text });
    this.#label.textContent = text;
  }
}

/** Displays the history of the selected pixel, and marks that pixel on the first pane. */
export class HistoryPanel {
  /** The selected pixel, from the top left; `undefined` until the user picks one. */
  pixel: [number, number] | undefined;

  #shell: Shell;
  #marker = createElement("div", { class: "marker", part: "marker" });
  #hint = createElement("span");
  #historyContainer = createElement("div");
  /** Keyboard-accessible alternative to clicking a pixel. */
  #coordinateInputs = ["x", "y"].map((axis) =>
    createElement("input", { type: "number", min: 0, placeholder: axis, "aria-label": axis }),
  );
  #expandedEvents = new Set<string>();

  constructor(shell: Shell, onChange: () => void) {
    this.#shell = shell;
    for (const field of this.#coordinateInputs) {
      field.addEventListener("change", () => {
        const [x = 0, y = 0] = this.#coordinateInputs.map(({ valueAsNumber }) =>
          Math.max(0, Math.floor(valueAsNumber || 0)),
        );
        this.pixel = [x, y];
        onChange();
      });
    }
    setChildren(
      shell.history,
      createElement("div", { class: "pixel-picker" }, this.#hint, ...this.#coordinateInputs),
      this.#historyContainer,
    );
  }

  /** Displays `history` for an image of the given size, or clears the panel if it is `undefined`. */
  update(history: History | undefined, [width, height]: Size, language: Language): void {
    this.#hint.textContent = localize(TEXT.pickPixel, language);
    setChildren(
      this.#historyContainer,
      history && createHistoryView(history, { language, expandedEvents: this.#expandedEvents }),
    );
    this.#marker.remove();
    if (!history) return;
    for (const [axis, field] of this.#coordinateInputs.entries()) field.value = `${axis === 0 ? history.x : history.y}`;
    this.#marker.style.left = `${(100 * (history.x + 0.5)) / width}%`;
    this.#marker.style.top = `${(100 * (history.y + 0.5)) / height}%`;
    this.#shell.panes[0].canvas.after(this.#marker);
  }
}

/** The code editor of an `editable` figure. */
export class EditorPanel {
  #editor: Editor;
  #path: string;
  #originalText: string;
  #session: FigureSession;

  private constructor(editor: Editor, path: string, originalText: string, session: FigureSession) {
    this.#editor = editor;
    this.#path = path;
    this.#originalText = originalText;
    this.#session = session;
  }

  /** Loads the editor module and opens the file `name`, or the first shader if `name` is empty. */
  static async open(
    parent: HTMLElement,
    name: string,
    session: FigureSession,
    keywords: LanguageKeywords,
    language: Language,
    onEdit: () => void,
  ) {
    const { files } = session;
    const { objects = [], materials = [] } = session.description ?? {};
    const subjectShaders = objects.flatMap(({ prop, material }) =>
      prop ? [] : (materials[material]?.shaderFile ?? []),
    );
    const paths = [
      CODE_BLOCK_FILE,
      ...subjectShaders,
      ...materials.map(({ shaderFile }) => shaderFile),
      ...Object.keys(files),
    ];
    const path = paths.find(
      (candidate) => Object.hasOwn(files, candidate) && (name === "" || getBaseName(candidate) === getBaseName(name)),
    );
    const contents = files[path ?? ""];
    if (path === undefined || contents === undefined) throw new LocalizedError(TEXT.noEditableFile);
    const text = decodeText(contents);
    const onChange = (newText: string) => {
      session.setFile(path, newText);
      onEdit();
    };
    const [{ Editor }, symbols] = await Promise.all([
      import("../widgets/editor.ts"),
      session.request("getHeaderSymbols", {}),
    ]);
    const label = localize(TEXT.editorLabel, language, getBaseName(path));
    return new EditorPanel(
      new Editor({ parent, text, label, keywords: { ...keywords, ...symbols }, onChange }),
      path,
      text,
      session,
    );
  }

  /** Marks those of `diagnostics` that belong to the edited file. */
  update(diagnostics: Diagnostic[]): void {
    this.#editor.setDiagnostics(diagnostics.filter(({ file }) => file === this.#path));
  }

  /** Restores the file's original text. */
  reset(): void {
    this.#session.setFile(this.#path, this.#originalText);
    this.#editor.setText(this.#originalText);
  }

  dispose(): void {
    this.#editor.destroy();
  }
}
