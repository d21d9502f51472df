// View state. It is not part of the document, so it is not saved or undone.
import { batch, computed, signal } from "@preact/signals-core";
import { getPageEngine } from "../engine/browser.ts";
import type { ViewName } from "../engine/protocol.ts";

export const VIEWS = ["gpu", "cpu", "compare", "wipe", "difference"] as const;
export type View = (typeof VIEWS)[number];
export type Pixel = [x: number, y: number];

export const engine = getPageEngine("full");

/** The WebGL2 driver's name: `null` without WebGL2, and `undefined` until the engine has started. */
export const driverName = signal<string | null | undefined>(undefined);
engine.statusListeners.add(() => {
  driverName.value = engine.status.driver;
});

export const selectedView = signal<View>("gpu");
export const selectedBuffer = signal<ViewName>("color");
/** The view to display: forced to the CPU without WebGL2, and for overdraw, which only the CPU counts. */
export const effectiveView = computed(() =>
  driverName.value === null || selectedBuffer.value === "overdraw" ? "cpu" : selectedView.value,
);

/** The selected pixel, from the top left. */
export const selectedPixel = signal<Pixel | undefined>(undefined);
/** Shared by all panes. `center` is in normalized image coordinates, from the top left. */
export const zoom = signal({ scale: 1, center: [0.5, 0.5] as Pixel });

/** In seconds; `undefined` uses the scene's time. */
export const time = signal<number | undefined>(undefined);
/** The number of frame commands to execute; `undefined` executes all. */
export const commandLimit = signal<number | undefined>(undefined);
export const isPlaying = signal(false);

export const selection = signal<{ kind: "object" | "light"; index: number } | { kind: "camera" }>({ kind: "camera" });
/** Whether dragging in the viewport moves the selection instead of the camera. */
export const isMoveToolActive = signal(false);

export const sidePanel = signal<"lesson" | "scene" | "code">("lesson");
export const dockPanel = signal<"pixel" | "watch" | "frame">("pixel");
export const watchTarget = signal<{ objectIndex: number; pass: number; variable: number } | undefined>(undefined);
/** The file that the Code panel displays, and an optional 1-based cursor position. */
export const sourceLocation = signal<{ file: string; line?: number; column?: number } | undefined>(undefined);

/** Opens `file` in the Code panel, at the 1-based `line` and `column` if given. */
export function openSource(file: string, line?: number, column?: number): void {
  batch(() => {
    sourceLocation.value = { file, line, column };
    sidePanel.value = "code";
  });
}

/** Resets the per-document view state. */
export function resetView(): void {
  batch(() => {
    selectedPixel.value = time.value = commandLimit.value = watchTarget.value = sourceLocation.value = undefined;
    isPlaying.value = isMoveToolActive.value = false;
    zoom.value = { scale: 1, center: [0.5, 0.5] };
    selectedBuffer.value = "color";
  });
}
