// Entry point of the lab: builds the page and starts rendering, autosave and navigation.
import { computed } from "@preact/signals-core";
import { createElement } from "../widgets/dom.ts";
import { algorithmViewer, startAlgorithmSync } from "./algorithm.ts";
import { startAutosave } from "./autosave.ts";
import { createCodePanel } from "./code-panel.ts";
import { startDevServerSync } from "./dev-server-sync.ts";
import { createDock } from "./dock.ts";
import { redo, undo } from "./document.ts";
import { listenForFiles } from "./file-input.ts";
import { createHeader } from "./header.ts";
import { createLessonPanel } from "./lesson-panel.ts";
import { startNavigation } from "./navigation.ts";
import { createPlaybackBar } from "./playback-bar.ts";
import { language, t } from "./preferences.ts";
import { startRenderer } from "./renderer.ts";
import { createScenePanel } from "./scene-panel.ts";
import { bindAttribute, createTabs, rebuildOnChange } from "./ui.ts";
import { engine, sidePanel } from "./view-state.ts";
import { createViewBar, createViewport } from "./viewport.ts";

function createPage(): HTMLElement[] {
  const viewer = algorithmViewer.peek();
  viewer?.setLanguage(language.peek());
  if (viewer) return [createHeader(), createElement("div", { role: "main" }, viewer.node)];
  const [list, panel] = createTabs(t("Panels", "面板"), sidePanel, [
    ["lesson", t("Lesson", "课程"), createLessonPanel],
    ["scene", t("Scene", "场景"), createScenePanel],
    ["code", t("Code", "代码"), createCodePanel],
  ]);
  const side = createElement(
    "section",
    { class: "side", "aria-label": t("Controls", "控制") },
    createElement("div", { class: "tab-bar" }, list),
    panel,
  );
  const main = createElement("main", {}, createViewBar(), createViewport(), createPlaybackBar(), side, createDock());
  return [createHeader(), bindAttribute(main, "data-side", () => sidePanel.value)];
}

/** Handles the undo and redo shortcuts, except in text inputs and the editor, which have their own undo. */
function onShortcut(event: KeyboardEvent): void {
  const isTyping = (event.composedPath()[0] as Element).closest(
    "textarea, [contenteditable], [type=text], [type=search]",
  );
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

engine.start();
const pageKey = computed(() => [language.value, algorithmViewer.value]);
rebuildOnChange(document.getElementById("lab") as HTMLElement, pageKey, () => {
  // Changing the language rebuilds the page, so restore the keyboard focus afterward.
  const focusedId = document.activeElement?.id;
  if (focusedId) queueMicrotask(() => document.getElementById(focusedId)?.focus());
  return createPage();
});
addEventListener("keydown", onShortcut);
listenForFiles();
startAlgorithmSync();
startRenderer();
startDevServerSync();
await startAutosave();
await startNavigation();
