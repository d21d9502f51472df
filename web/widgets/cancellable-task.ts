// Runs a slow task, such as the back-end comparison, that the next user input cancels.

/** Aborting may terminate the worker, so a task gets about the worker's startup time to finish first. */
const GRACE_PERIOD_MS = 500;

export class CancellableTask {
  #abortController: AbortController | undefined;

  /** Runs `task` and resolves to false if it was canceled. The engine may then have discarded the last frame. */
  async run(task: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    try {
      await task(signal);
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      this.#abortController = undefined;
    }
  }

  /** Aborts the running task, if any, unless it finishes within `GRACE_PERIOD_MS`. */
  cancelAfterGracePeriod(): void {
    const abortController = this.#abortController;
    if (abortController) setTimeout(() => abortController.abort(), GRACE_PERIOD_MS);
  }
}
