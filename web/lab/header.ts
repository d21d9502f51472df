// The page header: navigation, document title, undo and redo, preferences and the Share menu.
import { createButton, createElement } from "../widgets/dom.ts";
import { localize } from "../widgets/language.ts";
import { saveState } from "./autosave.ts";
import { documentOrigin, isEdited, redo, redoStack, undo, undoStack } from "./document.ts";
import { showOpenDialog } from "./file-input.ts";
import { showGallery } from "./gallery.ts";
import { isDarkTheme, language, preferredLanguage, preferredTheme, t } from "./preferences.ts";
import { createShareMenu } from "./share-menu.ts";
import {
  bindAttribute,
  bindChildren,
  bindEnabled,
  createEffect,
  createIcon,
  createIconButton,
  setSignal,
  showError,
} from "./ui.ts";

function getDocumentTitle(): string {
  const { lesson, algorithm, title = "" } = documentOrigin.value ?? {};
  return localize((algorithm ?? lesson?.lesson)?.title ?? title, language.value);
}

function createLabeledButton(name: Parameters<typeof createIcon>[0], label: string, onClick: () => void): HTMLElement {
  const node = createButton(createIcon(name), onClick, { class: "quiet", "aria-label": label });
  node.append(createElement("span", { class: "wide-only" }, label));
  return node;
}

/** Creates the header, and binds `document.title` to the open document. */
export function createHeader(): HTMLElement {
  createEffect(() => {
    document.title = [getDocumentTitle(), "Fragscope"].filter(Boolean).join(" · ");
  });
  const saveStateLabels = {
    saved: t("Saved in this browser", "已保存在此浏览器"),
    saving: t("Saving…", "正在保存…"),
    failed: t("Not saved", "未保存"),
  };
  const saveIndicator = bindChildren(
    createElement("span", { class: "save-state" }),
    () => isEdited.value && saveStateLabels[saveState.value],
  );
  const otherLanguage = language.peek() === "en" ? "zh" : "en";
  return createElement(
    "header",
    {},
    createElement(
      "h1",
      {},
      createElement("span", { class: "logo", "aria-hidden": "true" }),
      createElement("span", { class: "brand" }, "Fragscope"),
    ),
    createLabeledButton("grid", t("Lessons", "课程"), () => showGallery().catch(showError)),
    createLabeledButton("open", t("Your shader", "你的着色器"), showOpenDialog),
    createElement(
      "p",
      { class: "document" },
      bindChildren(createElement("span"), getDocumentTitle),
      bindAttribute(saveIndicator, "data-state", () => saveState.value),
    ),
    bindEnabled(createIconButton("undo", t("Undo", "撤销"), undo), () => undoStack.value.length),
    bindEnabled(createIconButton("redo", t("Redo", "重做"), redo), () => redoStack.value.length),
    createButton(otherLanguage === "zh" ? "中文" : "EN", () => setSignal(preferredLanguage, otherLanguage), {
      class: "quiet",
      lang: otherLanguage,
      id: "language",
    }),
    bindAttribute(
      createIconButton("theme", t("Dark theme", "深色主题"), () =>
        setSignal(preferredTheme, isDarkTheme.peek() ? "light" : "dark"),
      ),
      "aria-pressed",
      () => String(isDarkTheme.value),
    ),
    ...createShareMenu(),
  );
}
