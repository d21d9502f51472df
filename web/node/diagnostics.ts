// Conversion between diagnostics and exceptions.
import { formatDiagnostic, hasErrors } from "../engine/diagnostics.ts";
import type { Diagnostic } from "../engine/protocol.ts";

/** Thrown when the input has errors. The message lists the errors; `diagnostics` also includes the warnings. */
export class DiagnosticError extends Error {
  override readonly name = "DiagnosticError";
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(formatDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** Throws a DiagnosticError if any of `diagnostics` is an error. */
export function throwIfErrors(diagnostics: Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
}

/** Converts `error` to diagnostics. An error without any, such as a timeout, is attributed to `file`. */
export function toDiagnostics(error: unknown, file: string): Diagnostic[] {
  if (error instanceof DiagnosticError) return error.diagnostics;
  const { message } = error as Error;
  return [{ severity: "error", id: "input.failed", file, line: 0, column: 0, message, hint: "" }];
}
