// Spelling suggestions for error messages.

/**
 * Returns the number of insertions, deletions, substitutions and adjacent transpositions that turn `a` into `b`, or
 * Infinity if it exceeds `limit`.
 */
function computeEditDistance(a: string, b: string, limit: number): number {
  if (a === b || limit === 0) return a === b ? 0 : Infinity;
  let start = 0;
  while (a[start] === b[start]) start++;
  const isTransposed = a[start] === b[start + 1] && a[start + 1] === b[start];
  const skipCounts = [[1, 0], [0, 1], isTransposed ? [2, 2] : [1, 1]] as const;
  const distances = skipCounts.map(([skipA, skipB]) =>
    computeEditDistance(a.slice(start + skipA), b.slice(start + skipB), limit - 1),
  );
  return 1 + Math.min(...distances);
}

/** Returns `; did you mean "NAME"?` for the closest of `candidates`, ignoring case, or "" if none is close to `name`. */
export function formatSuggestion(name: string, candidates: readonly string[]): string {
  const limit = name.length > 5 ? 2 : 1;
  const distances = candidates.map((other) => computeEditDistance(name.toLowerCase(), other.toLowerCase(), limit));
  const minDistance = Math.min(...distances);
  return minDistance > limit ? "" : `; did you mean "${candidates[distances.indexOf(minDistance)]}"?`;
}
