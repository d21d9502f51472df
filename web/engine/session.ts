// One scene in the engine. The session retains its document, so that it can reload it into a new worker.
import { FileNotFoundError, WorkerReplacedError } from "./errors.ts";
import type {
  Call,
  Diagnostic,
  FileFailure,
  ListingQuery,
  LoadResult,
  MissingFiles,
  Reply,
  RequestName,
  RequestParameters,
  RequestResult,
} from "./protocol.ts";

export type FileContents = string | Uint8Array;

/** All inputs of a scene. Treat it as immutable: changed files are detected by object identity. */
export interface SceneDocument {
  /** The path of the scene file or standalone shader. Paths use forward slashes. */
  entry: string;
  /** Overrides the entry's text. Its paths are relative to the entry's directory. */
  scene?: object | string;
  files?: Readonly<Record<string, FileContents>>;
  /** Reads a file that is not in `files`, once for each path. Rejects with a FileNotFoundError if it is absent. */
  readFile?: (path: string) => Promise<FileContents>;
  /**
   * Lists a directory, once for each query, as paths that `files` or `readFile` accepts. The engine uses it to find a
   * shader by name. If it is absent or rejects, the directory counts as empty.
   */
  listFiles?: (query: ListingQuery) => Promise<string[]>;
  /** Whether `readFile` uses the network. If so, built-in headers are used without looking for a local override. */
  isRemote?: boolean;
}

/** The requests that `Session.request` sends. The others have their own methods. */
export type SessionRequestName = Exclude<RequestName, "load" | "check" | "close">;

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** In milliseconds, measured from when the request leaves the queue. */
  timeout?: number | undefined;
}

/** The part of a call that a session provides. */
export type SessionCall = Omit<Call, "bundles" | "cancelFlag">;

/** A job's access to the engine. Both functions reject once the job is canceled. */
export interface Channel {
  /** Posts one call to the worker and resolves with its reply. */
  send(call: SessionCall): Promise<Reply>;
  /** Downloads the common bundle and those that have the built-in files `paths`. The next `send` delivers them. */
  loadBuiltinFiles(paths: readonly string[]): Promise<void>;
}

/** The members of `Engine` that a session uses. */
export interface Scheduler {
  readonly generation: number;
  start(): void;
  schedule<Result>(
    session: Session,
    options: CallOptions,
    task: (channel: Channel) => Promise<Result>,
  ): Promise<Result>;
}

/** A file's contents, or the reason that reading it failed. */
type FileResult = FileContents | FileFailure;

const NOTHING_MISSING: MissingFiles = { paths: [], builtinPaths: [], listings: [] };

/** The engine state of a figure, the lab's document, or a scene loaded in Node. */
export class Session {
  #engine: Scheduler;
  #id: number;
  #document: SceneDocument | undefined;
  /** The last document that loaded successfully. A new worker reloads it even if the current one has errors. */
  #lastValidDocument: SceneDocument | undefined;
  /** The generation of the worker in which `#lastValidDocument` is loaded, or -1. */
  #loadedGeneration = -1;
  #fileCache = new Map<string, FileResult>();
  /** The files that the worker of `#sentGeneration` has; undefined where delivery is uncertain. */
  #sentFiles = new Map<string, FileResult | undefined>();
  /** Every listing that the engine has requested, by its query as JSON. `paths` is undefined when invalidated. */
  #listings = new Map<string, { query: ListingQuery; paths?: string[] }>();
  #sentGeneration = -1;
  #isClosed = false;

  constructor(engine: Scheduler, id: number) {
    this.#engine = engine;
    this.#id = id;
  }

