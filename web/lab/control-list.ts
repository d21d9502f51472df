// Binds the controls from widgets/controls.ts to the lab's document and loaded scene.
import { computed } from "@preact/signals-core";
import type { LanguageKeywords } from "../engine/protocol.ts";
import type { Control, ControlHost, LoadedScene } from "../widgets/controls.ts";
import { type Child, createElement } from "../widgets/dom.ts";
import { documentOrigin, editScene, project } from "./document.ts";
import { FONT_PATTERN, filterPaths, IMAGE_PATTERN } from "./files.ts";
import { language } from "./preferences.ts";
import { languageKeywords, loadedScene } from "./renderer.ts";
import { createEffect, rebuildOnChange } from "./ui.ts";
import { openSource } from "./view-state.ts";

/** Creates a `ControlHost` for the current document. Requires that the language keywords have loaded. */
export function createControlHost(): ControlHost {
  const [images, fonts] = [IMAGE_PATTERN, FONT_PATTERN].map((pattern) => filterPaths(project.peek().files, pattern));
  const glossary = documentOrigin.peek()?.lesson?.lesson.glossary;
  return {
    language: language.peek(),
    keywords: languageKeywords.peek() as LanguageKeywords,
    edit: editScene,
    openSource,
    images,
    fonts,
    glossary,
  };
}

/** Updates `control` after every scene load, and returns its node. */
export function bindControl(control: Control): HTMLElement {
  createEffect(() => loadedScene.value && control.update(loadedScene.value));
  return control.node;
}

/**
 * Creates a container that `build` fills once a scene has loaded. It is rebuilt only when `getLayoutKey`, the file
 * list, the object count or a shader's passes or properties change, so that a slider is not replaced during a drag.
 */
export function createControlList(
  build: (initialScene: LoadedScene) => Child[],
  getLayoutKey: (current: LoadedScene) => unknown = () => 0,
): HTMLElement {
  const signature = computed(() => {
    const current = loadedScene.value;
    if (!current) return "";
    const shaders = current.description.materials.map(({ passes, properties, ok }) =>
      JSON.stringify([
        ok,
        passes.map(({ name }) => name),
        properties.map(({ value, default: defaultValue, ...rest }) => rest),
      ]),
    );
    return JSON.stringify([
      [...new Set(shaders)].sort(),
      filterPaths(project.value.files, /./),
      current.scene.objects.length,
      getLayoutKey(current),
    ]);
  });
  return rebuildOnChange(createElement("div", { class: "controls" }), signature, () => {
    const initialScene = loadedScene.peek();
    return initialScene ? build(initialScene) : [];
  });
}
