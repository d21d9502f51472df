// Reads files over HTTP.
import { FileNotFoundError } from "./errors.ts";

/** Fetches `url` as bytes. Rejects on a network error, an error status or an HTML response. */
export async function downloadFile(url: URL): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => undefined);
  if (!response) throw new Error(`could not download ${url}`);
  if (response.status === 404) throw new FileNotFoundError();
  if (!response.ok) throw new Error(`${url} returned HTTP ${response.status}`);
  // Many static hosts serve their index page for a missing file.
  if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error(`${url} returned an HTML page`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Returns a `SceneDocument.readFile` that resolves paths against `baseUrl`. */
export function createHttpFileReader(baseUrl: URL): (path: string) => Promise<Uint8Array> {
  return async (path) => {
    if (path.includes("://")) throw new Error(`a scene must reference files by path, got the URL ${path}`);
    // Percent-encoding keeps a name such as "a#1.png" or "data:" a path segment, so no path resolves to another origin.
    return downloadFile(new URL(path.replace(/^\/+/, "/").split("/").map(encodeURIComponent).join("/"), baseUrl));
  };
}
