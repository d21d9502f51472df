// `fragscope serve`: serves the lab on loopback. With a path it also serves
//   served.json   { entry }, the file to open
//   files/...     the files in the path's directory
//   changes       an event stream with the path of each file that changes
import { existsSync, watchFile } from "node:fs";
import type { ServerResponse } from "node:http";
import { dirname, join, relative, resolve } from "node:path";
import { isInside, matchCase, RestrictedFileSystem, toForwardSlashes } from "../file-system.ts";
import { type Route, sendResponse, serveSite } from "../server.ts";
import * as cli from "./command.ts";

const DEFAULT_PORT = 5800;
const FILES_PREFIX = "files/";
const POLL_INTERVAL_MILLISECONDS = 100;

/**
 * Watches only the files that the page has requested: a Unity project has too many to watch all. It polls their paths,
 * because `fs.watch` follows a directory's inode, and so stops when a build or a checkout recreates the directory.
 */
class FileWatcher {
  #urlPathsByFile = new Map<string, Set<string>>();
  readonly listeners = new Set<ServerResponse>();

  /** Sends `urlPath` to the listeners whenever `file` is changed, created or removed. */
  watchFile(file: string, urlPath: string): void {
    if (this.#urlPathsByFile.get(file)?.add(urlPath)) return;
    const urlPaths = new Set([urlPath]);
    this.#urlPathsByFile.set(file, urlPaths);
    watchFile(file, { interval: POLL_INTERVAL_MILLISECONDS }, (current, previous) => {
      // Node also calls the listener once for a file that is initially absent.
      if (current.nlink === 0 && previous.nlink === 0) return;
      for (const listener of this.listeners) {
        for (const changedPath of urlPaths) listener.write(`data: ${changedPath}\n\n`);
      }
    });
  }
}

function createDirectoryRoute(directory: string, entry: string): Route {
  const fileSystem = new RestrictedFileSystem([directory]);
  const watcher = new FileWatcher();
  const entryJson = JSON.stringify({ entry: FILES_PREFIX + toForwardSlashes(relative(directory, entry)) });
  return async (path, _request, response) => {
    if (path === "/served.json") return sendResponse(response, 200, entryJson, ".json");
    if (path === "/changes") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      watcher.listeners.add(response.on("close", () => watcher.listeners.delete(response)));
      return true;
    }
    if (!path.startsWith(`/${FILES_PREFIX}`)) return false;
    const file = join(directory, path.slice(FILES_PREFIX.length + 1));
    // Hidden files, such as .env and .git, are never served.
    if (!isInside(directory, file) || /[/\\]\.|\p{Cc}/u.test(path)) return sendResponse(response, 404, "Not found");
    watcher.watchFile(await matchCase(file), path.slice(1));
    return sendResponse(response, 200, await fileSystem.readFile(file));
  };
}

/** Returns the route for `path`. A directory's entry is its first scene, or else its first shader. */
async function createRoute(path: string | undefined): Promise<Route> {
  if (path === undefined) return async () => false;
  if (!existsSync(path)) throw new Error(`${path}: no such file or directory`);
  if (!(await cli.isDirectory(path))) return createDirectoryRoute(dirname(resolve(path)), resolve(path));
  const inputs = await cli.findInputFiles(path);
  return createDirectoryRoute(resolve(path), resolve(inputs.find((file) => /\.json$/i.test(file)) ?? inputs[0] ?? ""));
}

export const serve: cli.Command = {
  summary: "Serve the lab on loopback, reloading PATH's files as they change",
  usage: "[PATH]",
  argumentCountRange: [0, 1],
  options: ["port", "json"],
  examples: ["", "Assets/Shaders/Glass.shader --port 8000"],
  async run([path], options) {
    const port = cli.parseNumber("--port", options.port, "an integer >= 0");
    if (port !== undefined && port > 65535) throw new cli.UsageError(`--port must be at most 65535, got ${port}`);
    const route = await createRoute(path);
    const { url } = await serveSite(port ?? DEFAULT_PORT, route).catch((error) =>
      port === undefined && error.code === "EADDRINUSE" ? serveSite(0, route) : Promise.reject(error),
    );
    if (options.json) cli.printJson({ url });
    else cli.print(`Fragscope is at ${url}`);
    return true;
  },
};
