// Orbit, pan and zoom for a scene's camera, in Unity's conventions: left-handed, Y up, Euler angles in degrees.
// Drag deltas are in viewport heights, with +x right and +y down.
import { CAMERA_DEFAULTS } from "../generated/scene-constants.ts";
import { round } from "./dom.ts";
import { type Camera, computeLookRotation, type Scene, type Vector3 } from "./scene.ts";

const RADIANS_PER_DEGREE = Math.PI / 180;
const DEGREES_PER_VIEWPORT_HEIGHT = 180;
const MAX_PITCH_DEGREES = 89;
/** The drag distance that one arrow key press simulates, in viewport heights. */
const KEY_DRAG_DISTANCE = 0.03;
const KEY_ZOOM_FACTOR = 1.15;

type ResolvedCamera = Camera & { position: Vector3; rotation: Vector3; fov: number };

/** Returns the scene's camera with defaults applied and a `lookAt` point converted to a rotation. */
export function resolveCamera(scene: Scene): ResolvedCamera {
  const { lookAt, position, rotation, fov, ...rest } = scene.camera ?? {};
  const camera: ResolvedCamera = {
    position: position ?? CAMERA_DEFAULTS.position,
    rotation: rotation ?? CAMERA_DEFAULTS.rotation,
    fov: fov ?? CAMERA_DEFAULTS.fov,
    ...rest,
  };
  if (!Array.isArray(lookAt)) return camera;
  return { ...camera, rotation: computeLookRotation(camera.position, lookAt as Vector3) };
}

/** Returns `base + direction * scale`, rounded to 4 decimal places to keep the scene text short. */
export function addScaled(base: Vector3, direction: Vector3, scale: number): Vector3 {
  return [0, 1, 2].map((axis) => round((base[axis] ?? 0) + (direction[axis] ?? 0) * scale, 4)) as Vector3;
}

export function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Returns the local axes for the given Euler angles: the columns of Ry·Rx·Rz. */
export function computeAxes([pitch, yaw, roll]: Vector3): Record<"right" | "up" | "forward", Vector3> {
  const [sinPitch, cosPitch] = [Math.sin(pitch * RADIANS_PER_DEGREE), Math.cos(pitch * RADIANS_PER_DEGREE)];
  const [sinYaw, cosYaw] = [Math.sin(yaw * RADIANS_PER_DEGREE), Math.cos(yaw * RADIANS_PER_DEGREE)];
  const unrolledRight: Vector3 = [cosYaw, 0, -sinYaw];
  const unrolledUp: Vector3 = [sinYaw * sinPitch, cosPitch, cosYaw * sinPitch];
  const rotateAboutForward = (degrees: number) =>
    addScaled(
      addScaled([0, 0, 0], unrolledRight, Math.cos(degrees * RADIANS_PER_DEGREE)),
      unrolledUp,
      Math.sin(degrees * RADIANS_PER_DEGREE),
    );
  return {
    right: rotateAboutForward(roll),
    up: rotateAboutForward(roll + 90),
    forward: [sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch],
  };
}

/** Returns the distance of the world-space `point` along the camera's forward axis. */
export function computeViewDepth(camera: ResolvedCamera, point: Vector3): number {
  return dot(addScaled(point, camera.position, -1), computeAxes(camera.rotation).forward);
}

/** Returns the height of the view frustum at `depth`, in world units. */
function computeViewHeight(camera: ResolvedCamera, depth: number): number {
  return 2 * (camera.orthographicSize ?? depth * Math.tan((camera.fov * RADIANS_PER_DEGREE) / 2));
}

/** Translates `point` parallel to the view plane, so that at `depth` it moves on screen by (`deltaX`, `deltaY`). */
export function translateInViewPlane(
  camera: ResolvedCamera,
  point: Vector3,
  depth: number,
  deltaX: number,
  deltaY: number,
): Vector3 {
  const { right, up } = computeAxes(camera.rotation);
  const height = computeViewHeight(camera, depth);
  return addScaled(addScaled(point, right, deltaX * height), up, -deltaY * height);
}

/** Returns the mean view depth of the active root objects in front of the camera, or 5 if there are none. */
function computePivotDepth(scene: Scene): number {
  const camera = resolveCamera(scene);
  const roots = scene.objects.filter((object) => object.parent === undefined && object.active !== false);
  const depths = roots
    .map((object) => computeViewDepth(camera, object.position ?? [0, 0, 0]))
    .filter((depth) => depth > 0);
  return depths.length > 0 ? depths.reduce((sum, depth) => sum + depth) / depths.length : 5;
}

/** Returns the world-space orbit pivot, which lies on the camera's forward axis. */
export function computePivot(scene: Scene): Vector3 {
  const { position, rotation } = resolveCamera(scene);
  return addScaled(position, computeAxes(rotation).forward, computePivotDepth(scene));
}

/** Applies gestures to a scene's camera. The pivot is recomputed only after an external change to the camera. */
export class OrbitController {
  #pivotDepth = 0;
  #lastCamera: Camera | undefined;

