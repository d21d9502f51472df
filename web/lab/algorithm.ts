// Connects the algorithm viewer to the document. For an algorithm lesson, the viewer replaces the main layout.
import { effect, signal, untracked } from "@preact/signals-core";
import { createAlgorithmProject, parseInputChanges } from "../algorithms/project.ts";
import type { AlgorithmViewer } from "../algorithms/viewer.ts";
import type { Project } from "../widgets/project.ts";
import { documentOrigin, editProject, project, replaceProject } from "./document.ts";
import { language } from "./preferences.ts";
import { engine } from "./view-state.ts";

/** The viewer of the open algorithm lesson; `undefined` for any other document. */
export const algorithmViewer = signal<AlgorithmViewer | undefined>(undefined);

let ViewerClass: typeof AlgorithmViewer | undefined;
/** The project that the viewer displays. Prevents its own edits from being applied to it again. */
let displayedProject: Project | undefined;

/** Loads the viewer's code. Must complete before an algorithm lesson is opened. */
export async function loadViewerModule(): Promise<void> {
  ViewerClass = (await import("../algorithms/viewer.ts")).AlgorithmViewer;
}

function recordChange(changeKind: "inputs" | "example"): void {
  const { lesson, example, changes } = algorithmViewer.peek() as AlgorithmViewer;
  displayedProject = createAlgorithmProject(lesson.id, example, changes);
  if (changeKind === "inputs") editProject(displayedProject, changeKind);
  else replaceProject(displayedProject);
}

/** Creates a viewer whenever an algorithm lesson is opened, and updates it on undo and redo. */
export function startAlgorithmSync(): void {
  documentOrigin.subscribe((currentOrigin) => {
    algorithmViewer.peek()?.dispose();
    displayedProject = undefined;
    const options = { language: language.peek(), onChange: recordChange };
    algorithmViewer.value =
      currentOrigin?.algorithm && ViewerClass && new ViewerClass(currentOrigin.algorithm, engine, options);
  });
  effect(() => {
    const [viewer, current] = [algorithmViewer.value, project.value];
    if (!viewer || current === displayedProject || viewer.lesson !== documentOrigin.peek()?.algorithm) return;
    displayedProject = current;
    untracked(() => viewer.showExample(current.lesson?.step ?? 0, parseInputChanges(current)));
  });
}
