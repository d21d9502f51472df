// Keeps `fragscope render` from overwriting a file that one of its inputs reads.
import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { CallOptions, SceneDocument, Session } from "../../engine/client.ts";
import { hasErrors } from "../../engine/diagnostics.ts";
import type { LoadResult } from "../../engine/protocol.ts";
import { decodeText } from "../../widgets/project.ts";
import { matchCase } from "../file-system.ts";
import { UsageError } from "./command.ts";

/** Returns a key that is equal for every path and link to a regular file; undefined if `path` is not one. */
async function getFileIdentity(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Returns each quoted string in the entry of `document` as a path. The text need not parse. */
function listQuotedPaths(session: Session, { entry }: SceneDocument): string[] {
  const strings = decodeText(session.loadedFiles[entry] ?? "").match(/(?<=")[^"\n]+\.\w+(?=")/g) ?? [];
  return [...new Set(strings)].map((path) => resolve(dirname(entry), path.replaceAll("\\", "/")));
}

export class OutputGuard {
  /** The outputs that already exist, by file identity. */
  #existingOutputs = new Map<string, string>();

  static async create(outputs: string[]): Promise<OutputGuard> {
    const guard = new OutputGuard();
    for (const output of outputs) {
      const identity = await getFileIdentity(output);
      if (identity) guard.#existingOutputs.set(identity, output);
    }
    return guard;
  }

  get hasExistingOutputs(): boolean {
    return this.#existingOutputs.size > 0;
  }

  /** Loads `document`, which is the input `file`. Rejects with a UsageError if it references an output. */
  async load(session: Session, file: string, document: SceneDocument, options: CallOptions): Promise<LoadResult> {
    const { readFile } = document;
    if (!this.hasExistingOutputs || !readFile) return session.load(document, options);
    const paths: string[] = [];
    const recordingReadFile = (path: string) => {
      paths.push(path);
      return readFile(path);
    };
    let result: LoadResult | undefined;
    try {
      result = await session.load({ ...document, readFile: recordingReadFile }, options);
      return result;
    } finally {
      // A load that fails may stop before it requests every file.
      if (!result || hasErrors(result.diagnostics)) paths.push(...listQuotedPaths(session, document));
      await this.#rejectOutputs(paths, file);
    }
  }

  async #rejectOutputs(paths: string[], file: string): Promise<void> {
    for (const path of paths) {
      const output = this.#existingOutputs.get((await getFileIdentity(await matchCase(resolve(path)))) ?? "");
      if (output)
        throw new UsageError(`refusing to overwrite ${output}, which the input ${file} reads; pass another -o`);
    }
  }
}