  #editCamera(scene: Scene, transform: (camera: ResolvedCamera) => Camera): Scene {
    if (!this.#lastCamera || this.#lastCamera !== scene.camera) this.#pivotDepth = computePivotDepth(scene);
    const camera = resolveCamera(scene);
    this.#lastCamera = { ...camera, ...transform(camera) };
    return { ...scene, camera: this.#lastCamera };
  }

  /** Returns `scene` with the camera rotated about the pivot. */
  rotate(scene: Scene, deltaX: number, deltaY: number): Scene {
    return this.#editCamera(scene, ({ position, rotation: [pitch, yaw, roll] }) => {
      const pivot = addScaled(position, computeAxes([pitch, yaw, roll]).forward, this.#pivotDepth);
      const signedPitch = ((pitch + 540) % 360) - 180;
      const rotation: Vector3 = [
        round(
          Math.max(-MAX_PITCH_DEGREES, Math.min(MAX_PITCH_DEGREES, signedPitch + deltaY * DEGREES_PER_VIEWPORT_HEIGHT)),
        ),
        round((yaw + deltaX * DEGREES_PER_VIEWPORT_HEIGHT) % 360),
        roll,
      ];
      return { rotation, position: addScaled(pivot, computeAxes(rotation).forward, -this.#pivotDepth) };
    });
  }

  /** Returns `scene` with the camera translated parallel to the view plane. */
  pan(scene: Scene, deltaX: number, deltaY: number): Scene {
    return this.#editCamera(scene, (camera) => ({
      position: translateInViewPlane(camera, camera.position, this.#pivotDepth, -deltaX, -deltaY),
    }));
  }

  /** Returns `scene` with the camera zoomed. A `factor` above 1 zooms in. */
  zoom(scene: Scene, factor: number): Scene {
    return this.#editCamera(scene, ({ position, rotation, orthographicSize }) => {
      if (orthographicSize) return { orthographicSize: Math.max(0.001, round(orthographicSize / factor, 4)) };
      const previousDepth = this.#pivotDepth;
      this.#pivotDepth = Math.max(0.01, previousDepth / factor);
      return { position: addScaled(position, computeAxes(rotation).forward, previousDepth - this.#pivotDepth) };
    });
  }

  /** Returns `scene` with `gesture` applied to the camera. */
  applyGesture(scene: Scene, gesture: Gesture): Scene {
    if (gesture.kind === "zoom") return this.zoom(scene, gesture.factor);
    return this[gesture.kind](scene, gesture.deltaX, gesture.deltaY);
  }
}

export type Gesture = { kind: "rotate" | "pan"; deltaX: number; deltaY: number } | { kind: "zoom"; factor: number };

export interface GestureHandlers {
  onGesture(gesture: Gesture, event: Event): void;
  /** Called when the primary button is released without a drag. */
  onTap?(event: PointerEvent): void;
  /** Returns whether `event` zooms instead of scrolling the page. Default: only with Ctrl, as in a trackpad pinch. */
  shouldCaptureWheel?(event: WheelEvent): boolean;
}

/** Screen-space direction by `KeyboardEvent.key`, with +y down. */
export const ARROW_KEY_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function getKeyGesture(event: KeyboardEvent): Gesture | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return undefined;
  const arrow = ARROW_KEY_DIRECTIONS[event.key];
  if (arrow)
    return {
      kind: event.shiftKey ? "pan" : "rotate",
      deltaX: arrow[0] * KEY_DRAG_DISTANCE,
      deltaY: arrow[1] * KEY_DRAG_DISTANCE,
    };
  if (event.key === "+" || event.key === "=") return { kind: "zoom", factor: KEY_ZOOM_FACTOR };
  return event.key === "-" ? { kind: "zoom", factor: 1 / KEY_ZOOM_FACTOR } : undefined;
}

/**
 * Converts input events on `surface` to gestures. Dragging and the arrow keys rotate; with Shift, a secondary button
 * or two fingers they pan. The wheel, a pinch, + and - zoom. A vertical swipe scrolls the page.
 */
export function listenForGestures(surface: HTMLElement, handlers: GestureHandlers): void {
  const TAP_SLOP_PIXELS = 4;
  const pointers = new Map<number, PointerEvent>();
  let isDragging = false;
  const getDistance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  surface.style.touchAction = "pan-y";
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isDragging = pointers.size > 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const previous = pointers.get(event.pointerId);
    if (!previous || (!isDragging && getDistance(previous, event) < TAP_SLOP_PIXELS)) return;
    // A vertical swipe delivers a few pointermove events before the browser cancels it to scroll the page.
    const isVertical = Math.abs(event.clientY - previous.clientY) > Math.abs(event.clientX - previous.clientX);
    if (!isDragging && event.pointerType === "touch" && isVertical) return void pointers.delete(event.pointerId);
    isDragging = true;
    pointers.set(event.pointerId, event);
    const otherPointer = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (otherPointer)
      handlers.onGesture(
        { kind: "zoom", factor: (getDistance(otherPointer, event) + 1) / (getDistance(otherPointer, previous) + 1) },
        event,
      );
    const scale = 1 / (surface.clientHeight * pointers.size);
    const [deltaX, deltaY] = [(event.clientX - previous.clientX) * scale, (event.clientY - previous.clientY) * scale];
    handlers.onGesture(
      { kind: otherPointer || event.shiftKey || event.buttons > 1 ? "pan" : "rotate", deltaX, deltaY },
      event,
    );
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !isDragging && event.button === 0) handlers.onTap?.(event);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => pointers.size > 0 && event.preventDefault());
  const onWheel = (event: WheelEvent) => {
    if (!(handlers.shouldCaptureWheel?.(event) ?? event.ctrlKey)) return;
    event.preventDefault();
    handlers.onGesture({ kind: "zoom", factor: Math.exp(Math.max(-30, Math.min(30, -event.deltaY)) / 200) }, event);
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
  surface.addEventListener("keydown", (event) => {
    const gesture = getKeyGesture(event);
    if (!gesture) return;
    event.preventDefault();
    handlers.onGesture(gesture, event);
  });
}
