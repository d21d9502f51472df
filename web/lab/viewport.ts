// The viewport's panes, and the bar that selects the view and the buffer.
import { computed, signal } from "@preact/signals-core";
import type { BackendName } from "../engine/protocol.ts";
import { CAUSE_NAMES, type ComparedBufferName } from "../engine/protocol.ts";
import { type Child, createButton, createElement, createSwatch } from "../widgets/dom.ts";
import { parseColor } from "../widgets/fields.ts";
import { createComparisonSummary, translateCause } from "./comparison-summary.ts";
import { createPaneCanvas, createValueFormatter, type Layer } from "./pane.ts";
import { t } from "./preferences.ts";
import {
  abortRendering,
  comparison,
  discardLastGoodFiles,
  failureMessage,
  frame,
  frameTimes,
  isBusy,
  isStale,
  legend,
  loadedScene,
  watchResult,
} from "./renderer.ts";
import {
  bindAttribute,
  bindChildren,
  createEffect,
  createSegmentedControl,
  onCleanup,
  rebuildOnChange,
  setSignal,
} from "./ui.ts";
import {
  driverName,
  effectiveView,
  isMoveToolActive,
  isPlaying,
  selectedBuffer,
  selectedView,
  type View,
  zoom,
} from "./view-state.ts";
import { addPaneListeners } from "./viewport-input.ts";

/** The Stop button appears when a render takes longer than this. */
const SLOW_RENDER_THRESHOLD_MS = 2500;

const wipePosition = signal(0.5);

function getBackendLayers(backend: BackendName): Layer[] {
  const currentFrame = frame.value;
  // The GPU pane shows the CPU's image of a frame that the driver cannot draw.
  const result = currentFrame?.results[backend] ?? (backend === "gpu" ? currentFrame?.results.cpu : undefined);
  const image = currentFrame && result?.views[currentFrame.buffer];
  return currentFrame && result && image
    ? [{ image, getValues: createValueFormatter(result, currentFrame.buffer) }]
    : [];
}

const differenceLayers = computed((): Layer[] => {
  const { result, frame: comparedFrame } = comparison.value ?? {};
  const name = comparedFrame?.buffer as ComparedBufferName;
  const [bytes, causes] = [result?.differenceImages?.[name], result?.causeMaps?.[name]];
  if (!result || !bytes) return [];
  const { width, height } = result;
  const pixels = new Uint8ClampedArray(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length);
  const getValues = (x: number, y: number) => {
    const cause = CAUSE_NAMES[causes?.[y * width + x] ?? 0] ?? "same";
    return cause === "same" ? [] : translateCause(cause).split(" ");
  };
  return [{ image: { width, height, pixels }, getValues }];
});

function createBackendTag(backend: BackendName): HTMLElement {
  const time = bindChildren(createElement("span"), () => {
    if (backend === "gpu" && frame.value?.isGpuFallback)
      return t("unsupported: drawn on the CPU", "不支持：由 CPU 绘制");
    const milliseconds = frameTimes.value[backend];
    return milliseconds !== undefined && `${milliseconds.toFixed(1)} ms`;
  });
  return createElement("span", { class: `tag ${backend}` }, createElement("b", {}, backend.toUpperCase()), time);
}

function createLegendTag(): HTMLElement {
  return bindChildren(createElement("span", { class: "tag legend" }), () =>
    legend.value.map(({ color, text }) => createElement("span", {}, color && createSwatch(parseColor(color)), text)),
  );
}

function createPane(name: string, label: string, getLayers: () => Layer[], ...overlays: Child[]): HTMLElement {
  const help = t(
    "{0} image. Arrow keys orbit. Enter selects a pixel to explain, the arrow keys then move the selection, and Escape clears it.",
    "{0} 画面。方向键旋转视角；回车选中一个像素进行解释，随后可用方向键移动，Esc 取消。",
    label,
  );
  const canvas = createPaneCanvas(getLayers);
  Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: help });
  addPaneListeners(canvas);
  return createElement("div", { class: "pane", "data-pane": name }, canvas, ...overlays);
}

function createWipePane(): HTMLElement {
  const slider = createElement("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.005,
    value: wipePosition.peek(),
    "aria-label": t("Wipe", "分界线"),
  });
  slider.addEventListener("input", () => setSignal(wipePosition, slider.valueAsNumber));
  const divider = createElement("span", { class: "divider" });
  createEffect(() => divider.style.setProperty("left", `${wipePosition.value * 100}%`));
  const getLayers = () => [
    ...getBackendLayers("gpu"),
    ...getBackendLayers("cpu").map((layer) => ({ ...layer, clipLeft: wipePosition.value })),
  ];
  return createPane(
    "wipe",
    t("GPU and CPU", "GPU 与 CPU"),
    getLayers,
    createBackendTag("gpu"),
    createBackendTag("cpu"),
    divider,
    slider,
  );
}

