// Timing and statistics functions. Each is self-contained, so that its source text can be injected into a page.

/** Returns the wall-clock duration of `task` in milliseconds. */
export async function measureMilliseconds(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** Returns the median of `measure(0)` to `measure(runCount - 1)`, called sequentially. */
export async function measureMedian(runCount, measure) {
  const values = [];
  for (let run = 0; run < runCount; run++) values.push(await measure(run));
  return values.sort((a, b) => a - b)[runCount >> 1];
}

/** Returns the median result of `measureFrame`, after a warm-up that lets V8's optimizing tier finish compiling. */
export async function measureSteadyStateMedian(measureFrame, warmUpMilliseconds) {
  const sampleMedian = async (milliseconds, minFrameCount) => {
    const times = [];
    const deadline = performance.now() + milliseconds;
    while (times.length < minFrameCount || performance.now() < deadline) times.push(await measureFrame());
    return times.sort((a, b) => a - b)[times.length >> 1];
  };
  await sampleMedian(warmUpMilliseconds, 1);
  return sampleMedian(250, 3);
}

/** Returns the geometric mean of the positive `values`, which is the appropriate average for speedup ratios. */
export function computeGeometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
