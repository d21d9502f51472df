// Opens a scene in a Node engine, for the requests of web/engine/protocol.ts that the public API does not expose.
import { importSources } from "./sources.mjs";

const { createNodeEngine, resolveInput, throwIfErrors } = await importSources(
  "node/engine",
  "node/input",
  "node/diagnostics",
);

/**
 * Starts an engine with `threadCount` rasterizer threads. `load(input, options)` takes the arguments of `Renderer.load`
 * and rejects if the input has errors; `request(name, parameters)` applies to the last input loaded.
 */
export function openNodeSession(threadCount = 1) {
  const engine = createNodeEngine(threadCount);
  const session = engine.openSession();
  return {
    async load(input, options) {
      const { document, formatPaths } = resolveInput(input, options);
      throwIfErrors(formatPaths((await session.load(document)).diagnostics));
    },
    request: (name, parameters = {}) => session.request(name, parameters),
    dispose: () => engine.dispose(),
  };
}
