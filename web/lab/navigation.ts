// Routing: opens the document in the URL fragment and keeps the fragment current for reload and back navigation.
import { batch, effect } from "@preact/signals-core";
import { fetchLessonDefinition } from "../algorithms/lesson.ts";
import { createAlgorithmProject, parseInputChanges } from "../algorithms/project.ts";
import { distUrl } from "../engine/browser.ts";
import { VIEW_NAMES } from "../engine/protocol.ts";
import { localize } from "../widgets/language.ts";
import { computeSceneAtStep, loadLesson, toControlSpec } from "../widgets/lesson.ts";
import type { Project } from "../widgets/project.ts";
import { decodeProjectLink } from "../widgets/share.ts";
import { loadViewerModule } from "./algorithm.ts";
import { findSavedWork, savedWorkId } from "./autosave.ts";
import { loadServedProject } from "./dev-server-sync.ts";
import { type DocumentOrigin, documentOrigin, isEdited, openDocument, project, replaceProject } from "./document.ts";
import { language, preferredLanguage, t } from "./preferences.ts";
import { withScene } from "./scene-text.ts";
import { showError } from "./ui.ts";
import * as state from "./view-state.ts";

const DEFAULT_LESSON = "three-cubes";

/** Incremented on each open request, so that a slow request cannot replace the result of a later one. */
let latestRequestId = 0;

/** Returns the index of the object that the lesson's first control targets, else of the first non-`prop` object. */
function findSubjectIndex({ scene }: Project, origin: DocumentOrigin): number {
  const { address: path = "" } = toControlSpec(origin.lesson?.lesson.controls?.[0] ?? "");
  const index = scene.objects.findIndex(({ name, material }) => [name, material].includes(path.split(".")[0]));
  return index >= 0 ? index : scene.objects.findIndex((object) => !object.prop);
}

function showDocument(newProject: Project, newOrigin: DocumentOrigin, hasEdits: boolean): void {
  batch(() => {
    state.resetView();
    openDocument(newProject, newOrigin, hasEdits);
    const index = findSubjectIndex(newProject, newOrigin);
    state.selection.value = index < 0 ? { kind: "camera" } : { kind: "object", index };
    if (newOrigin.lesson) state.sidePanel.value = "lesson";
    else if (state.sidePanel.peek() === "lesson") state.sidePanel.value = "scene";
  });
}

/** Opens pasted or dropped files as a new document, with a new browser history entry. */
export function openProject(newProject: Project, title: string): void {
  latestRequestId++;
  history.pushState(null, "");
  showDocument(newProject, { title }, true);
}

function applyStepView(index: number): void {
  const step = documentOrigin.peek()?.lesson?.lesson.steps[index];
  state.selectedBuffer.value = step?.buffer ?? "color";
  state.selectedPixel.value = step?.pixel;
  state.commandLimit.value = undefined;
}

/** Applies the 0-based lesson `step` to the document and the view. Does nothing outside a shader lesson. */
export function goToStep(step: number): void {
  const { lesson, base } = documentOrigin.peek()?.lesson ?? {};
  if (!lesson || !base) return;
  const current = project.peek();
  // If the user removed an object that the steps may set, start from the base scene. Undo restores their scene.
  const hasAllBaseObjects = base.scene.objects.every(({ name }) =>
    current.scene.objects.some((object) => object.name === name),
  );
  const scene = computeSceneAtStep(lesson, step, base.scene, hasAllBaseObjects ? current.scene : base.scene);
  batch(() => {
    replaceProject({ ...withScene(current, scene), lesson: { id: lesson.id, step } });
    applyStepView(step);
  });
}

/** Returns the origin of `newProject`. If this site lacks the project's lesson, it opens as a plain scene. */
async function resolveOrigin(newProject: Project, title: string): Promise<DocumentOrigin> {
  const definition =
    newProject.lesson && (await fetchLessonDefinition(distUrl, newProject.lesson.id).catch(() => undefined));
  if (definition && "algorithm" in definition) {
    // Throws on corrupt inputs before the open document is replaced.
    parseInputChanges(newProject);
    await loadViewerModule();
    return { algorithm: definition, title: localize(definition.title, language.peek()) };
  }
  const lesson = definition && (await loadLesson(distUrl, definition.id).catch(() => undefined));
  return { lesson, title: lesson ? localize(lesson.lesson.title, language.peek()) : title };
}

