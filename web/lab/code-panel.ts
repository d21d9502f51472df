// The Code panel: the editor for the project's text files, the paste repair prompt and the generated GLSL.
import { computed, signal } from "@preact/signals-core";
import type { GeneratedCode, HeaderSymbols } from "../engine/protocol.ts";
import { findMaterialDescription } from "../widgets/controls.ts";
import { createButton, createElement } from "../widgets/dom.ts";
import type { Editor } from "../widgets/editor.ts";
import { createSelectField } from "../widgets/fields.ts";
import { decodeText } from "../widgets/project.ts";
import type { EditorKeywords } from "../widgets/shaderlab-language.ts";
import { editFiles, editProject, project, undoStack } from "./document.ts";
import { filterPaths, SHADER_PATTERN, TEXT_PATTERN } from "./files.ts";
import { openEntryFile } from "./open-files.ts";
import { t } from "./preferences.ts";
import { diagnostics, languageKeywords, loadedScene, session } from "./renderer.ts";
import { getSceneText, SCENE_FILE, withSceneText } from "./scene-text.ts";
import {
  bindChildren,
  bindVisible,
  createEffect,
  createSegmentedControl,
  onCleanup,
  onResolved,
  rebuildOnChange,
  setSignal,
  showError,
} from "./ui.ts";
import { engine, selection, sourceLocation } from "./view-state.ts";

type CodeView = "source" | keyof GeneratedCode;

const editorClass = signal<typeof Editor | undefined>(undefined);
const headerSymbols = signal<HeaderSymbols | undefined>(undefined);
const selectedCodeView = signal<CodeView>("source");
const selectedPass = signal(0);

const textFiles = computed(() => [...filterPaths(project.value.files, TEXT_PATTERN), SCENE_FILE]);

/** The requested file, else the selected object's shader, else the first text file. */
const currentFile = computed(() => {
  const description = loadedScene.value?.description;
  const selected = description && findMaterialDescription(description, { owner: selection.value, key: "" })?.shaderFile;
  const candidates = [sourceLocation.value?.file, selected, textFiles.value[0]];
  return candidates.find((path) => path !== undefined && textFiles.value.includes(path)) as string;
});

const content = computed(() =>
  currentFile.value === SCENE_FILE ? getSceneText(project.value) : project.value.files[currentFile.value],
);
const text = computed(() => decodeText(content.value ?? ""));
const fileDiagnostics = computed(() => diagnostics.value.filter((diagnostic) => diagnostic.file === currentFile.value));
const materialIndex = computed(
  () => loadedScene.value?.description.materials.findIndex(({ shaderFile }) => shaderFile === currentFile.value) ?? -1,
);
const codeView = computed(() => (materialIndex.value < 0 ? "source" : selectedCodeView.value));

sourceLocation.subscribe(() => setSignal(selectedCodeView, "source"));

function writeFile(path: string, newText: string): void {
  if (path === SCENE_FILE) editProject(withSceneText(project.peek(), newText), path);
  else editFiles({ [path]: newText }, path);
}

function mountSourceEditor(
  parent: HTMLElement,
  EditorClass: typeof Editor,
  keywords: EditorKeywords,
  path: string,
): void {
  const options = { parent, keywords, label: path, enableCompletion: path !== SCENE_FILE };
  const editor = new EditorClass({ ...options, text: text.peek(), onChange: (newText) => writeFile(path, newText) });
  onCleanup(() => editor.destroy());
  createEffect(() => currentFile.value === path && editor.setText(text.value));
  createEffect(() => editor.setDiagnostics(fileDiagnostics.value));
  createEffect(() => {
    const { file: requestedFile, line, column } = sourceLocation.value ?? {};
    // Deferred, because the panel may not be attached to the document yet.
    if (requestedFile === path && line) queueMicrotask(() => editor.moveCursorTo(line, column));
  });
}

function mountGeneratedCodeViewer(
  parent: HTMLElement,
  EditorClass: typeof Editor,
  keywords: EditorKeywords,
  codeKey: keyof GeneratedCode,
): void {
  const editor = new EditorClass({ parent, keywords, text: "", label: t("Generated code", "生成的代码") });
  onCleanup(() => editor.destroy());
  createEffect(() => {
    const passes = loadedScene.value?.description.materials[materialIndex.value]?.passes ?? [];
    if (passes.length === 0) return;
    const request = { material: materialIndex.value, pass: Math.min(selectedPass.value, passes.length - 1) };
    const pendingCode = session.request("getGeneratedCode", request).then(
      (code) => code[codeKey],
      (error: Error) => `// ${error.message}`,
    );
    onResolved(pendingCode, (code) => editor.setText(code));
  });
}

