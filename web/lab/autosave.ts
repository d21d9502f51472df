// Autosave to IndexedDB. Each edited document is stored as one `SavedWork` record with its own id.
import { effect, signal } from "@preact/signals-core";
import { createStore, del, get, promisifyRequest, values } from "idb-keyval";
import { checkFormatVersion, FORMAT_VERSION, type Project } from "../widgets/project.ts";
import { deserializeProject, serializeProject } from "../widgets/share.ts";
import { type DiskState, documentOrigin, isEdited, project } from "./document.ts";
import { t } from "./preferences.ts";
import { showNotification } from "./ui.ts";

/** The stored record. Its field names are part of the storage format. */
export interface SavedWork {
  version: number;
  id: string;
  title: string;
  /** Milliseconds since the Unix epoch. */
  changed: number;
  /** Regenerated on each write, so that a tab can detect a write by another tab. */
  revision: string;
  project: Project;
  disk?: DiskState | undefined;
}

/** The record id that a document is saved under, and the revision that this tab expects to be stored there. */
interface SaveSlot {
  id: string;
  revision: string | undefined;
}

const SAVE_DELAY_MS = 250;
const STASH_KEY = "fragscope.unsaved";

/** The open document's record id; `undefined` until it is edited. */
export const savedWorkId = signal<string | undefined>(undefined);
export const saveState = signal<"saved" | "saving" | "failed">("saved");

const store = createStore("fragscope", "work");
const slots = new WeakMap<object, SaveSlot>();
/** Records whose write is pending or has failed. */
const unsaved = new Map<SaveSlot, SavedWork>();
let timer: ReturnType<typeof setTimeout> | undefined;
let writeQueue = Promise.resolve();

const generateId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");

/** Checks the revision and writes in one transaction. On a conflict with another tab, writes under a new id. */
async function writeRecord(slot: SaveSlot, work: SavedWork): Promise<void> {
  const id = await store("readwrite", async (objectStore) => {
    const found: SavedWork | undefined = await promisifyRequest(objectStore.get(slot.id));
    const id = !found || (found.revision === slot.revision && found.version <= FORMAT_VERSION) ? slot.id : generateId();
    objectStore.put({ ...work, id }, id);
    await promisifyRequest(objectStore.transaction);
    return id;
  });
  if (id !== slot.id) {
    showNotification(
      t(
        "Another tab has changed this work, so yours is now saved as a copy.",
        "另一个标签页修改了这份作品，你的改动已另存为副本。",
      ),
    );
    if (savedWorkId.peek() === slot.id) savedWorkId.value = id;
  }
  Object.assign(slot, { id, revision: work.revision });
  if (unsaved.get(slot) === work) unsaved.delete(slot);
}

async function writeUnsaved(): Promise<void> {
  try {
    for (const [slot, work] of [...unsaved]) await writeRecord(slot, work);
    saveState.value = unsaved.size > 0 ? "saving" : "saved";
  } catch (error) {
    if (saveState.peek() === "failed") return;
    saveState.value = "failed";
    const reason = (error as Error)?.name === "QuotaExceededError" ? t("full", "已满") : t("blocked", "被禁用");
    const message = t(
      "Your work is not being saved, because this browser's storage is {0}. Use Share to keep a link or a zip.",
      "浏览器存储{0}，你的改动没有被保存。请通过“分享”保留链接或 zip。",
      reason,
    );
    showNotification(message, "error");
  }
}

function flushUnsaved(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  writeQueue = writeQueue.then(writeUnsaved);
  return writeQueue;
}

/** Copies unsaved records to sessionStorage, since an unloading page cannot await IndexedDB. See `recoverStash`. */
function stashUnsaved(event: Event): void {
  try {
    const entries = [...unsaved].map(([slot, work]) => [slot, { ...work, project: serializeProject(work.project) }]);
    if (entries.length > 0) sessionStorage.setItem(STASH_KEY, JSON.stringify(entries));
    if (unsaved.size > 0 && saveState.peek() === "failed") event.preventDefault();
  } catch {
    event.preventDefault();
  }
  if (unsaved.size > 0) void flushUnsaved();
}

async function recoverStash(): Promise<void> {
  const entries: [SaveSlot, SavedWork & { project: string }][] = JSON.parse(sessionStorage.getItem(STASH_KEY) ?? "[]");
  for (const [slot, work] of entries) {
    const found = await get<SavedWork>(slot.id, store).catch(() => undefined);
    if (found?.revision !== work.revision) unsaved.set(slot, { ...work, project: deserializeProject(work.project) });
  }
  sessionStorage.removeItem(STASH_KEY);
}

/** Returns all records, including those not yet written, newest first. */
export async function listSavedWork(): Promise<SavedWork[]> {
  const stored = await (async () => values<SavedWork>(store))().catch(() => []);
  const pending = [...unsaved].map(([{ id }, work]) => ({ ...work, id }));
  const byId = new Map([...stored, ...pending].map((work) => [work.id, work]));
  return [...byId.values()].sort((a, b) => b.changed - a.changed);
}

/** Returns the record `id`, or `undefined`. `bindToOrigin` makes the document with that origin save to the record. */
export async function findSavedWork(
  id: string,
): Promise<{ work: SavedWork; bindToOrigin(targetOrigin: object): void } | undefined> {
  if (unsaved.size > 0) await flushUnsaved();
  const pending = [...unsaved].find(([slot]) => slot.id === id);
  const work = pending?.[1] ?? (await get<SavedWork>(id, store));
  if (!work) return undefined;
  checkFormatVersion(work.version);
  return {
    work,
    bindToOrigin: (targetOrigin) => slots.set(targetOrigin, pending?.[0] ?? { id, revision: work.revision }),
  };
}

/** Deletes the record `id` and cancels its pending writes. */
export async function deleteSavedWork(id: string): Promise<void> {
  for (const slot of unsaved.keys()) if (slot.id === id) unsaved.delete(slot);
  await del(id, store);
}

/** Recovers stashed records, then saves the document after each edit. Call once. */
export async function startAutosave(): Promise<void> {
  // If sessionStorage is blocked, there is no stash to recover.
  await recoverStash().catch(() => {});
  if (unsaved.size > 0) void flushUnsaved();
  let previousOrigin: object | undefined;
  effect(() => {
    const [currentOrigin, current] = [documentOrigin.value, project.value];
    const isJustReopened = currentOrigin !== previousOrigin && currentOrigin !== undefined && slots.has(currentOrigin);
    previousOrigin = currentOrigin;
    if (!currentOrigin || !isEdited.value) {
      savedWorkId.value = undefined;
      return;
    }
    const slot = slots.get(currentOrigin) ?? { id: generateId(), revision: undefined };
    slots.set(currentOrigin, slot);
    savedWorkId.value = slot.id;
    if (isJustReopened) return;
    unsaved.set(slot, {
      version: FORMAT_VERSION,
      id: slot.id,
      title: currentOrigin.title,
      disk: currentOrigin.disk,
      changed: Date.now(),
      revision: generateId(),
      project: current,
    });
    if (saveState.peek() !== "failed") saveState.value = "saving";
    timer ??= setTimeout(flushUnsaved, SAVE_DELAY_MS);
  });
  addEventListener("beforeunload", stashUnsaved);
  addEventListener("pagehide", stashUnsaved);
}
