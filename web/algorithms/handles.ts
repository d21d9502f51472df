// Draggable handles for an algorithm's inputs, and the geometry of editing them.

import type { Bounds, Inputs, Point } from "../engine/protocol.ts";
import type { AlgorithmLesson, InputSpec } from "./lesson.ts";

export interface Handle {
  /** "from", "polygon.2", or "polygon.all" for the handle that moves the entire shape. */
  id: string;
  input: string;
  position: Point;
  /** The 0-based index within a point list. */
  index?: number;
  movesAll?: boolean;
  /** Returns the input changes that move the handle to `target`. */
  move(target: Point): Inputs;
}

const isPoint = (value: unknown): value is Point =>
  Array.isArray(value) && value.length > 1 && value.every(Number.isFinite);
/** Returns the Euclidean distance in the xy plane. */
export const computeDistance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const roundCoordinate = (value: number) => Number(value.toFixed(6));

/** Translates `point` in x and y. A third coordinate is preserved. */
const translatePoint = (point: Point, deltaX: number, deltaY: number) =>
  [roundCoordinate(point[0] + deltaX), roundCoordinate(point[1] + deltaY), ...point.slice(2)] as Point;

function createPointListHandles(input: string, points: Point[]): Handle[] {
  const pointHandles = points.map((position, index) => ({
    id: `${input}.${index}`,
    input,
    index,
    position,
    move: (target: Point) => ({ [input]: Object.assign([...points], { [index]: [...target, ...position.slice(2)] }) }),
  }));
  // The centroid is rounded to the grid, so that a snapped drag moves the shape by an integer offset.
  const position = [0, 1].map((axis) =>
    Math.round(points.reduce((sum, point) => sum + (point[axis] ?? 0), 0) / points.length),
  ) as Point;
  const move = ([x, y]: Point) => ({
    [input]: points.map((point) => translatePoint(point, x - position[0], y - position[1])),
  });
  return [...pointHandles, { id: `${input}.all`, input, position, movesAll: true, move }];
}

function createInputHandles(
  input: string,
  { kind, relativeTo = "", handleScale = 1 }: InputSpec,
  inputs: Inputs,
): Handle[] {
  const value = inputs[input];
  const origin = inputs[relativeTo];
  const createSingleHandle = (position: Point, toInputValue: (target: Point) => Point | number) => [
    { id: input, input, position, move: (target: Point) => ({ [input]: toInputValue(target) }) },
  ];
  if (kind === "point" && isPoint(value)) return createSingleHandle(value, (target) => target);
  if (kind === "points" && Array.isArray(value) && value.length > 0 && value.every(isPoint))
    return createPointListHandles(input, value);
  if (!isPoint(origin)) return [];
  if (kind === "radius" && typeof value === "number")
    return createSingleHandle(translatePoint(origin, value, 0), (target) =>
      Math.round(computeDistance(origin, target)),
    );
  if (kind !== "offset" || !isPoint(value)) return [];
  return createSingleHandle(translatePoint(origin, value[0] * handleScale, value[1] * handleScale), ([x, y]) => [
    roundCoordinate((x - origin[0]) / handleScale),
    roundCoordinate((y - origin[1]) / handleScale),
  ]);
}

/** Returns the handles of all inputs. A malformed input has none; the engine reports its error. */
export function createHandles(lesson: AlgorithmLesson, inputs: Inputs): Handle[] {
  return Object.entries(lesson.inputs).flatMap(([name, spec]) => createInputHandles(name, spec, inputs));
}

/** Returns the rubber-band shape that a drag on the background creates, or `undefined` if the lesson has none. */
export function getRubberBandShape({
  rubberBand = [],
  inputs,
}: AlgorithmLesson): "line" | "rectangle" | "circle" | undefined {
  const [, second] = rubberBand;
  if (!second) return undefined;
  return inputs[second]?.kind === "radius" ? "circle" : second in inputs ? "line" : "rectangle";
}

/** Returns `points` with `point` inserted at the index that adds the least length to the polyline. */
export function insertPoint(points: Point[], point: Point, isClosed: boolean): Point[] {
  const addedLengths = [...points, point].map((_, index) => {
    const [before, after] = isClosed
      ? [points.at(index - 1), points[index % points.length]]
      : [points[index - 1], points[index]];
    if (before && after)
      return computeDistance(before, point) + computeDistance(point, after) - computeDistance(before, after);
    return computeDistance(before ?? after ?? point, point);
  });
  const index = addedLengths.lastIndexOf(Math.min(...addedLengths));
  return [...points.slice(0, index), point, ...points.slice(index)];
}

/** Returns the lesson's bounds if they contain every handle, else enclosing bounds with the same aspect ratio. */
export function computeFittedBounds(lesson: AlgorithmLesson, inputs: Inputs): Bounds {
  const [left, bottom, right, top] = lesson.bounds;
  const points = createHandles(lesson, inputs).map(({ position }) => position);
  const { center, radius } = inputs;
  if (isPoint(center) && typeof radius === "number")
    points.push(translatePoint(center, -radius, -radius), translatePoint(center, radius, radius));
  if (points.every(([x, y]) => x >= left && x <= right && y >= bottom && y <= top)) return lesson.bounds;
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const computeExtent = (values: number[]) => Math.max(...values) - Math.min(...values);
  const [x = 0, y = 0] = [xs, ys].map((values) => Math.min(...values) + computeExtent(values) / 2);
  const halfScale = Math.max(
    0.5,
    (0.6 * computeExtent(xs)) / (right - left),
    (0.6 * computeExtent(ys)) / (top - bottom),
  );
  return [
    x - halfScale * (right - left),
    y - halfScale * (top - bottom),
    x + halfScale * (right - left),
    y + halfScale * (top - bottom),
  ];
}
