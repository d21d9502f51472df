// File input: drag and drop, paste, the file picker and the "Your shader" dialog.
import { createButton, createElement } from "../widgets/dom.ts";
import { addToProject, type IncomingFiles, openEntryFile, openIncomingFiles, readIncomingFiles } from "./open-files.ts";
import { t } from "./preferences.ts";
import { showDialog, showError } from "./ui.ts";

async function collectFiles(entry: FileSystemEntry): Promise<IncomingFiles> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  // Skip hidden directories and caches, which are large and contain no scene files.
  if (/^(\..*|Library|Temp|node_modules)$/.test(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readNextEntries = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const found: IncomingFiles[] = [];
  for (let entries = await readNextEntries(); entries.length > 0; entries = await readNextEntries()) {
    found.push(...(await Promise.all(entries.map(collectFiles))));
  }
  return found.flat();
}

async function collectDroppedFiles({ items, files }: DataTransfer): Promise<IncomingFiles> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files].map((file) => [file.name, file]);
  return (await Promise.all(entries.map(collectFiles))).flat();
}

function pickFiles(onPick: (incoming: IncomingFiles) => Promise<void>): void {
  const input = createElement("input", { type: "file", multiple: true });
  input.addEventListener("change", () =>
    onPick([...(input.files ?? [])].map((file) => [file.name, file])).catch(showError),
  );
  input.click();
}

/** Opens the file picker and adds the selected files to the project without changing the scene. */
export function pickAdditionalFiles(): void {
  pickFiles(async (incoming) => addToProject(await readIncomingFiles(incoming), false));
}

function openPastedText(text: string): void {
  const name = /^\s*\{/.test(text) ? "Pasted.json" : "Pasted.shader";
  openEntryFile(name, { [name]: text }).catch(showError);
}

/** Opens the dialog for pasting a shader or picking files. */
export function showOpenDialog(): void {
  const label = t("Paste a Unity shader", "粘贴 Unity 着色器");
  const textArea = createElement("textarea", {
    rows: 12,
    "aria-label": label,
    placeholder: 'Shader "…" { … }',
    spellcheck: "false",
    autofocus: true,
  });
  const closeAndRun = (action: () => void) => () => {
    dialog.close();
    action();
  };
  const runButton = createButton(
    t("Run it", "运行"),
    closeAndRun(() => openPastedText(textArea.value)),
    { class: "primary", disabled: true },
  );
  textArea.addEventListener("input", () => runButton.toggleAttribute("disabled", textArea.value.trim() === ""));
  const hint = t(
    "Or drop shaders, includes, images, models, a scene file, a zip or a folder anywhere on the page. Nothing is uploaded.",
    "也可以把着色器、头文件、图片、模型、场景文件、zip 或文件夹拖到页面任意位置。所有内容都不会上传。",
  );
  const chooseButton = createButton(
    t("Choose files…", "选择文件…"),
    closeAndRun(() => pickFiles(openIncomingFiles)),
    { class: "secondary" },
  );
  const dialog = showDialog(
    label,
    "sheet",
    textArea,
    createElement("p", { class: "hint" }, hint),
    createElement("div", { class: "actions" }, chooseButton, runButton),
  );
}

/** Installs the page-wide drop and paste listeners. */
export function listenForFiles(): void {
  const hasFiles = (event: DragEvent) =>
    event.dataTransfer?.types.includes("Files") && !(event.target as Element).closest?.("[data-accepts-files]");
  const setDropHighlight = (isActive: boolean) => document.body.classList.toggle("drop-active", isActive);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setDropHighlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || setDropHighlight(false));
  const onDrop = (event: DragEvent) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    // Handled in the capture phase; otherwise the editor would insert the file's text.
    event.preventDefault();
    event.stopPropagation();
    setDropHighlight(false);
    document.querySelector("dialog")?.close();
    collectDroppedFiles(event.dataTransfer).then(openIncomingFiles).catch(showError);
  };
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("paste", ({ target, clipboardData }) => {
    if ((target as Element).closest?.("input, textarea, [contenteditable], dialog") || !clipboardData) return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length > 0) collectDroppedFiles(clipboardData).then(openIncomingFiles).catch(showError);
    else if (/\b(Shader|Pass|CGPROGRAM)\b/.test(text)) openPastedText(text);
  });
}
