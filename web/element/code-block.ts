// Extracts the source text of a code block, without the gutters, labels and copy buttons that highlighters add.

/** Matches the line number classes of Hexo, Hugo, Jekyll, Pygments, Prism, Shiki and highlight.js. */
const GUTTER_CLASS = /gutter|line-?n(o|um)|\b(ln|lnt|hljs-ln-numbers)(\s|$)/;
const LINE_TAGS = ["DIV", "LI", "P", "TR"];

const hasOnlyNumbers = (node: Element) => /^[\d\s]*\d[\d\s|:.]*$/.test(node.textContent ?? "");
const isUnselectable = (node: Element | null) => node !== null && getComputedStyle(node).userSelect === "none";

function isGutter(node: Element): boolean {
  if (!hasOnlyNumbers(node)) return false;
  const hasGutterClass = GUTTER_CLASS.test(node.getAttribute("class") ?? "");
  return hasGutterClass || node.tagName === "PRE" || (isUnselectable(node) && !isUnselectable(node.parentElement));
}

function extractText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches("button, figcaption, style") || isGutter(node)) return "";
  if (node.tagName === "BR") return "\n";
  const text = [...node.childNodes].map(extractText).join("");
  // Some highlighters wrap each line in a block element, with no newline between lines.
  const isLine = LINE_TAGS.includes(node.tagName) && !node.nextSibling?.nodeValue?.startsWith("\n");
  return isLine && !text.endsWith("\n") ? `${text}\n` : text;
}

/** Returns the source text in `block`: a `<textarea>`, a `<pre>` or a container of `<pre>` elements. */
export function getCodeBlockText(block: Element): string {
  if (block instanceof HTMLTextAreaElement) return block.value;
  const preElements = block.querySelectorAll("pre");
  return (preElements.length > 0 ? [...preElements] : [block]).map(extractText).join("");
}

/** Returns the first match of `selector`. If it is empty, returns the last code block before `host`, for Markdown. */
export function findCodeBlock(host: HTMLElement, selector: string): Element | undefined {
  const root = host.getRootNode() as ParentNode;
  if (selector.trim() !== "") return root.querySelector(selector) ?? undefined;
  const isBeforeHost = (block: Element) => host.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_PRECEDING;
  return [...root.querySelectorAll("pre")].findLast((block) => isBeforeHost(block) && !isGutter(block));
}
