// Starts the engine in a worker thread.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Engine, type StartWorker } from "../engine/client.ts";

/** Creates an engine with `threadCount` rasterizer threads, an integer >= 1, and starts its worker. */
export function createNodeEngine(threadCount = availableParallelism()): Engine {
  if (!Number.isInteger(threadCount) || threadCount < 1)
    throw new RangeError(`threads must be an integer >= 1, got ${threadCount}`);
  const startWorker: StartWorker = (_variant, onMessage, onCrash) => {
    // The parent's flags, such as --input-type or a test runner's loaders, must not apply to the worker.
    const worker = new Worker(new URL("node-worker.js", import.meta.url), {
      workerData: { threads: threadCount },
      execArgv: [],
    });
    worker.on("message", onMessage);
    worker.on("error", onCrash);
    worker.on("exit", (code) => onCrash(new Error(`the engine's worker thread exited with status ${code}`)));
    return {
      post: (call) => worker.postMessage(call),
      terminate: () => void worker.terminate(),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    };
  };
  const engine = new Engine(startWorker, (fileName) => readFile(new URL(fileName, import.meta.url)), "full");
  engine.start();
  return engine;
}
