// The lab's UI primitives: signal bindings, icons, segmented controls, tabs, dialogs and notifications.
import { effect, type ReadonlySignal, type Signal, untracked } from "@preact/signals-core";
import { type Child, createButton, createElement, setChildren } from "../widgets/dom.ts";
import { formatError } from "../widgets/language.ts";
import { language, t } from "./preferences.ts";

let cleanups: (() => void)[] = [];

/** Runs `update` now and whenever a signal that it read changes. Nested effects are disposed before each rerun. */
export function createEffect(update: () => unknown): void {
  const dispose = effect(() => {
    const outerCleanups = cleanups;
    const innerCleanups: typeof cleanups = [];
    cleanups = innerCleanups;
    try {
      update();
    } finally {
      cleanups = outerCleanups;
    }
    return () => {
      for (const cleanup of innerCleanups) cleanup();
    };
  });
  cleanups.push(dispose);
}

/** Registers `cleanup` to run when the enclosing effect reruns or is disposed. */
export function onCleanup(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Calls `callback` with the result of `promise` or shows its error, unless the enclosing effect was cleaned up. */
export function onResolved<Result>(promise: Promise<Result>, callback: (result: Result) => void): void {
  let isActive = true;
  onCleanup(() => {
    isActive = false;
  });
  promise.then(
    (result) => isActive && callback(result),
    (error) => isActive && showError(error),
  );
}

/** Replaces the children of `parent` whenever `key` changes. Signals that `build` reads are not tracked. */
export function rebuildOnChange<Parent extends Element, Key>(
  parent: Parent,
  key: ReadonlySignal<Key>,
  build: (key: Key) => Child[],
): Parent {
  createEffect(() => {
    const { value } = key;
    untracked(() => setChildren(parent, ...build(value)));
  });
  return parent;
}

/** Replaces the children of `parent` whenever a signal that `build` reads changes. */
export function bindChildren<Parent extends Element>(parent: Parent, build: () => Child | Child[]): Parent {
  createEffect(() => setChildren(parent, ...[build()].flat()));
  return parent;
}

/** Binds the attribute `name` to `getValue()`. A boolean toggles the attribute's presence. */
export function bindAttribute<Node extends Element>(node: Node, name: string, getValue: () => string | boolean): Node {
  createEffect(() => {
    const value = getValue();
    if (typeof value === "string") node.setAttribute(name, value);
    else node.toggleAttribute(name, value);
  });
  return node;
}

/** Hides `node` while `isVisible()` is falsy. */
export const bindVisible = <Node extends Element>(node: Node, isVisible: () => unknown) =>
  bindAttribute(node, "hidden", () => !isVisible());
/** Disables `node` while `isEnabled()` is falsy. */
export const bindEnabled = <Node extends Element>(node: Node, isEnabled: () => unknown) =>
  bindAttribute(node, "disabled", () => !isEnabled());

/** SVG path data for stroked icons in a 20x20 view box. */
const ICON_PATHS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9",
  redo: "m13 4 4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h3",
  grid: "M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM11.5 11.5H17V17h-5.5z",
  open: "M10 4v12M4 10h12",
  share: "M10 12V3M6.5 6 10 2.5 13.5 6M4 10v7h12v-7",
  theme: "M16.5 11.5A7 7 0 0 1 8.5 3.5a7 7 0 1 0 8 8z",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  step: "M5 5v10l7-5zM15 5v10",
  zoomIn: "M9 3a6 6 0 1 0 .01 0M13.5 13.5 17 17M9 6.5v5M6.5 9h5",
  zoomOut: "M9 3a6 6 0 1 0 .01 0M13.5 13.5 17 17M6.5 9h5",
  move: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  close: "m5 5 10 10M15 5 5 15",
  remove: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11",
};

/** Creates a decorative SVG icon. */
export function createIcon(name: keyof typeof ICON_PATHS): SVGElement {
  const createSvgElement = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [createSvgElement("svg"), createSvgElement("path")];
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICON_PATHS[name]);
  svg.append(path);
  return svg;
}

/** Creates an icon-only button with `label` as its tooltip and accessible name. */
export function createIconButton(name: keyof typeof ICON_PATHS, label: string, onClick: () => void): HTMLButtonElement {
  return createButton(createIcon(name), onClick, { class: "quiet square", "aria-label": label, title: label });
}

