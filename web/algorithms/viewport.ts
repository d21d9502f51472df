// The algorithm viewport: the image, its labels and handles, and pointer and keyboard editing.

import type { Bounds, DrawAlgorithmResult, Inputs, Point } from "../engine/protocol.ts";
import { createElement, round, setChildren } from "../widgets/dom.ts";
import { paintImage } from "../widgets/image.ts";
import { ARROW_KEY_DIRECTIONS } from "../widgets/orbit.ts";
import { computeDistance, createHandles, getRubberBandShape, type Handle, insertPoint } from "./handles.ts";
import type { AlgorithmLesson } from "./lesson.ts";
import { LABELS, TEXT, type Translate } from "./messages.ts";

/** The handle pick radius and the minimum drag distance, in CSS pixels. */
const PICK_RADIUS_PX = { mouse: 14, touch: 26 };
const DRAG_THRESHOLD_PX = 4;
const DEGREES_PER_PIXEL = 0.4;

export interface ViewportHost {
  readonly lesson: AlgorithmLesson;
  readonly inputs: Inputs;
  readonly bounds: Bounds;
  readonly snapsToGrid: boolean;
  editInputs(change: Inputs): void;
}

export class AlgorithmViewport {
  readonly node = createElement("div", { class: "viewport" });
  readonly canvas = createElement("canvas", { role: "img" });

  #host: ViewportHost;
  #translate: Translate;
  #labels = createElement("div", { class: "labels", "aria-hidden": "true" });
  #ticks = createElement("div", { class: "labels ticks", "aria-hidden": "true" });
  #rubberBand = createElement("div", { class: "rubber-band" });
  #tickBounds: Bounds | undefined;
  #buttons = new Map<string, HTMLElement>();
  /** The active gesture, from pointerdown until the pointer capture is released. */
  #gesture: { start: PointerEvent; hasMoved: boolean; onDrag(event: PointerEvent): void; onTap?(): void } | undefined;

