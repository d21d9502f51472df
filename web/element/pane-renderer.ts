// Requests a figure's images from the engine and paints them into its panes.
import type { DisplayImage, FrameSettings, RenderResult, ViewName } from "../engine/protocol.ts";
import { type Language, localize } from "../widgets/language.ts";
import type { View } from "./attributes.ts";
import type { FigureSession } from "./figure-session.ts";
import { TEXT } from "./messages.ts";
import { paintAndRetain } from "./offscreen-cache.ts";
import type { Shell } from "./shell.ts";

export interface DisplayOptions {
  view: View;
  buffer: ViewName;
  settings: FrameSettings;
  language: Language;
}

/** Renders the frame for each pane and returns the first. Without WebGL2, every view falls back to one CPU pane. */
export async function renderPanes(
  session: FigureSession,
  shell: Shell,
  { view, buffer, settings, language }: DisplayOptions,
) {
  const request = { ...settings, views: [buffer], listDraws: !shell.scrubber.hidden };
  const primaryFrame = await session.request("render", { ...request, backend: view === "cpu" ? "cpu" : "auto" });
  const isComparison = view === "compare" && primaryFrame.backend === "gpu";
  const cpuFrame: RenderResult | undefined = isComparison ? await session.request("render", request) : undefined;
  /** Paints the panes. The caller skips this if the frame is obsolete. */
  const present = () => {
    const [left, middle, right] = shell.panes;
    shell.setImageLayout([primaryFrame.width, primaryFrame.height], isComparison ? 3 : 1);
    paintAndRetain(left.canvas, primaryFrame.views[buffer] as DisplayImage);
    if (!cpuFrame) return;
    paintAndRetain(middle.canvas, cpuFrame.views[buffer] as DisplayImage);
    left.caption.textContent = localize(TEXT.gpu, language);
    middle.caption.textContent = localize(TEXT.cpu, language);
    right.caption.textContent = localize(TEXT.differencePending, language);
    right.container.classList.add("stale");
  };
  return { frame: primaryFrame, isComparison, present };
}

/** Runs the comparison, which is slow because it renders many times. Returns a callback that paints the result. */
export async function renderDifference(
  session: FigureSession,
  shell: Shell,
  { buffer, settings, language }: DisplayOptions,
  signal: AbortSignal,
) {
  const { width, height, buffers, differenceImages } = await session.request(
    "compare",
    { ...settings, includeImages: true },
    signal,
  );
  const name = buffer === "overdraw" ? "color" : buffer;
  const pane = shell.panes[2];
  return () => {
    paintAndRetain(pane.canvas, { width, height, pixels: new Uint8ClampedArray(differenceImages?.[name] ?? []) });
    pane.caption.textContent = localize(TEXT.difference, language, buffers[name].differing, buffers[name].unexplained);
    pane.container.classList.remove("stale");
  };
}
