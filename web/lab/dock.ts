// The dock below the viewport: diagnostics, and tabs for pixel history, variable watch and the frame inspector.
import { computed, effect } from "@preact/signals-core";
import type { Diagnostic } from "../engine/protocol.ts";
import { type Child, createButton, createElement } from "../widgets/dom.ts";
import { createHistoryView } from "../widgets/history.ts";
import { project } from "./document.ts";
import { isDarkTheme, isTouchOnly, language, t } from "./preferences.ts";
import { absentObjects, diagnostics, frame, pixelHistory, session } from "./renderer.ts";
import { SCENE_FILE } from "./scene-text.ts";
import {
  bindAttribute,
  bindChildren,
  bindVisible,
  createTabs,
  onCleanup,
  onResolved,
  rebuildOnChange,
  setSignal,
  showError,
} from "./ui.ts";
import { dockPanel, openSource, selectedPixel } from "./view-state.ts";
import { createWatchPanel } from "./watch-panel.ts";

const expandedEvents = new Set<string>();

function createDiagnosticItem({ severity, file, line, column, message, hint }: Diagnostic): HTMLElement {
  const sourceLocation = line > 0 ? `${file}:${line}:${column}` : file;
  const isProjectFile = file === SCENE_FILE || Object.hasOwn(project.peek().files, file);
  return createElement(
    "li",
    { class: severity },
    createElement("b", {}, severity === "error" ? t("Error", "错误") : t("Warning", "警告")),
    createElement("span", {}, message, hint && createElement("small", {}, hint)),
    createElement(
      "span",
      { class: "origin" },
      isProjectFile ? createButton(sourceLocation, () => openSource(file, line, column)) : sourceLocation,
    ),
  );
}

function createDiagnosticList(): HTMLElement {
  const list = createElement("ul", {
    class: "diagnostics",
    tabindex: 0,
    "aria-label": t("Problems", "问题"),
    "aria-live": "polite",
  });
  const getSortedDiagnostics = () => diagnostics.peek().toSorted((a, b) => a.severity.localeCompare(b.severity));
  rebuildOnChange(
    list,
    computed(() => JSON.stringify(diagnostics.value)),
    () => getSortedDiagnostics().map(createDiagnosticItem),
  );
  return bindVisible(list, () => diagnostics.value.length);
}

function createPixelPanel(): HTMLElement {
  const createExplanation = (): Child => {
    if (pixelHistory.value)
      return createHistoryView(pixelHistory.value, {
        language: language.peek(),
        openSource,
        expandedEvents,
      });
    const prompt = t("Click any pixel to see why it has its color.", "点击任意像素，看看它为什么是这个颜色。");
    const gestureHelp = isTouchOnly
      ? t("Drag sideways to orbit; two fingers pan and pinch.", "横向拖动旋转，双指平移和缩放。")
      : t(
          "Drag to orbit, Shift-drag to pan, scroll to move closer, Ctrl-scroll to magnify.",
          "拖动旋转，Shift + 拖动平移，滚轮拉近，Ctrl + 滚轮放大。",
        );
    return createElement("p", { class: "empty-state" }, prompt, createElement("small", {}, gestureHelp));
  };
  const absentObjectList = rebuildOnChange(
    createElement("div", { class: "absent-objects" }),
    computed(() => JSON.stringify(absentObjects.value)),
    () =>
      absentObjects.peek().length === 0
        ? []
        : [
            createElement("h2", { class: "eyebrow" }, t("Not visible in the image", "未出现在画面中")),
            ...absentObjects.peek().map(({ text }) => createElement("p", {}, text)),
          ],
  );
  return createElement("div", {}, bindChildren(createElement("div"), createExplanation), absentObjectList);
}

function createFramePanel(): HTMLElement {
  const host = createElement("div", { class: "inspector" });
  let dispose = () => {};
  onCleanup(() => dispose());
  onResolved(import("./inspector.ts"), ({ mountInspector }) => {
    const inspector = mountInspector(host, {
      session,
      getAppearance: () => ({ isDarkTheme: isDarkTheme.peek(), lang: language.peek() }),
      onPick: (x, y) => setSignal(selectedPixel, [x, y]),
      onError: showError,
    });
    const stopRefreshing = effect(() => {
      isDarkTheme.value;
      if (frame.value) void inspector.refresh();
    });
    dispose = () => {
      stopRefreshing();
      inspector.dispose();
    };
  });
  return host;
}

/** Creates the dock. */
export function createDock(): HTMLElement {
  const [list, panel] = createTabs(t("Image analysis", "分析画面"), dockPanel, [
    ["pixel", t("Pixel history", "像素历史"), createPixelPanel],
    ["watch", t("Probe", "探针"), createWatchPanel],
    ["frame", t("Frame inspector", "帧检查器"), createFramePanel],
  ]);
  const readout = bindChildren(createElement("p", { class: "readout" }), () => {
    if (!pixelHistory.value) return undefined;
    const { x, y, color, depth, stencil } = pixelHistory.value;
    return [
      createElement("b", {}, `${x}, ${y}`),
      t(
        "RGBA {0} · depth {1} · stencil {2}",
        "RGBA {0} · 深度 {1} · 模板 {2}",
        color.join(" "),
        depth.toFixed(5),
        stencil,
      ),
    ];
  });
  const node = createElement(
    "section",
    { class: "dock", "aria-label": t("Explanations", "解释") },
    createDiagnosticList(),
    createElement("div", { class: "tab-bar" }, list, readout),
    panel,
  );
  return bindAttribute(node, "data-panel", () => dockPanel.value);
}