  constructor(host: ViewportHost, translate: Translate) {
    this.#host = host;
    this.#translate = translate;
    const [left, bottom, right, top] = host.lesson.bounds;
    this.node.style.setProperty("--aspect", `${(right - left) / (top - bottom)}`);
    this.node.append(this.canvas, this.#labels, this.#ticks);
    this.canvas.ariaLabel = translate(host.lesson.summary);
    this.node.addEventListener(
      "pointerdown",
      (event) => event.isPrimary && event.button === 0 && this.#onPointerDown(event),
    );
    this.node.addEventListener("pointermove", (event) => event.isPrimary && this.#onPointerMove(event));
    this.node.addEventListener("pointerup", () => this.#gesture?.hasMoved === false && this.#gesture.onTap?.());
    this.node.addEventListener("lostpointercapture", ({ target }) => {
      if (target !== this.node) return;
      this.#gesture = undefined;
      this.#rubberBand.remove();
    });
    this.node.addEventListener("dblclick", (event) => this.#removePoint(this.#pickHandle(event)));
  }

  /** Paints the image and positions its labels. */
  showDrawing({ image, labels }: DrawAlgorithmResult): void {
    paintImage(this.canvas, image);
    setChildren(
      this.#labels,
      ...labels.map(({ text, position, color: [red, green, blue] }) => {
        const label = createElement("span", {}, this.#translate(LABELS[text] ?? text));
        label.style.color = `color(srgb ${red} ${green} ${blue})`;
        return this.#setPosition(label, position);
      }),
    );
  }

  /** Updates the handle buttons. A button is reused for the same handle id, which preserves the keyboard focus. */
  updateHandles(): void {
    if (this.#host.lesson.grid !== "none" && this.#tickBounds !== this.#host.bounds) this.#updateTicks();
    const staleIds = new Set(this.#buttons.keys());
    for (const handle of this.#handles) {
      staleIds.delete(handle.id);
      const button = this.#setPosition(this.#buttons.get(handle.id) ?? this.#addButton(handle), handle.position);
      const name = this.#translate(LABELS[handle.input] ?? handle.input);
      if (handle.id === handle.input) button.dataset.name = name;
      const label = handle.index === undefined ? name : `${name} ${handle.index + 1}`;
      button.title = button.ariaLabel = handle.movesAll
        ? this.#translate(TEXT.moveAll, name)
        : `${label}: ${handle.position.map((item) => round(item)).join(", ")}`;
    }
    for (const id of staleIds) {
      this.#buttons.get(id)?.remove();
      this.#buttons.delete(id);
    }
  }

  /** Rebuilds the axis tick labels. */
  #updateTicks(): void {
    this.#tickBounds = this.#host.bounds;
    const [left, bottom, right, top] = this.#tickBounds;
    const stride = 5 * 2 ** Math.max(Math.ceil(Math.log2((right - left) / 50)), 0);
    const inset = (right - left) / 50;
    // Put the x labels on the x axis if it is visible, so that they do not overlap a graph below it.
    const labelY = this.#host.lesson.grid === "units" && top > 0 ? Math.max(bottom + inset, -0.5) : bottom + inset;
    const createTicks = (from: number, to: number, toPoint: (value: number) => Point) => {
      const firstIndex = Math.ceil((from + 2 * inset) / stride);
      const values = Array.from(
        { length: Math.ceil((to - inset) / stride) - firstIndex },
        (_, index) => (firstIndex + index) * stride,
      );
      return values.map((value) => this.#setPosition(createElement("span", {}, String(value)), toPoint(value)));
    };
    setChildren(
      this.#ticks,
      ...createTicks(left, right, (x) => [x, labelY]),
      ...createTicks(bottom, top, (y) => [left + inset, y]),
    );
  }

  get #handles(): Handle[] {
    return createHandles(this.#host.lesson, this.#host.inputs);
  }

  #addButton({ id, movesAll }: Handle): HTMLElement {
    const on = { keydown: (event: KeyboardEvent) => this.#onKey(id, event) };
    const button = createElement("button", {
      type: "button",
      class: movesAll ? "handle all" : "handle",
      "data-handle": id,
      on,
    });
    this.#buttons.set(id, button);
    return this.node.appendChild(button);
  }

  #setPosition(node: HTMLElement, [x, y]: Point): HTMLElement {
    const [left, bottom, right, top] = this.#host.bounds;
    node.style.left = `${(100 * (x - left)) / (right - left)}%`;
    node.style.top = `${(100 * (top - y)) / (top - bottom)}%`;
    return node;
  }

  /** Returns the pointer position in the lesson's coordinates, clamped to just inside the bounds. */
  #getPointerPosition({ clientX, clientY }: MouseEvent): Point {
    const [left, bottom, right, top] = this.#host.bounds;
    const rect = this.node.getBoundingClientRect();
    const clampFraction = (fraction: number) => Math.min(Math.max(fraction, 0.005), 0.995);
    return [
      left + (right - left) * clampFraction((clientX - rect.left) / rect.width),
      top - (top - bottom) * clampFraction((clientY - rect.top) / rect.height),
    ];
  }

  #shouldSnap(input: string): boolean {
    return this.#host.snapsToGrid || Boolean(this.#host.lesson.inputs[input]?.integer);
  }

  #snapPoint(input: string, point: Point): Point {
    return point.map((item) => round(item, this.#shouldSnap(input) ? 0 : 2)) as Point;
  }

  #pickHandle(event: MouseEvent): Handle | undefined {
    const point = this.#getPointerPosition(event);
    const [left, , right] = this.#host.bounds;
    const pickRadius =
      (PICK_RADIUS_PX[(event as PointerEvent).pointerType === "touch" ? "touch" : "mouse"] * (right - left)) /
      this.node.clientWidth;
    const [nearest] = this.#handles.sort(
      (a, b) => computeDistance(a.position, point) - computeDistance(b.position, point),
    );
    return nearest && computeDistance(nearest.position, point) <= pickRadius ? nearest : undefined;
  }

  #moveHandle(id: string | undefined, point: Point): void {
    const handle = this.#handles.find((item) => item.id === id);
    if (handle) this.#host.editInputs(handle.move(this.#snapPoint(handle.input, point)));
  }

  #onPointerDown(start: PointerEvent): void {
    const { lesson, inputs } = this.#host;
    const picked = this.#pickHandle(start);
    const [startHandle, endHandle] = lesson.rubberBand ?? [];
    const onDrag = (event: PointerEvent) => {
      if (picked) this.#host.editInputs(picked.move(this.#snapPoint(picked.input, this.#getPointerPosition(event))));
      else if (lesson.inputs.view)
        this.#rotateView(inputs.view as Point, event.clientX - start.clientX, event.clientY - start.clientY);
      else {
        this.#moveHandle(startHandle, this.#getPointerPosition(start));
        this.#moveHandle(endHandle ?? startHandle, this.#getPointerPosition(event));
        if (startHandle && endHandle)
          this.#showRubberBand(
            this.#snapPoint(startHandle, this.#getPointerPosition(start)),
            this.#snapPoint(endHandle, this.#getPointerPosition(event)),
          );
      }
    };
    const onTap = () => {
      if (picked) this.#buttons.get(picked.id)?.focus({ preventScroll: true });
      else if (startHandle && !endHandle) this.#moveHandle(startHandle, this.#getPointerPosition(start));
      else this.#addPoint(this.#getPointerPosition(start));
    };
    this.#gesture = { start, hasMoved: false, onDrag, onTap };
    this.node.setPointerCapture(start.pointerId);
  }

