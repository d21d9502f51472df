// The client of the engine, which runs in a worker that can be terminated at any time. Requests run one at a time,
// alternating between sessions.
import { BuiltinLibrary, type ReadDistFile } from "./builtin-library.ts";
import { WorkerReplacedError } from "./errors.ts";
import type { Call, EngineStatus, EngineVariant, Reply, WorkerMessage } from "./protocol.ts";
import { type CallOptions, type Channel, type Scheduler, Session, type SessionCall } from "./session.ts";

export type { CallOptions, FileContents, SceneDocument, Session, SessionRequestName } from "./session.ts";

/** A running browser or Node worker. */
export interface WorkerHandle {
  post(call: Call): void;
  terminate(): void;
  /** Sets whether the worker keeps the Node process alive. An idle worker must not. */
  setBusy?(busy: boolean): void;
}

export type StartWorker = (
  variant: EngineVariant,
  onMessage: (message: WorkerMessage) => void,
  onCrash: (error: Error) => void,
) => WorkerHandle;

/** The time that a canceled job has to stop cooperatively before its worker is terminated. */
const CANCEL_GRACE_MILLISECONDS = 500;

interface Job {
  session: Session;
  run(): Promise<void>;
}

export class Engine implements Scheduler {
  status: EngineStatus = { driver: null };
  /** Called when the WebGL2 context is created, lost or restored. */
  readonly statusListeners = new Set<() => void>();
  /** Incremented when a worker terminates, so that a session can detect that its scene must be reloaded. */
  generation = 0;

  #startWorker: StartWorker;
  #variant: EngineVariant;
  #builtinLibrary: BuiltinLibrary;
  #worker: WorkerHandle | undefined;
  /** How many of the library's bundles `#worker` has received. */
  #sentBundleCount = 0;
  #pending: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;
  #jobs: Job[] = [];
  #isRunning = false;
  #disposedError: Error | undefined;
  #nextSessionId = 1;
  /** Polled by the rasterizer. Undefined without cross-origin isolation, where canceling terminates the worker. */
  #cancelFlag = globalThis.SharedArrayBuffer ? new Int32Array(new SharedArrayBuffer(4)) : undefined;

  constructor(startWorker: StartWorker, readDistFile: ReadDistFile, variant: EngineVariant) {
    this.#builtinLibrary = new BuiltinLibrary(readDistFile);
    this.#startWorker = startWorker;
    this.#variant = variant;
  }

  /** Creates a session with no scene loaded. */
  openSession(): Session {
    return new Session(this, this.#nextSessionId++);
  }

  /** Starts the worker unless it is running, and returns it. Throws if the engine has been disposed. */
  start(): WorkerHandle {
    if (this.#disposedError) throw this.#disposedError;
    if (this.#worker) return this.#worker;
    const { generation } = this;
    this.#worker = this.#startWorker(
      this.#variant,
      (message) => generation === this.generation && this.#receive(message),
      (error) => generation === this.generation && this.restart(error),
    );
    this.#worker.setBusy?.(this.#isRunning);
    // The common bundle downloads in parallel with the engine. If it fails, the next request retries and reports that.
    this.#builtinLibrary.load([]).catch(() => {});
    return this.#worker;
  }

  /** Starts downloading every bundle of built-in files, outside the request queue. A failure is retried on demand. */
  prefetchBuiltinFiles(): void {
    this.#builtinLibrary.loadAll().catch(() => {});
  }

  /** Terminates the worker and rejects its pending call with `reason`. The next request starts a new worker. */
  restart(reason: unknown = new Error("the engine was stopped")): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sentBundleCount = 0;
    this.generation++;
    this.#pending?.reject(reason);
    this.#pending = undefined;
  }

  /** Terminates the worker permanently. Queued and later requests reject. */
  dispose(): void {
    this.#disposedError = new Error("the renderer has been disposed");
    this.restart(this.#disposedError);
  }

  /** Queues `task` for `session` and resolves with its result. */
  schedule<Result>(
    session: Session,
    options: CallOptions,
    task: (channel: Channel) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { signal } = options;
      signal?.throwIfAborted();
      const removeFromQueue = () => {
        this.#jobs = this.#jobs.filter((other) => other !== job);
        reject(signal?.reason);
      };
      const run = () => {
        signal?.removeEventListener("abort", removeFromQueue);
        return this.#runCancelable(options, task).then(resolve, reject);
      };
      const job = { session, run };
      signal?.addEventListener("abort", removeFromQueue);
      this.#jobs.push(job);
      if (!this.#isRunning) void this.#runJobs();
    });
  }

  async #runJobs(): Promise<void> {
    this.#isRunning = true;
    this.#worker?.setBusy?.(true);
    let previousSession: Session | undefined;
    while (this.#jobs.length > 0) {
      const index = this.#jobs.findIndex((job) => job.session !== previousSession);
      const [job] = this.#jobs.splice(Math.max(index, 0), 1);
      previousSession = job?.session;
      await job?.run();
    }
    this.#isRunning = false;
    this.#worker?.setBusy?.(false);
  }

