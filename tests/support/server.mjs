// A static file server on loopback. Like a typical blog host, it sends no isolation headers by default.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const distDirectory = join(projectRoot, "dist");

const MIME_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

/**
 * Serves `root`. `files` maps URL paths such as "/page.html" to contents that take precedence, or to null for a 404,
 * and may be modified while the server runs. The result's `requests` logs the requested paths.
 */
export async function startServer({ root = distDirectory, files = {}, headers = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    requests.push(path);
    const body = path in files ? files[path] : await readFile(join(root, join("/", path))).catch(() => null);
    const type = (body !== null && MIME_TYPES[extname(path)]) || "application/octet-stream";
    response.writeHead(body === null ? 404 : 200, { "content-type": type, ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, files, requests, close: () => server.close().closeAllConnections() };
}