  /** The files that `readFile` has supplied so far. */
  get loadedFiles(): Record<string, FileContents> {
    return Object.fromEntries(
      [...this.#fileCache].filter((entry): entry is [string, FileContents] => isFileContents(entry[1])),
    );
  }

  /** Clears the cached files and listings, so that the next `load` calls `readFile` and `listFiles` again. */
  invalidateFiles(): void {
    this.#fileCache.clear();
    for (const listing of this.#listings.values()) listing.paths = undefined;
  }

  /** Loads or reloads `document`. Only changed files are sent to the worker, recompiled or decoded. */
  load(document: SceneDocument, options: CallOptions = {}): Promise<LoadResult> {
    return this.#engine.schedule(this, options, (channel) => this.#load(channel, document));
  }

  /** Compiles every pass of the document's shaders, and each keyword once. Does not change the loaded scene. */
  async check(document: SceneDocument, options: CallOptions = {}): Promise<Diagnostic[]> {
    return (await this.#engine.schedule(this, options, (channel) => this.#submit(channel, document, "check")))
      .diagnostics;
  }

  /** Sends a request. Rejects if it fails, is canceled or crashes the worker; later requests are unaffected. */
  request<Name extends SessionRequestName>(
    name: Name,
    request: RequestParameters<Name>,
    options: CallOptions = {},
  ): Promise<RequestResult<Name>> {
    return this.#engine.schedule(this, options, async (channel) => {
      if (this.#lastValidDocument && this.#loadedGeneration !== this.#engine.generation)
        await this.#load(channel, this.#lastValidDocument);
      return this.#call(channel, name, request);
    });
  }

  /** Frees the scene's memory in the engine after the queued requests finish. */
  close(): Promise<void> {
    return this.#engine.schedule(this, {}, async (channel) => {
      this.#isClosed = true;
      this.#document = this.#lastValidDocument = undefined;
      this.#fileCache.clear();
      this.#sentFiles.clear();
      this.#listings.clear();
      if (this.#sentGeneration === this.#engine.generation)
        await channel.send({ session: this.#id, name: "close", request: {}, files: [], listings: [] });
    });
  }

  async #load(channel: Channel, document: SceneDocument): Promise<LoadResult> {
    const previousGeneration = this.#loadedGeneration;
    // A canceled load may or may not have replaced the scene.
    this.#loadedGeneration = -1;
    const result = await this.#submit(channel, document, "load");
    if (result.description) this.#lastValidDocument = document;
    this.#loadedGeneration = result.description ? this.#engine.generation : previousGeneration;
    return result;
  }

  async #submit(channel: Channel, document: SceneDocument, name: "load" | "check"): Promise<LoadResult> {
    if (this.#sentGeneration !== this.#engine.generation) this.#sentFiles.clear();
    this.#sentGeneration = this.#engine.generation;
    this.#document = document;
    const text = typeof document.scene === "object" ? JSON.stringify(document.scene) : document.scene;
    // Sending bytes avoids escaping a large scene into the request's JSON and parsing it twice.
    const scene = text === undefined ? undefined : new TextEncoder().encode(text);
    const paths = [...new Set([...this.#sentFiles.keys(), ...(scene ? [] : [document.entry])])];
    const listings = [...this.#listings.values()].map(({ query }) => query);
    const request = { entry: document.entry, scene, isRemote: document.isRemote };
    return this.#call(channel, name, request, { paths, builtinPaths: [], listings });
  }

  /** Supplies `initialFiles` and calls the worker. Repeats with the files that a reply lacks until there are none. */
  async #call<Name extends RequestName>(
    channel: Channel,
    name: Name,
    request: RequestParameters<Name>,
    initialFiles = NOTHING_MISSING,
  ): Promise<RequestResult<Name>> {
    if (this.#isClosed) throw new Error("the scene has been disposed");
    // The worker starts while the files download.
    this.#engine.start();
    const { generation } = this.#engine;
    for (let missing = initialFiles; ; ) {
      const [readFiles, listings] = await Promise.all([
        Promise.all(missing.paths.map(async (path) => ({ path, result: await this.#resolveFile(path) }))),
        Promise.all(missing.listings.map(async (query) => ({ query, paths: await this.#resolveListing(query) }))),
        channel.loadBuiltinFiles(missing.builtinPaths),
      ]);
      if (generation !== this.#engine.generation)
        throw new WorkerReplacedError("the engine stopped while files were read");
      const changedFiles = readFiles.filter(({ path, result }) => this.#sentFiles.get(path) !== result);
      const files = changedFiles.map(({ path, result }) =>
        isFileContents(result) ? { path, contents: result } : { path, ...result },
      );
      // A call that is canceled may or may not have delivered its files.
      for (const { path } of changedFiles) this.#sentFiles.set(path, undefined);
      const reply = await channel.send({ session: this.#id, name, request, files, listings });
      for (const { path, result } of changedFiles) this.#sentFiles.set(path, result);
      if ("error" in reply) throw new Error(reply.error);
      if ("result" in reply) return reply.result as RequestResult<Name>;
      missing = reply.missing;
    }
  }

  async #resolveFile(path: string): Promise<FileResult> {
    const { files = {}, readFile } = this.#document ?? {};
    const cached = Object.hasOwn(files, path) ? files[path] : this.#fileCache.get(path);
    if (cached !== undefined) return cached;
    const result = readFile ? await readFile(path).catch(toFileFailure) : toFileFailure(new FileNotFoundError());
    this.#fileCache.set(path, result);
    return result;
  }

  async #resolveListing(query: ListingQuery): Promise<string[]> {
    const key = JSON.stringify(query);
    const paths = this.#listings.get(key)?.paths ?? (await this.#document?.listFiles?.(query).catch(() => [])) ?? [];
    this.#listings.set(key, { query, paths });
    return paths;
  }
}

function toFileFailure(error: Error): FileFailure {
  return { failure: error.message, isNotFound: error instanceof FileNotFoundError };
}

function isFileContents(result: FileResult): result is FileContents {
  return typeof result === "string" || !("failure" in result);
}
