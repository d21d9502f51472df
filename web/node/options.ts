// Validation of the option objects of the Node API.
import { inspect } from "node:util";
import { formatSuggestion } from "../widgets/suggestion.ts";

/** The values that an option accepts: a description for error messages, and its predicate. */
export type Constraint = [expected: string, isValid: (value: unknown) => boolean];
export type Constraints<Options> = Record<keyof Options, Constraint>;

export const isPlainObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Returns the constraint for a number, other than NaN, that satisfies `predicate`. */
export function constrainNumber(expected: string, predicate: (value: number) => boolean = Number.isFinite): Constraint {
  return [expected, (value) => typeof value === "number" && predicate(value)];
}

/** Returns the constraint for an array of `length` numbers that satisfy `predicate`. */
export function constrainNumbers(
  expected: string,
  length: number,
  predicate: (value: number) => boolean = Number.isFinite,
): Constraint {
  return [expected, (value) => Array.isArray(value) && value.length === length && value.every(predicate)];
}

export const BOOLEAN: Constraint = ["a boolean", (value) => typeof value === "boolean"];

export const CALL_OPTIONS = {
  signal: ["an AbortSignal", (value) => typeof (value as AbortSignal | null)?.throwIfAborted === "function"],
  timeout: constrainNumber("a number of milliseconds >= 0", (value) => value >= 0),
} satisfies Record<string, Constraint>;

/**
 * Throws a TypeError unless `options` is an object whose keys are all in `constraints`, and a RangeError if a value
 * violates its constraint. An undefined value counts as omitted. `owner` names the function or the enclosing option.
 */
export function validateOptions(owner: string, options: unknown, constraints: Record<string, Constraint>): void {
  if (!isPlainObject(options))
    throw new TypeError(`the options of ${owner} must be an object, got ${inspect(options)}`);
  const names = Object.keys(constraints);
  for (const [name, value] of Object.entries(options as object)) {
    if (value === undefined) continue;
    if (!names.includes(name)) {
      const hint = formatSuggestion(name, names) || `; expected one of ${names.join(", ")}`;
      throw new TypeError(`unknown option "${name}" of ${owner}${hint}`);
    }
    const [expected, isValid] = constraints[name] as Constraint;
    if (!isValid(value)) throw new RangeError(`${name} must be ${expected}, got ${inspect(value)}`);
  }
}
