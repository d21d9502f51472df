// A figure's document and its engine session. `suspend` frees the engine's memory but keeps the document.
import { getPageEngine } from "../engine/browser.ts";
import type { FileContents, SceneDocument, Session, SessionRequestName } from "../engine/client.ts";
import { hasErrors } from "../engine/diagnostics.ts";
import type { Diagnostic, RequestParameters, RequestResult, SceneDescription } from "../engine/protocol.ts";
import type { Scene } from "../widgets/scene.ts";

/** Per-request timeout. All figures share one worker, so a slow figure blocks the others. */
const TIMEOUT_MS = 20_000;

export class FigureSession {
  readonly engine = getPageEngine("figure");
  /** From the last load that produced a drawable scene. */
  description: SceneDescription | undefined;
  /** From the last load. */
  diagnostics: Diagnostic[] = [];

  #engineSession: Session | undefined;
  #document: SceneDocument = { entry: "" };
  /** The document that the engine session has loaded. */
  #loadedDocument: SceneDocument | undefined;

  /** The engine session, opened on first use and after `suspend`. */
  get engineSession(): Session {
    this.#engineSession ??= this.engine.openSession();
    return this.#engineSession;
  }

  get scene(): Scene {
    return this.#document.scene as Scene;
  }

  set scene(scene: Scene) {
    if (scene !== this.scene) this.#document = { ...this.#document, scene };
  }

  /** The document's files and those fetched so far, by path relative to the scene's directory. */
  get files(): Record<string, FileContents> {
    const { entry, files } = this.#document;
    const allFiles = Object.entries({ ...this.#engineSession?.loadedFiles, ...files });
    // Omit the entry if it is a scene file, which `scene` replaces. A standalone shader is still needed.
    const isShader = this.description?.materials.some(({ shaderFile }) => shaderFile === entry);
    return Object.fromEntries(allFiles.filter(([path]) => path !== entry || isShader));
  }

  /** Adds or replaces a file. Takes effect on the next `load`. */
  setFile(path: string, contents: FileContents): void {
    this.#document = { ...this.#document, files: { ...this.#document.files, [path]: contents } };
  }

  /** Sets the document and obtains its editable `scene`, which stays `undefined` if the document is not drawable. */
  async open(document: SceneDocument): Promise<void> {
    this.#document = document;
    if (document.scene || !(await this.load()).isDrawable) return;
    this.scene = (await this.request("getSceneJson", {})) as Scene;
    // Skip the reload, which would make diagnostics refer to lines of the generated JSON instead of the author's.
    this.#loadedDocument = this.#document;
  }

  /** Loads the document into the engine if it has changed. */
  async load(): Promise<{ isDrawable: boolean; hasErrors: boolean }> {
    const document = this.#document;
    if (document !== this.#loadedDocument) {
      const { description, diagnostics } = await this.engineSession.load(document, { timeout: TIMEOUT_MS });
      this.diagnostics = diagnostics;
      if (!description) return { isDrawable: false, hasErrors: true };
      this.description = description;
      this.#loadedDocument = document;
    }
    return { isDrawable: true, hasErrors: hasErrors(this.diagnostics) };
  }

  /** Sends an engine request with a timeout of `TIMEOUT_MS`. */
  request<Name extends SessionRequestName>(
    name: Name,
    request: RequestParameters<Name>,
    signal?: AbortSignal,
  ): Promise<RequestResult<Name>> {
    return this.engineSession.request(name, request, { timeout: TIMEOUT_MS, signal });
  }

  /** Closes the engine session. Fetched files are kept in the document, so that they are not fetched again. */
  suspend(): void {
    if (!this.#engineSession) return;
    this.#document = { ...this.#document, files: { ...this.#engineSession.loadedFiles, ...this.#document.files } };
    void this.#engineSession.close().catch(() => {});
    this.#engineSession = this.#loadedDocument = undefined;
  }
}
