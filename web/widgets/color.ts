// Parsing of the hexadecimal colors of scene files.

/** Converts "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa" to RGBA in [0, 1]. Missing channels are 1. */
export function parseHexColor(text: string): number[] {
  const digits = text.slice(1);
  const pairs = (digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).match(/../g) ?? [];
  return [0, 1, 2, 3].map((channel) => Number.parseInt(pairs[channel] ?? "ff", 16) / 255);
}
