// The document model: one immutable project, replaced on every edit, with undo and redo stacks.
import { batch, signal } from "@preact/signals-core";
import type { AlgorithmLesson } from "../algorithms/lesson.ts";
import type { FileContents } from "../engine/client.ts";
import type { LoadedLesson } from "../widgets/lesson.ts";
import type { Project } from "../widgets/project.ts";
import type { Scene } from "../widgets/scene.ts";
import { withScene } from "./scene-text.ts";

/** The files from `fragscope serve` when last read: the entry path and a digest of each file. */
export interface DiskState {
  entry: string;
  digests: Record<string, string>;
}

/** Where the document came from. The object's identity identifies the document. */
export interface DocumentOrigin {
  title: string;
  lesson?: LoadedLesson | undefined;
  algorithm?: AlgorithmLesson | undefined;
  disk?: DiskState | undefined;
}

const MAX_UNDO_STEPS = 200;
/** Consecutive edits in the same undo group within this interval become one undo step. */
const UNDO_MERGE_WINDOW_MS = 800;

export const project = signal<Project>({ scene: { objects: [] }, files: {} });
export const documentOrigin = signal<DocumentOrigin | undefined>(undefined);
/** Whether the project has user edits that reopening its lesson, link or directory would not restore. */
export const isEdited = signal(false);
export const undoStack = signal<Project[]>([]);
export const redoStack = signal<Project[]>([]);

let lastEdit = { undoGroup: "", time: 0 };

/** Replaces the document and clears the undo history. */
export function openDocument(newProject: Project, newOrigin: DocumentOrigin, hasEdits: boolean): void {
  lastEdit = { undoGroup: "", time: 0 };
  batch(() => {
    project.value = newProject;
    documentOrigin.value = newOrigin;
    isEdited.value = hasEdits;
    undoStack.value = [];
    redoStack.value = [];
  });
}

/** Makes an undoable change that does not set `isEdited`, such as a lesson step or a file changed on disk. */
export function replaceProject(next: Project, undoGroup = ""): void {
  const shouldMerge =
    undoGroup !== "" && undoGroup === lastEdit.undoGroup && Date.now() - lastEdit.time < UNDO_MERGE_WINDOW_MS;
  lastEdit = { undoGroup, time: Date.now() };
  batch(() => {
    if (!shouldMerge) undoStack.value = [...undoStack.peek().slice(1 - MAX_UNDO_STEPS), project.peek()];
    redoStack.value = [];
    project.value = next;
  });
}

/** Makes an undoable user edit. Rapid edits with the same non-empty `undoGroup` are merged. */
export function editProject(next: Project, undoGroup = ""): void {
  batch(() => {
    isEdited.value = true;
    replaceProject(next, undoGroup);
  });
}

/** Applies `transform` to the scene as a user edit. Does nothing if it returns its argument. */
export function editScene(transform: (scene: Scene) => Scene, undoGroup = ""): void {
  const before = project.peek();
  const scene = transform(before.scene);
  if (scene !== before.scene) editProject(withScene(before, scene), undoGroup);
}

/** Adds or replaces `files` as a user edit. */
export function editFiles(files: Record<string, FileContents>, undoGroup = ""): void {
  editProject({ ...project.peek(), files: { ...project.peek().files, ...files } }, undoGroup);
}

function stepUndoHistory(sourceStack: typeof undoStack, targetStack: typeof undoStack): void {
  const target = sourceStack.peek().at(-1);
  if (!target) return;
  lastEdit = { undoGroup: "", time: 0 };
  batch(() => {
    sourceStack.value = sourceStack.peek().slice(0, -1);
    targetStack.value = [...targetStack.peek(), project.peek()];
    project.value = target;
  });
}

/** Reverts the last edit, if there is one. */
export const undo = () => stepUndoHistory(undoStack, redoStack);
/** Reapplies the last undone edit, if there is one. */
export const redo = () => stepUndoHistory(redoStack, undoStack);
