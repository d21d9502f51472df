// Filtering and formatting of diagnostics.
import type { Diagnostic } from "./protocol.ts";

/** Returns whether any of `diagnostics` has the severity "error". */
export const hasErrors = (diagnostics: Diagnostic[]) => diagnostics.some(({ severity }) => severity === "error");

/** Formats a diagnostic as `file:line:column: error: message`, with the hint on a second line. */
export function formatDiagnostic({ file, line, column, severity, message, hint }: Diagnostic): string {
  const prefix = file ? `${file}:${Math.max(line, 1)}:${Math.max(column, 1)}: ` : "";
  return `${prefix}${severity}: ${message}${hint ? `\n  ${hint}` : ""}`;
}

/** Returns `diagnostics` without duplicates, in order of first occurrence. */
export function deduplicateDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [formatDiagnostic(diagnostic), diagnostic])).values()];
}