let radioGroupCount = 0;

/** Creates a row of radio buttons bound to `selected`. */
export function createSegmentedControl<ChoiceValue extends string>(
  label: string,
  choices: [ChoiceValue, string][],
  selected: ReadonlySignal<ChoiceValue>,
  onSelect: (value: ChoiceValue) => void,
  isEnabled: (value: ChoiceValue) => boolean = () => true,
): HTMLElement {
  const name = `radio-group-${radioGroupCount++}`;
  const options = choices.map(([value, text]) => {
    const radio = createElement("input", { type: "radio", name, on: { change: () => onSelect(value) } });
    createEffect(() => {
      radio.checked = selected.value === value;
      radio.disabled = !isEnabled(value);
    });
    return createElement("label", {}, radio, createElement("span", {}, text));
  });
  return createElement("div", { class: "segmented", role: "radiogroup", "aria-label": label }, ...options);
}

/** Creates a tab list and its panel. A tab's content is built when it is selected and disposed when it is left. */
export function createTabs<Name extends string>(
  label: string,
  selected: Signal<Name>,
  panels: [name: Name, title: string, build: () => Child][],
): [list: HTMLElement, panel: HTMLElement] {
  const buttons = panels.map(([name, title]) => {
    const tab = createButton(title, () => setSignal(selected, name), { role: "tab", id: `tab-${name}` });
    bindAttribute(tab, "aria-selected", () => String(selected.value === name));
    return bindAttribute(tab, "tabindex", () => (selected.value === name ? "0" : "-1"));
  });
  const keydown = ({ key, target }: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && buttons.at((buttons.indexOf(target as HTMLButtonElement) + step) % buttons.length);
    if (!next) return;
    next.focus();
    next.click();
  };
  const panel = createElement("div", { role: "tabpanel", tabindex: 0 });
  bindAttribute(panel, "aria-labelledby", () => `tab-${selected.value}`);
  bindAttribute(panel, "class", () => `panel ${selected.value}-panel`);
  rebuildOnChange(panel, selected, (selectedName) => {
    panel.scrollTop = 0;
    return [panels.find(([name]) => name === selectedName)?.[2]()];
  });
  return [createElement("div", { role: "tablist", "aria-label": label, on: { keydown } }, ...buttons), panel];
}

/** Sets `target.value`. For use as an expression, where the linter forbids assignment. */
export function setSignal<SignalValue>(target: Signal<SignalValue>, value: SignalValue): void {
  target.value = value;
}

/** Opens a modal dialog, which is removed from the document when it closes. */
export function showDialog(title: string, className: string, ...children: Child[]): HTMLDialogElement {
  const closeButton = createIconButton("close", t("Close", "关闭"), () => dialog.close());
  const heading = createElement("div", { class: "heading" }, createElement("h2", {}, title), closeButton);
  const dialog = createElement(
    "dialog",
    { class: className, "aria-label": title, closedby: "any" },
    heading,
    ...children,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const NOTIFICATION_TIMEOUT_MS = 4000;

/** Shows a notification. An error stays until dismissed; others expire after `NOTIFICATION_TIMEOUT_MS`. */
export function showNotification(text: string, kind: "info" | "error" = "info"): void {
  const container = document.getElementById("notifications") as HTMLElement;
  for (const existing of container.children) if (existing.textContent === text) existing.remove();
  const dismissButton = createIconButton("close", t("Dismiss", "关闭"), () => notification.remove());
  const notification = createElement(
    "div",
    { class: `notification ${kind}`, role: kind === "error" && "alert" },
    text,
    dismissButton,
  );
  container.append(notification);
  if (kind === "info") setTimeout(() => notification.remove(), NOTIFICATION_TIMEOUT_MS);
}

/** Shows any thrown value as an error notification. */
export function showError(error: unknown): void {
  showNotification(formatError(error, language.peek()), "error");
}

/** Copies `text` to the clipboard, or shows it in a dialog if clipboard access fails. */
export async function copyToClipboard(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showNotification(t("Copied.", "已复制。"));
  } catch {
    // The Clipboard API is unavailable over plain HTTP and in many iframes.
    const title = t("Copy this", "请复制以下内容");
    const textArea = createElement("textarea", { readonly: true, rows: 8, "aria-label": title }, text);
    showDialog(title, "sheet", textArea);
    textArea.select();
  }
}