function createPanes(layout: View | "watch"): Child[] {
  const createTag = (label: string) => createElement("span", { class: "tag" }, createElement("b", {}, label));
  const createBackendPane = (backend: BackendName) =>
    createPane(
      backend,
      backend.toUpperCase(),
      () => getBackendLayers(backend),
      createBackendTag(backend),
      createLegendTag(),
    );
  const createSummary = () =>
    bindChildren(createElement("div", { class: "comparison-summary" }), createComparisonSummary);
  const createDifferencePane = (...overlays: Child[]) => {
    const label = t("Difference", "差异");
    const node = createPane("difference", label, () => differenceLayers.value, createTag(label), ...overlays);
    return bindAttribute(node, "data-outdated", () => comparison.value?.frame !== frame.value);
  };
  if (layout === "watch")
    return [
      createPane(
        "watch",
        t("Probe", "探针"),
        () => (watchResult.value ? [{ image: watchResult.value }] : []),
        createTag(t("Probe", "探针")),
      ),
    ];
  if (layout === "compare")
    return [createBackendPane("gpu"), createBackendPane("cpu"), createDifferencePane(), createSummary()];
  if (layout === "difference") return [createDifferencePane(createSummary())];
  return [layout === "wipe" ? createWipePane() : createBackendPane(layout)];
}

/** Creates the status banner for a slow render, a render failure or a stale frame. */
function createStatusBanner(): HTMLElement {
  const isSlow = signal(false);
  createEffect(() => {
    frame.value;
    isSlow.value = false;
    if (!isBusy.value || isPlaying.value) return;
    const timer = setTimeout(() => setSignal(isSlow, true), SLOW_RENDER_THRESHOLD_MS);
    onCleanup(() => clearTimeout(timer));
  });
  const createMessage = (text: string, label: string, onClick: () => void) => [
    text,
    createButton(label, onClick, { class: "secondary" }),
  ];
  const hasFrame = computed(() => frame.value !== undefined);
  return bindChildren(createElement("p", { class: "banner", role: "status" }), () => {
    if (isSlow.value) return createMessage(t("Still working…", "仍在处理…"), t("Stop", "停止"), abortRendering);
    if (failureMessage.value) return createMessage(failureMessage.value, t("Try again", "重试"), discardLastGoodFiles);
    if (!isStale.value) return undefined;
    if (!hasFrame.value)
      return t("The scene cannot be drawn. The problems are listed below.", "无法绘制该场景，问题见下方列表。");
    return createMessage(
      t("Stale: this is the last image that rendered successfully.", "已过时：这是最后一次正确的画面。"),
      t("Draw it anyway", "仍然绘制"),
      discardLastGoodFiles,
    );
  });
}

/** Creates the viewport: the panes of the current view and the status banner. */
export function createViewport(): HTMLElement {
  const layout = computed(() => (watchResult.value ? "watch" : effectiveView.value));
  const panes = rebuildOnChange(createElement("div", { class: "panes" }), layout, createPanes);
  bindAttribute(panes, "data-view", () => layout.value);
  bindAttribute(panes, "data-stale", () => isStale.value);
  // Hide the canvases if there is no frame, because they may still show the previous document.
  bindAttribute(panes, "data-blank", () => !frame.value && (isStale.value || failureMessage.value !== undefined));
  createEffect(() => {
    const size = loadedScene.value?.description.size;
    if (size) panes.style.setProperty("--aspect", String(size[0] / size[1]));
  });
  const node = createElement("div", { class: "viewport" }, panes, createStatusBanner());
  bindAttribute(node, "data-drag", () => (zoom.value.scale > 1 || isMoveToolActive.value ? "move" : "orbit"));
  return bindAttribute(node, "aria-busy", () => String(isBusy.value));
}

/** Creates the view and buffer selectors. */
export function createViewBar(): HTMLElement {
  const views = createSegmentedControl<View>(
    t("View", "视图"),
    [
      ["gpu", "GPU"],
      ["cpu", "CPU"],
      ["compare", t("Side by side", "并排")],
      ["wipe", t("Wipe", "卷帘")],
      ["difference", t("Difference", "差异")],
    ],
    effectiveView,
    (selected) => setSignal(selectedView, selected),
    (choice) => choice === "cpu" || (driverName.value !== null && selectedBuffer.value !== "overdraw"),
  );
  const buffers = createSegmentedControl(
    t("Buffer", "缓冲区"),
    [
      ["color", t("Color", "颜色")],
      ["alpha", "Alpha"],
      ["depth", t("Depth", "深度")],
      ["stencil", t("Stencil", "模板")],
      ["overdraw", t("Overdraw", "过度绘制")],
    ],
    selectedBuffer,
    (selected) => setSignal(selectedBuffer, selected),
  );
  return createElement("div", { class: "bar" }, views, buffers);
}
