// Displays a pixel history: the summary, the findings, and one expandable row per fragment event.
import type { EffectiveState, Finding, History, HistoryEvent, Outcome } from "../engine/protocol.ts";
import { createButton, createElement, createSwatch } from "./dom.ts";
import { type Language, type Localized, localize } from "./language.ts";

export interface HistoryHost {
  language: Language;
  /** If set, the source location of each render state becomes a link that calls it. */
  openSource?: (file: string, line: number) => void;
  /** Keys of the expanded event rows. The view updates the set, so that expansion persists across histories. */
  expandedEvents?: Set<string>;
}

const OUTCOMES: Record<Outcome, Localized> = {
  passed: { en: "drawn", zh: "已绘制" },
  culled: { en: "culled", zh: "被剔除" },
  discarded: { en: "discarded", zh: "被丢弃" },
  "stencil-failed": { en: "failed stencil", zh: "模板未通过" },
  "depth-failed": { en: "failed depth", zh: "深度未通过" },
};

const TEXT = {
  culled: { en: "Other faces of the same objects, culled: {0}", zh: "另有 {0} 个三角形因朝向被剔除" },
  more: { en: "Show {0} more", zh: "显示其余 {0} 项" },
};

/** The list is paginated, because a particle system can cover one pixel with thousands of triangles. */
const EVENT_PAGE_SIZE = 60;

function createStateChip(
  { word, value, origin, file, line }: EffectiveState,
  { openSource }: HistoryHost,
): HTMLElement {
  const originNode = openSource && file && line ? createButton(origin, () => openSource(file, line)) : origin;
  return createElement(
    "li",
    {},
    createElement("code", {}, `${word} ${value}`),
    createElement("span", { class: "origin" }, originNode),
  );
}

function createEventRow(event: HistoryEvent, host: HistoryHost): HTMLElement {
  const key = `${event.object}/${event.pass}/${event.outcome}`;
  const summary = createElement(
    "summary",
    {},
    createElement(
      "span",
      { class: "outcome", "data-outcome": event.outcome },
      localize(OUTCOMES[event.outcome], host.language),
    ),
    event.output ? createSwatch(event.output.map(Number)) : createElement("span", { class: "swatch empty" }),
    createElement("span", {}, event.text),
  );
  const stepList = createElement(
    "ol",
    { class: "event-steps" },
    ...event.steps.map(({ text }) => createElement("li", {}, text)),
  );
  const states = createElement("ul", { class: "states" }, ...event.states.map((state) => createStateChip(state, host)));
  const details = createElement("details", { open: host.expandedEvents?.has(key) }, summary, stepList, states);
  details.addEventListener("toggle", () =>
    details.open ? host.expandedEvents?.add(key) : host.expandedEvents?.delete(key),
  );
  return createElement("li", {}, details);
}

function createEventList(events: HistoryEvent[], host: HistoryHost): HTMLElement {
  const list = createElement("ol", { class: "events" });
  const appendPage = (start: number) => {
    const end = start + EVENT_PAGE_SIZE;
    list.append(...events.slice(start, end).map((event) => createEventRow(event, host)));
    if (end >= events.length) return;
    const label = localize(TEXT.more, host.language, events.length - end);
    const showMore = () => {
      showMoreItem.remove();
      appendPage(end);
    };
    const showMoreItem = createElement("li", {}, createButton(label, showMore));
    list.append(showMoreItem);
  };
  appendPage(0);
  return list;
}

/** Returns whether `finding` only states the outcome of `event`, which the event's own row already displays. */
function repeatsEvent({ id, objectIndex }: Finding, event: HistoryEvent): boolean {
  return objectIndex === event.objectIndex && event.outcome === (id === "no-color" ? "passed" : id);
}

/** Creates the view of `history`, with labels in `host.language`. */
export function createHistoryView(history: History, host: HistoryHost): HTMLElement {
  // Every closed mesh has a culled back face. Those events are collapsed, unless the draw has only culled events.
  const unculledCommands = new Set(
    history.events.filter(({ outcome }) => outcome !== "culled").map(({ command }) => command),
  );
  const isExpectedCull = (event: HistoryEvent) => event.outcome === "culled" && unculledCommands.has(event.command);
  const findings = history.findings.filter((finding) => !history.events.some((event) => repeatsEvent(finding, event)));
  const expectedCulls = history.events.filter(isExpectedCull);
  return createElement(
    "div",
    { class: "history", part: "history" },
    createElement(
      "p",
      { class: "lead", role: "status" },
      createSwatch(history.color.map((byte) => byte / 255)),
      history.summary,
    ),
    ...findings.map(({ text }) => createElement("p", { class: "finding" }, text)),
    createEventList(
      history.events.filter((event) => !isExpectedCull(event)),
      host,
    ),
    ...history.afterwards.map(({ text }) => createElement("p", { class: "afterwards" }, text)),
    expectedCulls.length > 0 &&
      createElement(
        "details",
        { class: "expected-culls" },
        createElement("summary", {}, localize(TEXT.culled, host.language, expectedCulls.length)),
        createEventList(expectedCulls, host),
      ),
  );
}
