// Assertions on colors, numeric ranges and diagnostics, with messages that give the actual and expected values.
import assert from "node:assert/strict";

/**
 * Asserts that each channel of `expected` is within `tolerance` of the same channel of `actual`. All three are in 8-bit
 * levels, and may be fractional. `expected` may omit trailing channels.
 */
export function assertColor(actual, expected, tolerance = 1) {
  const isClose = expected.every((level, channel) => Math.abs(actual[channel] - level) <= tolerance);
  assert.ok(isClose, `color [${actual}] is not within ${tolerance} of [${expected}]`);
}

/** Calls `assertColor` with `expected` converted from [0, 1] to 8-bit levels. Channels above 1 saturate. */
export function assertNormalizedColor(actual, expected, tolerance) {
  const levels = expected.map((value) => 255 * Math.min(value, 1));
  assertColor(actual, levels, tolerance);
}

/**
 * Asserts that `diagnostic` has `id`, and that its message matches `pattern`. Match the offending value or the limit
 * rather than the wording, so that rewording a message does not break the test.
 */
export function assertDiagnostic(diagnostic, id, pattern) {
  assert.equal(diagnostic?.id, id, `expected diagnostic ${id}, got ${JSON.stringify(diagnostic)}`);
  assert.match(diagnostic.message, pattern);
}

/** Asserts that `promise` rejects with diagnostics, the first of which satisfies `assertDiagnostic`. */
export function assertRejectsWithDiagnostic(promise, id, pattern) {
  return assert.rejects(promise, (error) => {
    assertDiagnostic(error.diagnostics?.[0] ?? error, id, pattern);
    return true;
  });
}

/** Asserts that `value` is in the closed interval [`min`, `max`]. */
export function assertBetween(value, min, max) {
  assert.ok(value >= min && value <= max, `${value} is not between ${min} and ${max}`);
}

/** Asserts `value > bound`. */
export const assertAbove = (value, bound) => assert.ok(value > bound, `${value} is not above ${bound}`);
/** Asserts `value < bound`. */
export const assertBelow = (value, bound) => assert.ok(value < bound, `${value} is not below ${bound}`);