  /** Displays the dashed rubber band from `anchor` to `end`. Sizes are in cqw: percent of the viewport's width. */
  #showRubberBand(anchor: Point, end: Point): void {
    const shape = getRubberBandShape(this.#host.lesson);
    const [left, , right] = this.#host.bounds;
    const [deltaX, deltaY] = [end[0] - anchor[0], end[1] - anchor[1]];
    const length = Math.hypot(deltaX, deltaY);
    const diameter = 2 * Math.round(length);
    const extents = shape === "line" ? [length, 0] : shape === "circle" ? [diameter, diameter] : [deltaX, deltaY];
    const [width, height] = extents.map((extent) => `${(100 * Math.abs(extent)) / (right - left)}cqw`);
    Object.assign(this.#rubberBand.style, {
      width,
      height,
      rotate: shape === "line" ? `${Math.atan2(-deltaY, deltaX)}rad` : "",
    });
    this.#rubberBand.dataset.shape = shape;
    this.#ticks.after(
      this.#setPosition(
        this.#rubberBand,
        shape === "circle" ? anchor : [anchor[0] + deltaX / 2, anchor[1] + deltaY / 2],
      ),
    );
  }

  #onPointerMove(event: PointerEvent): void {
    const gesture = this.#gesture;
    if (!gesture) return;
    gesture.hasMoved ||=
      Math.hypot(event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY) > DRAG_THRESHOLD_PX;
    if (gesture.hasMoved) gesture.onDrag(event);
  }

  #rotateView([yaw, pitch]: Point, deltaX: number, deltaY: number): void {
    const newYaw = (((Math.round(yaw + deltaX * DEGREES_PER_PIXEL) % 360) + 540) % 360) - 180;
    this.#host.editInputs({
      view: [newYaw, Math.min(Math.max(Math.round(pitch + deltaY * DEGREES_PER_PIXEL), -90), 90)],
    });
  }

  #addPoint(point: Point): void {
    const { lesson, inputs } = this.#host;
    const [name, spec] = Object.entries(lesson.inputs).find(([, { editableAs }]) => editableAs) ?? [];
    if (name && this.#buttons.has(`${name}.0`)) {
      this.#host.editInputs({
        [name]: insertPoint(inputs[name] as Point[], this.#snapPoint(name, point), spec?.editableAs === "closed"),
      });
    }
  }

  #removePoint(handle: Handle | undefined): void {
    const editableAs = handle && this.#host.lesson.inputs[handle.input]?.editableAs;
    if (!editableAs || handle.index === undefined) return;
    const remainingPoints = (this.#host.inputs[handle.input] as Point[]).filter((_, index) => index !== handle.index);
    if (remainingPoints.length < (editableAs === "closed" ? 3 : 2)) return;
    this.#buttons.get(`${handle.input}.${Math.max(handle.index - 1, 0)}`)?.focus({ preventScroll: true });
    this.#host.editInputs({ [handle.input]: remainingPoints });
  }

  #onKey(id: string, event: KeyboardEvent): void {
    const handle = this.#handles.find((item) => item.id === id);
    const arrow = ARROW_KEY_DIRECTIONS[event.key];
    if (!handle || !(arrow || event.key === "Delete" || event.key === "Backspace")) return;
    event.preventDefault();
    const stride = this.#shouldSnap(handle.input) ? 1 : 0.25;
    if (arrow) this.#moveHandle(id, [handle.position[0] + arrow[0] * stride, handle.position[1] - arrow[1] * stride]);
    else this.#removePoint(handle);
  }
}
