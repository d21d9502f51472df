// Parses and formats a figure's `set` attribute: `green.ZTest = Always; hero.position = [0, 1, 0]`.
// The syntax has no braces, because template engines and MDX would interpret them.
import { LocalizedError } from "./language.ts";
import type { JsonObject, JsonValue } from "./scene.ts";

const MALFORMED_MESSAGE = {
  en: 'Invalid "{0}" in set="…"; expected the form {1}.',
  zh: 'set="…" 中的“{0}”应形如 {1}。',
};

/** Parses a number, an array, `true`, `false`, `null`, or an optionally double-quoted string. */
function parseValue(text: string): JsonValue {
  if (/^-?[\d.]+$/.test(text) && Number.isFinite(Number(text))) return Number(text);
  try {
    return /^([["]|(true|false|null)$)/.test(text) ? JSON.parse(text) : text;
  } catch {
    throw new LocalizedError(MALFORMED_MESSAGE, text, '[1, 0.5, 2] | "text"');
  }
}

/** Returns the values by property path. Throws a `LocalizedError` on a malformed entry. */
export function parseSettings(text: string): JsonObject {
  const entries = text.split(";").flatMap((entry) => {
    const [, path, value] = /^\s*([^=]+?)\s*=\s*(.*?)\s*$/s.exec(entry) ?? [];
    if (path && value) return [[path, parseValue(value)]];
    if (entry.trim() === "") return [];
    throw new LocalizedError(MALFORMED_MESSAGE, entry.trim(), "green.ZTest = Always");
  });
  return Object.fromEntries(entries);
}

/** Formats `settings` so that `parseSettings` reads them back. */
export function formatSettings(settings: JsonObject): string {
  const formatValue = (value: JsonValue = null) =>
    typeof value === "string" && /^(?!true|false|null)[a-z][\w-]*$/i.test(value)
      ? value
      : JSON.stringify(value).replaceAll(";", "\\u003b");
  return Object.entries(settings)
    .map(([path, value]) => `${path} = ${formatValue(value)}`)
    .join("; ");
}
