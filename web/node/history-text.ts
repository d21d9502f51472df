// Formats a pixel's history as plain text.
import type { History } from "../engine/protocol.ts";

/** Formats the result of `Scene.explain`: the summary, each event's steps, and the pixel's final values. */
export function formatHistory({ x, y, color, depth, stencil, summary, findings, events, afterwards }: History): string {
  const sections = [
    [summary, ...findings.map(({ text }) => text)],
    ...events.map(({ text, steps }, index) => [`${index + 1}. ${text}`, ...steps.map((step) => `   ${step.text}`)]),
    afterwards.map(({ text }) => text),
    [`(${x}, ${y}): RGBA ${color.join(" ")}, depth ${Number(depth.toPrecision(8))}, stencil ${stencil}`],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
