// The Node worker. Rendering off the main thread lets an abort signal or a timeout interrupt it.
import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import type { Call } from "../engine/protocol.ts";
import { WasmEngine } from "../engine/wasm.ts";

const engine = await WasmEngine.load("full", workerData.threads, async (url) =>
  WebAssembly.compile(await readFile(url)),
);
parentPort?.on("message", (call: Call) => {
  const { message, transfer } = engine.handleCall(call);
  parentPort?.postMessage(message, transfer);
});
