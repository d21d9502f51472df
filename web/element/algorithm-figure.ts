// The figure that <frag-scope> uses for an algorithm lesson.
import type { AlgorithmLesson } from "../algorithms/lesson.ts";
import { createAlgorithmProject, toInputs } from "../algorithms/project.ts";
import { AlgorithmViewer } from "../algorithms/viewer.ts";
import { getPageEngine } from "../engine/browser.ts";
import type { Diagnostic } from "../engine/protocol.ts";
import { formatError, getInheritedLanguage } from "../widgets/language.ts";
import type { JsonObject } from "../widgets/scene.ts";
import { parseSettings } from "../widgets/settings-text.ts";
import { encodeProjectLink } from "../widgets/share.ts";
import type { Shell } from "./shell.ts";
import { Toolbar } from "./toolbar.ts";

export class AlgorithmFigure {
  readonly diagnostics: Diagnostic[] = [];

  #host: HTMLElement;
  #shell: Shell;
  #toolbar: Toolbar;
  #viewer: AlgorithmViewer;
  #isDisposed = false;

  constructor(host: HTMLElement, shell: Shell, lesson: AlgorithmLesson) {
    this.#host = host;
    this.#shell = shell;
    const options = { language: getInheritedLanguage(host), embedded: true, onChange: () => this.#updateToolbar() };
    const viewer = new AlgorithmViewer(lesson, getPageEngine("full"), options);
    this.#viewer = viewer;
    this.#toolbar = new Toolbar(shell.toolbar, {
      reset: () => this.#restart(),
      selectStep: (step) => viewer.selectExample(step),
      async buildLink() {
        const link = await encodeProjectLink(createAlgorithmProject(lesson.id, viewer.example, viewer.changes));
        link.set("lang", getInheritedLanguage(host));
        return link;
      },
    });
    Object.assign(viewer.node, { role: "group", ariaLabel: host.getAttribute("alt") });
    shell.panes[0].canvas.after(viewer.node);
    shell.matchPageColorScheme();
  }

  /** Applies the `step` and `set` attributes. Resolves once the first frame is displayed. */
  async start(): Promise<void> {
    try {
      const inputs = toInputs(parseSettings(this.#host.getAttribute("set") ?? ""));
      for (const [name, value] of Object.entries(inputs)) {
        // `pattern = 1100` parses as a number, but a text input needs a string.
        if (typeof value === "number" && this.#viewer.lesson.inputs[name]?.kind === "text")
          inputs[name] = String(value);
      }
      const firstFrame = this.#viewer.showExample(Number(this.#host.getAttribute("step")) - 1, inputs);
      this.#updateToolbar();
      // The viewer displays input errors itself, so remove the poster in either case.
      return firstFrame.finally(() => this.#isDisposed || this.#shell.setImageLayout([16, 10], 1));
    } catch (error) {
      this.#shell.showProblem(formatError(error, getInheritedLanguage(this.#host)));
      throw error;
    }
  }

  set(inputs: JsonObject): Promise<void> {
    return this.#viewer.setInputs(toInputs(inputs));
  }

  explain(): Promise<never> {
    return Promise.reject(new Error("explainPixel() is not supported for an algorithm lesson"));
  }

  onAttributeChanged(name: string): void {
    if (name === "lang") this.#viewer.setLanguage(getInheritedLanguage(this.#host));
    if (name === "step") this.#restart();
    this.#updateToolbar();
  }

  setVisibility(_isNearViewport: boolean, isVisible: boolean): void {
    if (!isVisible) this.#viewer.pause();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#viewer.dispose();
  }

  #restart(): void {
    this.start().catch(() => {});
  }

  #updateToolbar(): void {
    const { lesson, example } = this.#viewer;
    this.#toolbar.update({ language: getInheritedLanguage(this.#host), steps: lesson.examples, step: example });
  }
}
