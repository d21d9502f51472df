// Hosts the frame inspector. The engine lays it out and renders it; this module supplies a canvas, input and glyphs.
import type { Session } from "../engine/client.ts";
import type { InspectorGlyph, InspectorInput, InspectorResult } from "../engine/protocol.ts";
import { paintImage } from "../widgets/image.ts";

export interface InspectorOptions {
  /** The inspector displays the frame that this session last rendered. */
  session: Session;
  /** Called on each refresh. */
  getAppearance(): { isDarkTheme: boolean; lang: string };
  /** Called when a pixel of the camera's image is clicked. */
  onPick?(x: number, y: number): void;
  onError?(error: unknown): void;
}

export interface MountedInspector {
  /** Call after a render or an appearance change. Resolves once the canvas is up to date. */
  refresh(): Promise<void>;
  dispose(): void;
}

/** In CSS pixels. */
const FONT_SIZE_PX = 12.5;
const LINE_HEIGHT_PX = 17;
const HANDLED_KEYS = new Set(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "b", "o", "t", "v"]);
const HELP = {
  en: "Frame inspector. Arrow keys step through the commands. B flips before and after, V changes the buffer, O the overlay and T the target.",
  zh: "帧检查器。方向键逐条查看命令；B 切换执行前后，V 切换缓冲区，O 切换叠加层，T 切换目标。",
};

function rasterizeGlyphs(codePoints: number[], family: string, scale: number, lineHeight: number): InspectorGlyph[] {
  // The text origin is offset by `lineHeight` from the corner, to leave room for negative bearings.
  const canvasSize = 4 * lineHeight;
  const context = new OffscreenCanvas(canvasSize, canvasSize).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error('OffscreenCanvas.getContext("2d") returned null');
  context.font = `${FONT_SIZE_PX * scale}px ${family}`;
  const baseline = Math.round(lineHeight * 0.75);
  return codePoints.map((code) => {
    const character = String.fromCodePoint(code);
    const metrics = context.measureText(character);
    const left = Math.floor(-metrics.actualBoundingBoxLeft) - 1;
    const top = baseline - Math.ceil(metrics.actualBoundingBoxAscent) - 1;
    const width = Math.ceil(metrics.actualBoundingBoxRight) + 1 - left;
    const height = baseline + Math.ceil(metrics.actualBoundingBoxDescent) + 1 - top;
    context.clearRect(0, 0, canvasSize, canvasSize);
    context.fillText(character, lineHeight, lineHeight + baseline);
    const { data } = context.getImageData(lineHeight + left, lineHeight + top, width, height);
    const coverage = [...data.filter((_, index) => index % 4 === 3)];
    // Integer advances keep every glyph aligned to the pixel grid.
    return { code, advance: Math.round(metrics.width), left, top, width, height, coverage };
  });
}

/** Appends the inspector's canvas to `host`, which must have an explicit height. */
export function mountInspector(host: HTMLElement, options: InspectorOptions): MountedInspector {
  const canvas = document.createElement("canvas");
  canvas.tabIndex = 0;
  canvas.role = "application";
  canvas.style.cssText =
    "display:block;width:100%;height:100%;contain:size;touch-action:pan-y pinch-zoom;outline-offset:-2px";
  const status = document.createElement("p");
  status.role = "status";
  status.style.cssText = "position:absolute;width:1px;height:1px;margin:0;overflow:hidden;clip-path:inset(50%)";
  host.append(canvas, status);

  let input: InspectorInput[] = [];
  let needsRefresh = false;
  let hasDrawn = false;
  let capturesWheel = false;
  let pendingRefresh: Promise<void> | undefined;
  const abortController = new AbortController();

  function presentResult({ image, description, pickedPixel, imageRect }: InspectorResult) {
    if (image) {
      paintImage(canvas, image);
      canvas.dataset.imageRect = imageRect.join(" ");
      hasDrawn = true;
    }
    if (status.textContent !== description) status.textContent = description;
    if (pickedPixel) options.onPick?.(...pickedPixel);
  }

  async function runRequestLoop() {
    let missingGlyphs: number[] = [];
    while ((needsRefresh || missingGlyphs.length > 0) && !abortController.signal.aborted) {
      needsRefresh = false;
      const scale = devicePixelRatio;
      const bounds = canvas.getBoundingClientRect();
      const [width, height] = [Math.round(bounds.width * scale), Math.round(bounds.height * scale)];
      if (width === 0 || height === 0) return;
      const lineHeight = Math.round(LINE_HEIGHT_PX * scale);
      const appearance = options.getAppearance();
      canvas.ariaLabel = appearance.lang.startsWith("zh") ? HELP.zh : HELP.en;
      const glyphs =
        missingGlyphs.length > 0
          ? rasterizeGlyphs(missingGlyphs, getComputedStyle(host).fontFamily, scale, lineHeight)
          : [];
      const request = { width, height, scale, lineHeight, ...appearance, glyphs, input, redraw: !hasDrawn };
      input = [];
      const result = await options.session.request("updateInspector", request);
      presentResult(result);
      capturesWheel = result.capturesWheel;
      missingGlyphs = result.missingGlyphs;
    }
  }

  /** Starts the request loop unless it is running. Input received meanwhile is batched into the next request. */
  function refresh(): Promise<void> {
    needsRefresh = true;
    pendingRefresh ??= runRequestLoop()
      .catch(options.onError ?? reportError)
      .finally(() => {
        pendingRefresh = undefined;
      });
    return pendingRefresh;
  }

  function queueInput(event: InspectorInput) {
    input.push(event);
    void refresh();
  }

  function addListener<Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) {
    canvas.addEventListener(name, listener, { signal: abortController.signal, passive: false });
  }

  const getPointerPosition = (event: MouseEvent) => ({
    x: event.offsetX * devicePixelRatio,
    y: event.offsetY * devicePixelRatio,
  });
  addListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    queueInput({ ...getPointerPosition(event), isButtonDown: true });
  });
  addListener("pointermove", (event) => queueInput(getPointerPosition(event)));
  addListener("pointerup", (event) => queueInput({ ...getPointerPosition(event), isButtonDown: false }));
  addListener("pointercancel", () => queueInput({ isButtonDown: false }));
  addListener("pointerleave", () => queueInput({ x: -1, y: -1 }));
  addListener("wheel", (event) => {
    if (event.ctrlKey || !capturesWheel) return;
    event.preventDefault();
    queueInput({
      scroll: event.deltaY * devicePixelRatio * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT_PX),
    });
  });
  addListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!HANDLED_KEYS.has(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    queueInput({ key });
  });
  const resizeObserver = new ResizeObserver(() => void refresh());
  resizeObserver.observe(canvas);

  return {
    refresh,
    dispose() {
      abortController.abort();
      resizeObserver.disconnect();
      canvas.remove();
      status.remove();
    },
  };
}
