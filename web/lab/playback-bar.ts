// The bar below the viewport: draw order slider, time controls, driver name, and zoom and move tools.
import { batch, computed } from "@preact/signals-core";
import { createButton, createElement, round } from "../widgets/dom.ts";
import { t } from "./preferences.ts";
import { frame, loadedScene, pixelHistory } from "./renderer.ts";
import {
  bindAttribute,
  bindChildren,
  bindEnabled,
  bindVisible,
  createEffect,
  createIcon,
  createIconButton,
  onCleanup,
  setSignal,
} from "./ui.ts";
import { commandLimit, driverName, isMoveToolActive, isPlaying, selection, time, zoom } from "./view-state.ts";
import { zoomImage } from "./viewport-input.ts";

const STEP_SECONDS = 1 / 60;
/** The time slider's range grows in multiples of this. */
const SLIDER_RANGE_SECONDS = 10;

const currentTime = computed(() => time.value ?? loadedScene.value?.description.time ?? 0);

/** Advances the time during playback. It is sampled once per rendered frame, so that a slow scene drops frames. */
function bindClock(): void {
  createEffect(() => {
    if (!isPlaying.value) return;
    const start = performance.now() / 1000 - currentTime.peek();
    createEffect(() => {
      frame.value;
      const request = requestAnimationFrame(() => setSignal(time, round(performance.now() / 1000 - start)));
      onCleanup(() => cancelAnimationFrame(request));
    });
  });
}

function pauseAt(seconds: number): void {
  batch(() => {
    isPlaying.value = false;
    time.value = round(seconds, 4);
  });
}

function createTimeControls(): HTMLElement {
  bindClock();
  const playButton = createIconButton("play", "", () => setSignal(isPlaying, !isPlaying.peek()));
  createEffect(() => {
    const label = isPlaying.value ? t("Pause", "暂停") : t("Play", "播放");
    Object.assign(playButton, { title: label, ariaLabel: label });
    playButton.replaceChildren(createIcon(isPlaying.value ? "pause" : "play"));
  });
  const slider = createElement("input", { type: "range", min: 0, step: 0.01, "aria-label": t("Time", "时间") });
  slider.addEventListener("input", () => pauseAt(slider.valueAsNumber));
  createEffect(() => {
    slider.max = String(Math.max(1, Math.ceil(currentTime.value / SLIDER_RANGE_SECONDS)) * SLIDER_RANGE_SECONDS);
    slider.valueAsNumber = currentTime.value;
  });
  const stepButton = createIconButton("step", t("Step one frame", "前进一帧"), () =>
    pauseAt(currentTime.peek() + STEP_SECONDS),
  );
  const readout = bindChildren(createElement("span", { class: "readout" }), () => `${currentTime.value.toFixed(2)} s`);
  return bindVisible(
    createElement("div", { class: "scrubber" }, playButton, stepButton, slider, readout),
    () => frame.value?.animated,
  );
}

function createDrawOrderSlider(): HTMLElement {
  const totalCount = computed(() => frame.value?.commandCount ?? 1);
  const executedCount = computed(() => Math.min(commandLimit.value ?? totalCount.value, totalCount.value));
  const slider = createElement("input", { type: "range", min: 1, step: 1 });
  slider.addEventListener("input", () =>
    setSignal(commandLimit, slider.valueAsNumber < totalCount.peek() ? slider.valueAsNumber : undefined),
  );
  createEffect(() => {
    slider.max = String(totalCount.value);
    slider.valueAsNumber = executedCount.value;
  });
  const readout = bindChildren(
    createElement("span", { class: "readout", "aria-hidden": "true" }),
    () => `${executedCount.value} / ${totalCount.value}`,
  );
  return createElement("label", { class: "scrubber" }, t("Draw order", "绘制顺序"), slider, readout);
}

function createViewportTools(): HTMLElement {
  const moveButton = createIconButton("move", t("Drag to move the selection", "拖动以移动所选对象"), () =>
    setSignal(isMoveToolActive, !isMoveToolActive.peek()),
  );
  const fitButton = createButton("", () => zoomImage(0), {
    class: "quiet",
    title: t("Show the entire image", "显示完整画面"),
  });
  return createElement(
    "div",
    { class: "tools" },
    bindVisible(
      bindChildren(fitButton, () => `${Math.round(zoom.value.scale * 10) / 10}×`),
      () => zoom.value.scale > 1,
    ),
    bindEnabled(
      createIconButton("zoomOut", t("Magnify less", "缩小"), () => zoomImage(1 / 4)),
      () => zoom.value.scale > 1,
    ),
    createIconButton("zoomIn", t("Magnify", "放大"), () => zoomImage(4)),
    bindEnabled(
      bindAttribute(moveButton, "aria-pressed", () => String(isMoveToolActive.value)),
      () => selection.value.kind !== "camera",
    ),
  );
}

/** Creates the playback bar. */
export function createPlaybackBar(): HTMLElement {
  const driverLabel = bindChildren(createElement("p", { class: "driver" }), () =>
    driverName.value === null
      ? t("No WebGL2: rendering on the CPU only.", "此处没有 WebGL2，仅由 CPU 绘制。")
      : driverName.value,
  );
  createEffect(() => driverLabel.setAttribute("title", driverName.value ?? ""));
  // In the narrow layout the pixel history is below the fold, so its summary is repeated here.
  const historySummary = bindChildren(
    createElement("p", { class: "history-summary", "aria-hidden": "true" }),
    () => pixelHistory.value?.summary,
  );
  return createElement(
    "div",
    { class: "bar playback-bar" },
    createDrawOrderSlider(),
    createTimeControls(),
    driverLabel,
    createViewportTools(),
    historySummary,
  );
}
