// DOM construction helpers. Strings become text nodes and attribute values and are never parsed as HTML.

export type Child = Node | string | false | null | undefined;

type Listeners = { [Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => void };

/** `true` sets a boolean attribute; `false` and `undefined` omit the attribute. `on` holds the event listeners. */
export interface Attributes {
  on?: Listeners;
  [name: string]: string | number | boolean | undefined | Listeners;
}

/** Creates an element with the given attributes, listeners and children. Falsy children are skipped. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  { on = {}, ...attributes }: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const [type, listener] of Object.entries(on)) node.addEventListener(type, listener as EventListener);
  setChildren(node, ...children);
  return node;
}

/** Replaces the children of `parent`. Falsy children are skipped. */
export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Creates a `<button type="button">` that calls `onClick`. */
export function createButton(label: Child, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return createElement("button", { type: "button", ...attributes, on: { click: onClick } }, label);
}

/** Creates a color swatch. Channels are in [0, 1]; alpha is ignored. */
export function createSwatch([red = 0, green = 0, blue = 0]: ArrayLike<number> & Iterable<number>): HTMLElement {
  const node = createElement("span", { class: "swatch", "aria-hidden": "true" });
  node.style.background = `rgb(${red * 255} ${green * 255} ${blue * 255})`;
  return node;
}

/** Rounds `value` to `digits` decimal places. */
export function round(value: number, digits = 3): number {
  return Number(value.toFixed(digits));
}
