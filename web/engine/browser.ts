// Creates the engine instance that all figures on a page share.
import { Engine, type StartWorker } from "./client.ts";
import { downloadFile } from "./http-files.ts";
import type { EngineVariant } from "./protocol.ts";

/** The URL of the dist/ directory, from which every script and chunk is served. */
export const distUrl = new URL(".", import.meta.url);

/**
 * Returns whether a Chromium switch or policy disables WebGL. Those settings do not apply to workers, so the page
 * checks them. Chromium reports them only in the creation error's status message. `failIfMajorPerformanceCaveat`
 * avoids initializing a software driver.
 */
function isWebGlDisabledByPolicy(): boolean {
  if (!navigator.userAgent.includes("Chrome/")) return false;
  let reason = "";
  const canvas = document.createElement("canvas");
  canvas.addEventListener("webglcontextcreationerror", (event) => {
    reason += (event as WebGLContextEvent).statusMessage;
  });
  canvas
    .getContext("webgl2", { failIfMajorPerformanceCaveat: true })
    ?.getExtension("WEBGL_lose_context")
    ?.loseContext();
  return reason.includes("disabled by");
}

let usesWebGl: boolean | undefined;

const startWorker: StartWorker = (variant, onMessage, onCrash) => {
  const scriptUrl = new URL("worker.js", distUrl);
  // A worker's script must be same-origin. A blob URL is, and its module may import from any origin.
  const blob = new Blob([`import ${JSON.stringify(scriptUrl)};`], { type: "text/javascript" });
  const url = scriptUrl.origin === location.origin ? scriptUrl.href : URL.createObjectURL(blob);
  usesWebGl ??= !isWebGlDisabledByPolicy();
  const worker = new Worker(url, { type: "module", name: `${variant} ${usesWebGl ? "gpu" : "cpu"}` });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => {
    const possibleCauses = "the download failed, or the page's Content-Security-Policy forbids it";
    onCrash(new Error(message ?? `could not start ${scriptUrl}: ${possibleCauses}`));
  };
  return {
    post: (call) => worker.postMessage(call),
    terminate() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
};

let engine: Engine | undefined;

/** Returns the page's engine. The first call selects `variant`; "figure" upgrades to "full" when a request needs it. */
export function getPageEngine(variant: EngineVariant): Engine {
  engine ??= new Engine(startWorker, (fileName) => downloadFile(new URL(fileName, distUrl)), variant);
  return engine;
}