/** Loads the document that `link` refers to, and returns a callback that displays it. */
async function resolveLink(link: URLSearchParams): Promise<() => void> {
  const sharedProject = await decodeProjectLink(link);
  if (sharedProject) {
    const newOrigin = await resolveOrigin(sharedProject, t("Shared scene", "分享的场景"));
    return () => showDocument(sharedProject, newOrigin, false);
  }
  const id = link.get("work");
  if (id !== null) {
    const found = await findSavedWork(id);
    if (!found) {
      throw new Error(
        t(
          "This URL refers to work saved in another browser. Use Share to create a link that contains the scene.",
          "该地址指向保存在其他浏览器中的作品。请用“分享”生成包含场景的链接。",
        ),
      );
    }
    const newOrigin = { ...(await resolveOrigin(found.work.project, found.work.title)), disk: found.work.disk };
    found.bindToOrigin(newOrigin);
    return () => showDocument(found.work.project, newOrigin, true);
  }
  const served = link.has("lesson") ? undefined : await loadServedProject();
  if (served) return () => showDocument(served.project, served.origin, false);

  const definition = await fetchLessonDefinition(distUrl, link.get("lesson") ?? DEFAULT_LESSON);
  const requestedStep = Number(link.get("step")) - 1;
  const step = ("algorithm" in definition ? definition.examples : definition.steps)[requestedStep] ? requestedStep : 0;
  if ("algorithm" in definition) {
    const example = createAlgorithmProject(definition.id, step);
    const newOrigin = await resolveOrigin(example, "");
    return () => showDocument(example, newOrigin, false);
  }
  const loaded = await loadLesson(distUrl, definition.id);
  const { lesson, base } = loaded;
  const newProject = { ...base, scene: computeSceneAtStep(lesson, step, base.scene), lesson: { id: lesson.id, step } };
  return () => {
    showDocument(newProject, { lesson: loaded, title: localize(lesson.title, language.peek()) }, false);
    applyStepView(step);
  };
}

async function openLink(link: URLSearchParams): Promise<void> {
  const requestId = ++latestRequestId;
  const showLinkedDocument = await resolveLink(link);
  if (requestId !== latestRequestId) return;
  batch(() => {
    showLinkedDocument();
    state.selectedView.value = state.VIEWS.find((view) => view === link.get("view")) ?? state.selectedView.peek();
    state.selectedBuffer.value = VIEW_NAMES.find((name) => name === link.get("buffer")) ?? state.selectedBuffer.peek();
    if (link.has("time")) state.time.value = Number(link.get("time")) || 0;
    preferredLanguage.value ??= link.get("lang");
  });
}

/** Returns the link parameters of the document if it is an unmodified lesson, else `undefined`. */
export function getLessonLink(): URLSearchParams | undefined {
  const { lesson } = project.value;
  const currentOrigin = documentOrigin.value;
  const isUnmodified = currentOrigin?.algorithm
    ? Object.keys(parseInputChanges(project.value)).length === 0
    : !isEdited.value && project.value.files === currentOrigin?.lesson?.base.files;
  if (!lesson || !isUnmodified) return undefined;
  return new URLSearchParams({ lesson: lesson.id, ...(lesson.step > 0 && { step: String(lesson.step + 1) }) });
}

/** Opens the document in the current URL, then keeps the URL and the document in sync. */
export async function startNavigation(): Promise<void> {
  const openCurrentUrl = () => openLink(new URLSearchParams(location.hash.slice(1)));
  addEventListener("hashchange", () => openCurrentUrl().catch(showError));
  // A link that fails to open stays in the address bar until the user changes or leaves the fallback lesson.
  let fallbackProject: Project | undefined;
  await openCurrentUrl().catch(async (error) => {
    showError(error);
    await openLink(new URLSearchParams({ lesson: DEFAULT_LESSON })).catch(showError);
    fallbackProject = project.peek();
  });
  effect(() => {
    const link = savedWorkId.value ? new URLSearchParams({ work: savedWorkId.value }) : getLessonLink();
    if (link && project.value !== fallbackProject && location.hash !== `#${link}`)
      history.replaceState(null, "", `#${link}`);
  });
}
