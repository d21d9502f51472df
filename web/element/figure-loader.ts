// Selects the figure class for an element. The algorithm figure is a separate chunk, loaded only when it is used.
import type { AlgorithmLesson } from "../algorithms/lesson.ts";
import { distUrl } from "../engine/browser.ts";
import { fetchLessonFile } from "../widgets/lesson.ts";
import widgetStyles from "../widgets/widgets.css";
import { getLessonId } from "./attributes.ts";
import figureStyles from "./figure.css";
import { Figure } from "./figure.ts";
import { isAlgorithmLesson, type Shell } from "./shell.ts";

export type AnyFigure = Pick<
  Figure,
  "diagnostics" | "start" | "set" | "explain" | "onAttributeChanged" | "setVisibility" | "dispose"
>;

/** Loads the code and styles that `host` needs, and returns a function that constructs its figure. */
export async function loadFigureFactory(host: HTMLElement, shell: Shell): Promise<() => AnyFigure> {
  for (const css of [widgetStyles, figureStyles]) shell.adoptStyles(css);
  const id = getLessonId(host);
  if (!id || !isAlgorithmLesson(id)) return () => new Figure(host, shell);
  const [{ AlgorithmFigure }, lesson] = await Promise.all([
    import("./algorithm-figure.ts"),
    fetchLessonFile(distUrl, id),
  ]);
  return () => new AlgorithmFigure(host, shell, lesson as AlgorithmLesson);
}
