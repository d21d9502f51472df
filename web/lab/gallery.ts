// The gallery dialog: lessons and saved work. The engine renders thumbnails as they scroll into view.
import { fetchLessonDefinition, renderCover } from "../algorithms/lesson.ts";
import { distUrl } from "../engine/browser.ts";
import type { DisplayImage } from "../engine/protocol.ts";
import { createElement, setChildren } from "../widgets/dom.ts";
import { paintImage } from "../widgets/image.ts";
import { type Localized, localize } from "../widgets/language.ts";
import {
  computeSceneAtStep,
  LESSON_GROUPS,
  type LessonSummary,
  loadLesson,
  loadLessonIndex,
} from "../widgets/lesson.ts";
import { deleteSavedWork, listSavedWork, type SavedWork, savedWorkId } from "./autosave.ts";
import { toSceneDocument } from "./files.ts";
import { isTouchOnly, language, t } from "./preferences.ts";
import { createIconButton, showDialog, showError } from "./ui.ts";
import { engine } from "./view-state.ts";

const THUMBNAIL_SIZE: [number, number] = [480, 270];

const thumbnails = new Map<string, Promise<DisplayImage | undefined>>();
let thumbnailQueue: Promise<unknown> = Promise.resolve();

async function renderThumbnail(id: string): Promise<DisplayImage | undefined> {
  const definition = await fetchLessonDefinition(distUrl, id);
  const session = engine.openSession();
  try {
    if ("algorithm" in definition) return await renderCover(session, definition, THUMBNAIL_SIZE);
    const { lesson, base } = await loadLesson(distUrl, id);
    const coverIndex = lesson.steps.findIndex((step) => step.id === lesson.cover);
    await session.load(
      toSceneDocument({ ...base, scene: computeSceneAtStep(lesson, Math.max(coverIndex, 0), base.scene) }),
    );
    return (await session.request("render", { size: THUMBNAIL_SIZE, views: ["color"] })).views.color;
  } finally {
    await session.close();
  }
}

/** Queues a thumbnail render. It is skipped if the gallery has closed, so that it does not delay the opened lesson. */
function enqueueThumbnail(canvas: HTMLCanvasElement, id: string): void {
  const paintThumbnail = async () => {
    if (!canvas.isConnected) return;
    if (!thumbnails.has(id)) thumbnails.set(id, renderThumbnail(id));
    const image = await thumbnails.get(id);
    if (image) paintImage(canvas, image);
  };
  // Errors are ignored: the card works without a thumbnail, and opening the lesson reports the error.
  thumbnailQueue = thumbnailQueue.then(paintThumbnail).catch(() => thumbnails.delete(id));
}

const joinTranslations = (text: Localized = "") => (typeof text === "string" ? text : `${text.en} ${text.zh}`);

interface Card {
  node: HTMLElement;
  /** The text that the search filter matches. */
  searchText: string;
}

function createLessonCard(lesson: LessonSummary, observer: IntersectionObserver): Card {
  const [width, height] = THUMBNAIL_SIZE;
  const canvas = createElement("canvas", { width, height, "data-lesson": lesson.id, "aria-hidden": "true" });
  observer.observe(canvas);
  const [title, summary] = [lesson.title, lesson.summary].map((text) => localize(text, language.peek()));
  const link = createElement(
    "a",
    { href: `#lesson=${lesson.id}` },
    canvas,
    createElement("b", {}, title),
    createElement("span", {}, summary),
  );
  const text = [lesson.id, lesson.title, lesson.summary, lesson.keywords, LESSON_GROUPS[lesson.group]].map(
    joinTranslations,
  );
  return { node: createElement("li", { class: "card" }, link), searchText: text.join(" ") };
}

function createSavedWorkCard({ id, title, changed }: SavedWork): Card {
  const timestamp = new Date(changed).toLocaleString(language.peek(), { dateStyle: "medium", timeStyle: "short" });
  const confirmDelete = () => {
    if (confirm(t("Permanently delete “{0}”?", "永久删除“{0}”？", title)))
      deleteSavedWork(id).then(() => node.remove(), showError);
  };
  const link = createElement(
    "a",
    { href: `#${new URLSearchParams({ work: id })}` },
    createElement("b", {}, title),
    createElement("span", {}, timestamp),
  );
  const node = createElement(
    "li",
    { class: "saved-work" },
    link,
    id !== savedWorkId.peek() && createIconButton("remove", t("Delete {0}", "删除 {0}", title), confirmDelete),
  );
  return { node, searchText: title };
}

/** Opens the gallery dialog. */
export async function showGallery(): Promise<void> {
  const [lessons, savedWorks] = await Promise.all([loadLessonIndex(distUrl), listSavedWork()]);
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      enqueueThumbnail(target as HTMLCanvasElement, (target as HTMLElement).dataset.lesson ?? "");
    }
  });
  const createSection = (title: string, cards: Card[]) => ({
    cards,
    node: createElement(
      "section",
      {},
      createElement("h3", {}, title),
      createElement("ul", {}, ...cards.map(({ node }) => node)),
    ),
  });
  const sections = [
    createSection(t("Your work", "你的作品"), savedWorks.map(createSavedWorkCard)),
    ...Object.entries(LESSON_GROUPS).map(([group, title]) =>
      createSection(
        localize(title, language.peek()),
        lessons.filter((lesson) => lesson.group === group).map((lesson) => createLessonCard(lesson, observer)),
      ),
    ),
  ];
  const label = t("Search: ZWrite, stencil, outline…", "搜索：ZWrite、模板、描边…");
  const search = createElement("input", {
    type: "search",
    placeholder: label,
    "aria-label": t("Search", "搜索"),
    // On a touch device the on-screen keyboard would cover the lessons.
    autofocus: !isTouchOnly,
  });
  const emptyMessage = createElement("p", { class: "hint", role: "status" });
  const applyFilter = () => {
    const terms = search.value.toLowerCase().split(/\s+/);
    for (const { node, cards } of sections) {
      for (const card of cards) card.node.hidden = !terms.every((term) => card.searchText.toLowerCase().includes(term));
      node.hidden = cards.every((card) => card.node.hidden);
    }
    setChildren(emptyMessage, sections.every(({ node }) => node.hidden) && t("Nothing matches.", "没有匹配的内容。"));
  };
  search.addEventListener("input", applyFilter);
  applyFilter();
  const sectionList = createElement(
    "div",
    { class: "gallery-sections" },
    ...sections.map(({ node }) => node),
    emptyMessage,
  );
  const dialog = showDialog(t("Lessons", "课程"), "gallery", search, sectionList);
  dialog.addEventListener("click", ({ target }) => (target as Element).closest("a") && dialog.close());
  dialog.addEventListener("close", () => observer.disconnect());
}
