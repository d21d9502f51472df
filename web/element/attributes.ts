// The element's attribute names, and parsers for their values.
import type { Size } from "../engine/scene-json.ts";

/** The values of the `view` attribute. */
export const VIEWS = ["auto", "gpu", "cpu", "compare"] as const;
export type View = (typeof VIEWS)[number];

/** Changing one of these reloads the figure. */
export const SOURCE_ATTRIBUTES = ["src", "lesson", "code", "project", "set", "editable"];
/** Changing one of these updates the running figure. */
export const LIVE_ATTRIBUTES = [
  ...["view", "buffer", "controls", "size", "time", "step", "paused", "scrubber", "explain"],
  ...["poster", "alt", "lang", "loading"],
];

/** Returns the `lesson` attribute, or `null` if `src` is set, which takes precedence. */
export const getLessonId = (host: Element) => (host.getAttribute("src") ? null : host.getAttribute("lesson"));

/** Splits `text` at spaces and commas. A quoted token may contain them: `'Main Hero.ZTest'`. */
export function splitTokenList(text: string | null): string[] {
  return [...(text ?? "").matchAll(/'([^']*)'|"([^"]*)"|[^\s,]+/g)].map((match) => match[1] ?? match[2] ?? match[0]);
}

/** Parses a size such as "640x360". Returns `undefined` if `text` is malformed. */
export function parseSize(text: string | null): Size | undefined {
  const [, width, height] = /^\s*([1-9]\d*)\s*[x×, ]\s*([1-9]\d*)\s*$/i.exec(text ?? "") ?? [];
  return width ? [Number(width), Number(height)] : undefined;
}
