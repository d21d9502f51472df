// The Lesson panel: the list of steps, the current step's text and the lesson's controls.
import { computed } from "@preact/signals-core";
import { distUrl } from "../engine/browser.ts";
import { createControl, type LoadedScene } from "../widgets/controls.ts";
import { type Child, createButton, createElement, setChildren } from "../widgets/dom.ts";
import { formatError, localize } from "../widgets/language.ts";
import { createLessonParagraphs, LESSON_GROUPS, type Lesson, loadLessonIndex } from "../widgets/lesson.ts";
import { bindControl, createControlHost, createControlList } from "./control-list.ts";
import { documentOrigin, project } from "./document.ts";
import { showGallery } from "./gallery.ts";
import { goToStep } from "./navigation.ts";
import { language, t } from "./preferences.ts";
import { bindAttribute, bindVisible, rebuildOnChange, showError } from "./ui.ts";

const currentStep = computed(() => project.value.lesson?.step);

function createStepList({ steps }: Lesson): HTMLElement {
  const items = steps.map((step, index) => {
    const isCurrent = () => currentStep.value === index;
    const title = createButton(localize(step.title, language.peek()), () => goToStep(index));
    bindAttribute(title, "aria-expanded", () => String(isCurrent()));
    const text = bindVisible(
      createElement("div", { class: "prose" }, ...createLessonParagraphs(step.text, language.peek())),
      isCurrent,
    );
    return bindAttribute(createElement("li", {}, title, text), "aria-current", () => (isCurrent() ? "step" : "false"));
  });
  return createElement("ol", { class: "steps" }, ...items);
}

function createLessonControls({ controls }: Lesson, initialScene: LoadedScene): Child[] {
  return controls.map((control) => {
    try {
      return bindControl(createControl(control, initialScene, createControlHost()));
    } catch (error) {
      // The user has removed or renamed the control's target.
      return createElement("p", { class: "hint" }, formatError(error, language.peek()));
    }
  });
}

function createNextLessonLink({ id }: Lesson): HTMLElement {
  const node = createElement("p", { class: "next" });
  loadLessonIndex(distUrl).then((lessons) => {
    const next = lessons[lessons.findIndex((lesson) => lesson.id === id) + 1];
    const label = next && t("Next: {0} →", "下一课：{0} →", localize(next.title, language.peek()));
    setChildren(node, next && createElement("a", { href: `#lesson=${next.id}` }, label));
  }, showError);
  return node;
}

/** Creates the Lesson panel, which is rebuilt when another document is opened. */
export function createLessonPanel(): HTMLElement {
  return rebuildOnChange(createElement("div"), documentOrigin, (currentOrigin) => {
    const lesson = currentOrigin?.lesson?.lesson;
    if (!currentOrigin) return [];
    if (!lesson) {
      const browseButton = createButton(t("Browse the lessons", "浏览课程"), () => showGallery().catch(showError), {
        class: "secondary",
      });
      return [
        createElement("p", { class: "hint" }, t("This scene is not a lesson.", "这个场景不是课程。")),
        browseButton,
      ];
    }
    const translate = (text: Lesson["title"] = "") => localize(text, language.peek());
    return [
      createElement("p", { class: "eyebrow" }, translate(LESSON_GROUPS[lesson.group])),
      createElement("h2", {}, translate(lesson.title)),
      createElement("p", { class: "summary" }, translate(lesson.summary)),
      createStepList(lesson),
      createElement("h3", { class: "eyebrow" }, t("Try it", "动手试试")),
      createControlList((initialScene) => createLessonControls(lesson, initialScene)),
      createNextLessonLink(lesson),
    ];
  });
}
