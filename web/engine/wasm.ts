// Instantiates one engine variant, and marshals calls across its C interface (src/bindings/boundary.cpp).
import type { Call, EngineVariant, Reply, WorkerMessage } from "./protocol.ts";

/** The functions that src/bindings/backends.cpp imports. */
interface Host {
  isCanceled(): boolean;
  /** Returns 0 without a usable WebGL2 context, and a new number after each restoration. */
  contextId(): number;
}

interface EmscriptenModule {
  wasmMemory: WebAssembly.Memory;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
  };
  UTF8ToString(address: number): string;
  _addInput(length: number): number;
  _runCall(): number;
  _setThreadCount(count: number): void;
}

const ARRAY_TYPES = { Uint8Array, Uint8ClampedArray, Float32Array };
type Attachment = [type: keyof typeof ARRAY_TYPES, address: number, length: number];

/** A message for the client, with the buffers to transfer rather than copy. */
export interface OutgoingMessage {
  message: WorkerMessage;
  transfer: ArrayBuffer[];
}

/** Replaces each `{ $attachment: index }` placeholder in `value` with `arrays[index]`, in place. */
function resolveAttachments(value: unknown, arrays: ArrayBufferView[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("$attachment" in value) return arrays[value.$attachment as number];
  for (const [key, child] of Object.entries(value)) Reflect.set(value, key, resolveAttachments(child, arrays));
  return value;
}

/** Returns `address` as an unsigned integer: WebAssembly returns one above 2 GB as negative. Throws if it is null. */
function checkAllocation(address: number): number {
  if (address === 0) throw new RangeError("the WebAssembly module ran out of memory");
  return address >>> 0;
}

export class WasmEngine {
  #module!: EmscriptenModule;
  #cancelFlag: Int32Array | undefined;
  contextId = 0;

  /** Loads `variant`, or the shared-memory build if `threads` > 1. `compile` fetches and compiles a .wasm file. */
  static async load(
    variant: EngineVariant,
    threads: number,
    compile: (url: URL) => Promise<WebAssembly.Module>,
  ): Promise<WasmEngine> {
    const name = threads > 1 ? "threads" : variant;
    const [compiled, glue] = await Promise.all([
      compile(new URL(`engine-${name}.wasm`, import.meta.url)),
      import(new URL(`engine-${name}.js`, import.meta.url).href),
    ]);
    const engine = new WasmEngine();
    const host: Host = {
      isCanceled: () => engine.#cancelFlag !== undefined && Atomics.load(engine.#cancelFlag, 0) !== 0,
      contextId: () => engine.contextId,
    };
    engine.#module = await glue.default({
      host,
      instantiateWasm(
        imports: WebAssembly.Imports,
        onInstantiated: (...args: [WebAssembly.Instance, WebAssembly.Module]) => void,
      ) {
        onInstantiated(new WebAssembly.Instance(compiled, imports), compiled);
      },
    });
    engine.#module._setThreadCount(threads);
    return engine;
  }

  /** Returns a new view of the memory. Any thread may grow it, which invalidates earlier views. */
  #getHeap(): Uint8Array {
    return new Uint8Array(this.#module.wasmMemory.buffer);
  }

  /** Makes `context` the module's current GL context. */
  useContext(context: WebGL2RenderingContext): void {
    const { GL } = this.#module;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2 }));
  }

  /** Executes `call` synchronously. Returns a `crash` message if the module traps or runs out of memory. */
  handleCall(call: Call): OutgoingMessage {
    try {
      const { attachments = [], ...reply } = this.#run(call);
      const arrays = attachments.map(
        ([type, address, length]) => new ARRAY_TYPES[type](this.#getHeap().slice(address, address + length).buffer),
      );
      if ("result" in reply && typeof reply.result === "string") reply.result = JSON.parse(reply.result);
      if (arrays.length > 0) resolveAttachments(reply, arrays);
      return { message: { reply }, transfer: arrays.map(({ buffer }) => buffer) };
    } catch (error) {
      return { message: { crash: `the engine failed and was restarted: ${error}` }, transfer: [] };
    }
  }

  #run({ session, name, request, files, listings, bundles, cancelFlag }: Call): Reply & { attachments?: Attachment[] } {
    // Input 0 is the JSON message, which refers to the other inputs by index.
    const inputs: (string | Uint8Array)[] = [""];
    const addInput = (contents: string | Uint8Array) => inputs.push(contents) - 1;
    const fields = Object.entries(request);
    const binaries = fields.filter(([, value]) => value instanceof Uint8Array);
    inputs[0] = JSON.stringify({
      session,
      name,
      request: Object.fromEntries(fields.filter((field) => !binaries.includes(field))),
      binaries: Object.fromEntries(binaries.map(([key, bytes]) => [key, addInput(bytes)])),
      files: files.map((file) => ("contents" in file ? { path: file.path, input: addInput(file.contents) } : file)),
      listings,
      bundles,
    });
    for (const input of inputs) {
      const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
      const address = checkAllocation(this.#module._addInput(bytes.length));
      this.#getHeap().set(bytes, address);
    }
    this.#cancelFlag = cancelFlag;
    return JSON.parse(this.#module.UTF8ToString(checkAllocation(this.#module._runCall())));
  }
}
