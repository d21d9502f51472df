// Errors that callers distinguish by type.

/** The rejection of a `readFile` whose file does not exist, as opposed to one that cannot be read. */
export class FileNotFoundError extends Error {
  constructor() {
    super("no such file");
  }
}

/** The worker was replaced between two calls of one job, so the job must restart. */
export class WorkerReplacedError extends Error {}
