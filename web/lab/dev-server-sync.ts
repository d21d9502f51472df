// Loads the files that `fragscope serve PATH` serves, and reloads them when they change on disk.
import { strToU8 } from "fflate";
import { distUrl } from "../engine/browser.ts";
import { createHttpFileReader } from "../engine/http-files.ts";
import { getBaseName, type Project } from "../widgets/project.ts";
import { type DiskState, type DocumentOrigin, documentOrigin, project, replaceProject } from "./document.ts";
import { readProject } from "./import-files.ts";
import { getSceneText, SCENE_FILE } from "./scene-text.ts";
import { showError } from "./ui.ts";

const FILES_DIRECTORY = "files/";

let changeEvents: EventSource | undefined;

/** Returns the served entry path, or `undefined` if the host is not `fragscope serve PATH`. */
async function fetchServedEntry(): Promise<string | undefined> {
  const response = await fetch(new URL("served.json", distUrl)).catch(() => undefined);
  return (await response?.json().catch(() => undefined))?.entry;
}

async function readServedProject(entry: string): Promise<{ diskProject: Project; disk: DiskState }> {
  const diskProject = await readProject(
    entry.slice(FILES_DIRECTORY.length),
    {},
    createHttpFileReader(new URL(FILES_DIRECTORY, distUrl)),
  );
  const digests = Object.entries({ ...diskProject.files, [SCENE_FILE]: getSceneText(diskProject) }).map(
    async ([path, content]) => {
      const bytes = typeof content === "string" ? strToU8(content) : content;
      return [path, new Uint32Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).join()];
    },
  );
  return { diskProject, disk: { entry, digests: Object.fromEntries(await Promise.all(digests)) } };
}

/** Returns the served project, or `undefined` if the host does not serve one. */
export async function loadServedProject(): Promise<{ project: Project; origin: DocumentOrigin } | undefined> {
  const entry = await fetchServedEntry();
  if (!entry) return undefined;
  const { diskProject, disk } = await readServedProject(entry);
  return { project: diskProject, origin: { title: getBaseName(entry), disk } };
}

/** Applies only the files that changed on disk, which preserves in-page edits to the other files. */
async function mergeDiskChanges(servedOrigin: DocumentOrigin, lastDiskState: DiskState): Promise<void> {
  const { diskProject, disk } = await readServedProject(lastDiskState.entry);
  const hasChanged = (path: string) => disk.digests[path] !== lastDiskState.digests[path];
  if (documentOrigin.peek() !== servedOrigin || !Object.keys(disk.digests).some(hasChanged)) return;
  const current = project.peek();
  const changedFiles = Object.fromEntries(Object.entries(diskProject.files).filter(([path]) => hasChanged(path)));
  servedOrigin.disk = disk;
  replaceProject({ ...(hasChanged(SCENE_FILE) ? diskProject : current), files: { ...current.files, ...changedFiles } });
}

/** Listens for file changes while the open document, or the saved work derived from it, is the served project. */
export function startDevServerSync(): void {
  documentOrigin.subscribe(async (origin) => {
    changeEvents?.close();
    if (!origin?.disk || origin.disk.entry !== (await fetchServedEntry()) || documentOrigin.peek() !== origin) return;
    let syncQueue = Promise.resolve();
    const enqueueSync = () => {
      syncQueue = syncQueue.then(() => mergeDiskChanges(origin, origin.disk as DiskState)).catch(showError);
    };
    changeEvents = Object.assign(new EventSource(new URL("changes", distUrl)), {
      onopen: enqueueSync,
      onmessage: enqueueSync,
    });
  });
}
