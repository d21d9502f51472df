// Pointer and keyboard input on a pane: camera orbit, image zoom, moving the selection and pixel picking.
import { effect } from "@preact/signals-core";
import { ARROW_KEY_DIRECTIONS, type Gesture, listenForGestures, OrbitController } from "../widgets/orbit.ts";
import { editScene } from "./document.ts";
import { getPointerUv, getVisibleRegion } from "./pane.ts";
import { frame, pixelHistory } from "./renderer.ts";
import { dragSceneItem } from "./scene-edits.ts";
import { isMoveToolActive, type Pixel, selectedPixel, selection, zoom } from "./view-state.ts";

/** The visible width at maximum zoom, in image pixels. */
const MIN_VISIBLE_PIXELS = 5;

const orbit = new OrbitController();
/** The last clicked pixel. Cleared when its history arrives and determines which object to select. */
let pendingPick: Pixel | undefined;

effect(() => {
  const { x, y, events = [] } = pixelHistory.value ?? {};
  if (!pendingPick || pendingPick[0] !== x || pendingPick[1] !== y) return;
  pendingPick = undefined;
  const topEvent = events.findLast(({ outcome, objectIndex }) => outcome === "passed" && objectIndex >= 0);
  if (topEvent) selection.value = { kind: "object", index: topEvent.objectIndex };
});

function getPixelCenterUv([x, y]: Pixel): Pixel {
  const { width = 1, height = 1 } = frame.peek() ?? {};
  return [(x + 0.5) / width, (y + 0.5) / height];
}

/** Multiplies the zoom by `factor` about `anchor`, in normalized image coordinates, or else the selected pixel. */
export function zoomImage(factor: number, anchor?: Pixel): void {
  const previous = zoom.peek();
  const scale = Math.max(1, Math.min((frame.peek()?.width ?? 1) / MIN_VISIBLE_PIXELS, previous.scale * factor));
  const { left, top, size } = getVisibleRegion();
  const viewCenter: Pixel = [left + size / 2, top + size / 2];
  const selected = selectedPixel.peek();
  const computeCenter = (axis: 0 | 1, anchorUv: Pixel) =>
    anchorUv[axis] + ((viewCenter[axis] - anchorUv[axis]) * previous.scale) / scale;
  zoom.value = {
    scale,
    center: anchor
      ? [computeCenter(0, anchor), computeCenter(1, anchor)]
      : selected
        ? getPixelCenterUv(selected)
        : viewCenter,
  };
}

function panImage(deltaX: number, deltaY: number): void {
  const { width = 1, height = 1 } = frame.peek() ?? {};
  const { left, top, size } = getVisibleRegion();
  zoom.value = {
    ...zoom.peek(),
    center: [left + size * (0.5 - (deltaX * height) / width), top + size * (0.5 - deltaY)],
  };
}

function onGesture(pane: HTMLElement, gesture: Gesture, event: Event): void {
  const isZoomedIn = zoom.peek().scale > 1;
  const selected = selection.peek();
  if (gesture.kind === "zoom" && (isZoomedIn || (event as WheelEvent).ctrlKey)) {
    zoomImage(gesture.factor ** 2, event instanceof MouseEvent ? getPointerUv(pane, event) : undefined);
  } else if (gesture.kind !== "zoom" && isZoomedIn) {
    panImage(gesture.deltaX, gesture.deltaY);
  } else if (gesture.kind === "rotate" && isMoveToolActive.peek() && selected.kind !== "camera") {
    editScene((scene) => dragSceneItem(scene, selected, gesture.deltaX, gesture.deltaY), "move");
  } else {
    editScene((scene) => orbit.applyGesture(scene, gesture), "camera");
  }
}

function selectPixel(x: number, y: number): Pixel {
  const { width = 1, height = 1 } = frame.peek() ?? {};
  selectedPixel.value = [
    Math.max(0, Math.min(width - 1, Math.floor(x))),
    Math.max(0, Math.min(height - 1, Math.floor(y))),
  ];
  return selectedPixel.value;
}

/** Enter selects the center pixel, the arrow keys then move the selection, and Escape clears it. */
function onKey(event: KeyboardEvent): void {
  const [selected, arrow, currentFrame] = [selectedPixel.peek(), ARROW_KEY_DIRECTIONS[event.key], frame.peek()];
  if (event.key === "Enter" && currentFrame) {
    pendingPick = selectPixel(...(selected ?? ([currentFrame.width / 2, currentFrame.height / 2] as Pixel)));
  } else if (event.key === "Escape") {
    selectedPixel.value = undefined;
  } else if (selected && arrow && !isMoveToolActive.peek() && !event.altKey) {
    const stride = event.shiftKey ? 10 : 1;
    const newPixel = selectPixel(selected[0] + arrow[0] * stride, selected[1] + arrow[1] * stride);
    zoom.value = { ...zoom.peek(), center: getPixelCenterUv(newPixel) };
  } else {
    return;
  }
  event.preventDefault();
}

/** Installs the pointer, wheel and keyboard listeners on `pane`. */
export function addPaneListeners(pane: HTMLElement): void {
  pane.addEventListener("keydown", onKey);
  listenForGestures(pane, {
    onGesture: (gesture, event) => onGesture(pane, gesture, event),
    // On a scrollable page, the wheel scrolls unless the pane has the focus or Ctrl is held.
    shouldCaptureWheel: (event) => event.ctrlKey || pane.matches(":focus") || document.body.scrollHeight <= innerHeight,
    onTap(event) {
      const [u, v] = getPointerUv(pane, event);
      const { width = 0, height = 0 } = frame.peek() ?? {};
      pendingPick = selectPixel(u * width, v * height);
    },
  });
}
