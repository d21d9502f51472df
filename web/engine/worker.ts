// The browser's worker, which owns the engine and the page's only WebGL2 context. The worker's name selects the engine
// variant and whether to use WebGL2: "figure gpu", "full cpu".
import type { BackendName, Call, EngineVariant, WorkerMessage } from "./protocol.ts";
import { WasmEngine } from "./wasm.ts";

const postToClient = (message: WorkerMessage, transfer: Transferable[] = []) => self.postMessage(message, { transfer });

async function compileWasm(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`could not download ${url}`);
  // Streaming compilation requires a content type that not every server sends.
  const wasmResponse = new Response(response.body, { headers: { "content-type": "application/wasm" } });
  return WebAssembly.compileStreaming(wasmResponse);
}

function createContext(): WebGL2RenderingContext | null {
  try {
    return new OffscreenCanvas(1, 1).getContext("webgl2", { antialias: false, depth: false });
  } catch {
    // getContext throws in browsers that do not support WebGL2 in workers.
    return null;
  }
}

function getDriverName(gl: WebGL2RenderingContext): string {
  const renderer: string = gl.getParameter(gl.RENDERER);
  // Firefox returns the unmasked name here, and logs a warning for the extension that other browsers need.
  const extension = renderer === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return extension ? gl.getParameter(extension.UNMASKED_RENDERER_WEBGL) : renderer;
}

/** Reports context loss and restoration to the engine and the client. Returns a function that polls for a change. */
function watchContext(engine: WasmEngine, gl: WebGL2RenderingContext): () => boolean {
  let contextCount = 0;
  const updateStatus = () => {
    const isLost = gl.isContextLost();
    if (isLost === (engine.contextId === 0)) return false;
    engine.contextId = isLost ? 0 : ++contextCount;
    postToClient({ status: { driver: isLost ? null : getDriverName(gl) } });
    return true;
  };
  gl.canvas.addEventListener("webglcontextlost", (event) => {
    // The browser restores the context only if the event is canceled.
    event.preventDefault();
    updateStatus();
  });
  gl.canvas.addEventListener("webglcontextrestored", updateStatus);
  engine.useContext(gl);
  updateStatus();
  return updateStatus;
}

async function startEngine(): Promise<(call: Call) => void> {
  const [variant, backend] = self.name.split(" ") as [EngineVariant, BackendName];
  const enginePromise = WasmEngine.load(
    variant,
    variant === "full" && crossOriginIsolated ? navigator.hardwareConcurrency : 1,
    compileWasm,
  );
  const gl = backend === "gpu" && createContext();
  const engine = await enginePromise;
  const pollContextChange = gl ? watchContext(engine, gl) : () => false;
  if (!gl) postToClient({ status: { driver: null } });
  return (call) => {
    let outgoing = engine.handleCall(call);
    // Pixels read from a context that was lost during the call are blank, so the call is repeated.
    if (pollContextChange() && "reply" in outgoing.message) outgoing = engine.handleCall(call);
    postToClient(outgoing.message, outgoing.transfer);
  };
}

const handlerPromise = startEngine();
handlerPromise.catch((error: Error) => postToClient({ crash: `the engine could not start: ${error.message}` }));
self.onmessage = async ({ data }: MessageEvent<Call>) => (await handlerPromise.catch(() => undefined))?.(data);