  async #runCancelable<Result>({ signal, timeout }: CallOptions, task: (channel: Channel) => Promise<Result>) {
    const timers: ReturnType<typeof setTimeout>[] = [];
    let cancellation: { reason: unknown } | undefined;
    let interruptDownload: ((reason: unknown) => void) | undefined;
    const cancel = (reason: unknown) => {
      cancellation ??= { reason };
      interruptDownload?.(reason);
      this.#cancelFlag?.fill(1);
      timers.push(
        setTimeout(() => this.#pending && this.restart(reason), this.#cancelFlag ? CANCEL_GRACE_MILLISECONDS : 0),
      );
    };
    const onAbort = () => cancel(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    if (timeout !== undefined && timeout !== Infinity) {
      const createTimeoutError = () => new DOMException(`timed out after ${timeout} ms`, "TimeoutError");
      timers.push(setTimeout(() => cancel(createTimeoutError()), timeout));
    }
    this.#cancelFlag?.fill(0);
    const channel: Channel = {
      send: async (call) => {
        const reply = cancellation ? undefined : await this.#send(call);
        if (cancellation || !reply) throw cancellation?.reason;
        return reply;
      },
      // Canceling stops the wait but not the download, which later jobs share.
      loadBuiltinFiles: (paths) =>
        new Promise((resolve, reject) => {
          if (cancellation) throw cancellation.reason;
          interruptDownload = reject;
          this.#builtinLibrary.load(paths).then(resolve, reject);
        }),
    };
    try {
      return await task(channel).catch((error) =>
        error instanceof WorkerReplacedError ? task(channel) : Promise.reject(error),
      );
    } finally {
      signal?.removeEventListener("abort", onAbort);
      timers.forEach(clearTimeout);
    }
  }

  async #send(call: SessionCall): Promise<Reply> {
    const reply = await new Promise<Reply>((resolve, reject) => {
      const bundles = this.#builtinLibrary.bundles.slice(this.#sentBundleCount);
      this.start().post({ ...call, bundles, cancelFlag: this.#cancelFlag });
      this.#sentBundleCount += bundles.length;
      this.#pending = { resolve, reject };
    });
    if ("error" in reply && reply.needsFullEngine && this.#variant === "figure") {
      this.#variant = "full";
      this.restart();
      throw new WorkerReplacedError();
    }
    return reply;
  }

  #receive(message: WorkerMessage): void {
    if ("status" in message) {
      this.status = message.status;
      for (const listener of this.statusListeners) listener();
    } else if ("crash" in message) {
      this.restart(new Error(message.crash));
    } else {
      this.#pending?.resolve(message.reply);
      this.#pending = undefined;
    }
  }
}
