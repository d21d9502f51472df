// A loopback HTTP server for dist/, with caller-defined routes.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { RestrictedFileSystem } from "./file-system.ts";
import { distDirectory } from "./input.ts";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  // Cross-origin isolation enables SharedArrayBuffer, and prevents other sites from reading the responses.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  "cross-origin-resource-policy": "same-origin",
};

/** Handles a request for a decoded `path` and returns true, or returns false to fall back to the files in dist/. */
export type Route = (path: string, request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

export interface Server {
  url: string;
  close(): void;
}

/** Sends `body` with the content type of `extension`. The default, octet-stream, keeps user files from executing. */
export function sendResponse(
  response: ServerResponse,
  status: number,
  body: string | Uint8Array,
  extension = "",
): true {
  response.writeHead(status, { "content-type": CONTENT_TYPES[extension] ?? "application/octet-stream" }).end(body);
  return true;
}

/** Starts the server on 127.0.0.1. A `port` of 0 selects a free port. */
export async function serveSite(port: number, route: Route): Promise<Server> {
  const fileSystem = new RestrictedFileSystem([distDirectory]);
  const handleRequest = async (request: IncomingMessage, response: ServerResponse) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    // Prevents DNS rebinding: another site can resolve its own name to loopback, but cannot forge the Host header.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ""))
      return sendResponse(response, 403, "Forbidden");
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
    if (await route(path, request, response)) return true;
    const file = await fileSystem.resolveRealPath(join(distDirectory, path === "/" ? "index.html" : path));
    return sendResponse(response, 200, await readFile(file), extname(file));
  };
  const server = createServer((request, response) => {
    handleRequest(request, response).catch(() =>
      response.headersSent ? response.end() : sendResponse(response, 404, "Not found"),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