function createRepairPrompt(): HTMLElement {
  const pendingRepair = signal<{ text: string; changes: string[] } | undefined>(undefined);
  createEffect(() => {
    pendingRepair.value = undefined;
    if (fileDiagnostics.value.length === 0 || !SHADER_PATTERN.test(currentFile.value)) return;
    onResolved(session.request("repairSource", { text: text.value }), (repair) => setSignal(pendingRepair, repair));
  });
  const applyRepair = (repaired: string) => {
    const { files, lesson } = project.peek();
    const isUneditedPreview =
      !lesson && undoStack.peek().length === 0 && Object.keys(files).length === 1 && !project.peek().sceneText;
    // The preview scene depends on the shader, which did not parse until now, so regenerate it.
    if (isUneditedPreview) openEntryFile(currentFile.peek(), { [currentFile.peek()]: repaired }).catch(showError);
    else editFiles({ [currentFile.peek()]: repaired });
  };
  return bindChildren(createElement("div", { class: "repair-prompt", role: "status" }), () => {
    const repair = pendingRepair.value;
    if (!repair || repair.changes.length === 0) return undefined;
    const message = t("This text was damaged by copying. A repair gives:", "这段文本在复制时被破坏了。修复内容：");
    return [
      createElement("p", {}, message, createElement("small", {}, `${repair.changes.join(". ")}.`)),
      createButton(t("Repair", "修复"), () => applyRepair(repair.text), { class: "primary" }),
    ];
  });
}

function createToolbar(): HTMLElement {
  const fileMenu = rebuildOnChange(
    createElement("span", { class: "file" }),
    computed(() => textFiles.value.join("\n")),
    () => {
      const menu = createSelectField<string>(t("File", "文件"), textFiles.peek(), (path) =>
        setSignal(sourceLocation, { file: path }),
      );
      createEffect(() => menu.setValue(currentFile.value));
      return [menu.node];
    },
  );
  const passCount = computed(() => loadedScene.value?.description.materials[materialIndex.value]?.passes.length ?? 0);
  const passMenu = rebuildOnChange(createElement("span"), passCount, (length) => {
    const passes = Array.from({ length }, (_, value) => ({ value, label: `Pass ${value}` }));
    const menu = createSelectField("Pass", passes, (pass) => setSignal(selectedPass, pass));
    menu.setValue(Math.max(0, Math.min(selectedPass.peek(), length - 1)));
    return [menu.node];
  });
  const codeViewSelector = createSegmentedControl<CodeView>(
    t("Listing", "代码"),
    [
      ["source", t("Source", "源码")],
      ["vertexGlsl", t("Vertex GLSL", "顶点 GLSL")],
      ["fragmentGlsl", t("Fragment GLSL", "片元 GLSL")],
    ],
    codeView,
    (selected) => setSignal(selectedCodeView, selected),
    (choice) => choice === "source" || materialIndex.value >= 0,
  );
  return createElement(
    "div",
    { class: "bar" },
    fileMenu,
    bindVisible(passMenu, () => codeView.value !== "source" && passCount.value > 1),
    codeViewSelector,
  );
}

async function loadEditor(): Promise<void> {
  // The symbols need every header. Prefetching keeps that download from blocking the first frame's requests.
  engine.prefetchBuiltinFiles();
  const { Editor } = await import("../widgets/editor.ts");
  headerSymbols.value ??= await session.request("getHeaderSymbols", {});
  setSignal(editorClass, Editor);
}

/** Creates the Code panel and starts loading the editor module. */
export function createCodePanel(): HTMLElement {
  loadEditor().catch(showError);
  const parent = createElement("div", { class: "editor" });
  createEffect(() => {
    const [EditorClass, currentView, path] = [editorClass.value, codeView.value, currentFile.value];
    if (!EditorClass || !languageKeywords.value || !headerSymbols.value) return;
    const keywords = { ...languageKeywords.value, ...headerSymbols.value };
    if (currentView === "source") mountSourceEditor(parent, EditorClass, keywords, path);
    else mountGeneratedCodeViewer(parent, EditorClass, keywords, currentView);
  });
  return createElement("div", {}, createToolbar(), createRepairPrompt(), parent);
}
