// The Share menu: copies a link or embed code, and exports a PNG or a zip that the CLI can render.

import { strToU8, zipSync } from "fflate";
import type { AlgorithmViewer } from "../algorithms/viewer.ts";
import { distUrl } from "../engine/browser.ts";
import { SCENE_DEFAULTS } from "../generated/scene-constants.ts";
import { type Attributes, createButton, createElement } from "../widgets/dom.ts";
import { paintImage } from "../widgets/image.ts";
import type { JsonObject } from "../widgets/scene.ts";
import { formatSettings } from "../widgets/settings-text.ts";
import { encodeProjectLink } from "../widgets/share.ts";
import { algorithmViewer } from "./algorithm.ts";
import { documentOrigin, project } from "./document.ts";
import { getLessonLink } from "./navigation.ts";
import { t } from "./preferences.ts";
import { frame, session } from "./renderer.ts";
import { getSceneText, SCENE_FILE } from "./scene-text.ts";
import { copyToClipboard, createIcon, showError, showNotification } from "./ui.ts";
import { selectedBuffer, selectedView, time } from "./view-state.ts";

/** The URL length limit is 2 MB in Chromium and 1 MB in Firefox. */
const MAX_LINK_LENGTH = 1_000_000;
const LINK_WARNING_LENGTH = 32_000;
/** The width of an embedded iframe, and the height that its border and toolbar add, in CSS pixels. */
const FIGURE_WIDTH_PX = 640;
const FIGURE_CHROME_HEIGHT_PX = 44;

async function buildLinkParameters(view: string): Promise<URLSearchParams> {
  const link = getLessonLink() ?? (await encodeProjectLink(project.peek()));
  if (view !== "gpu" && !algorithmViewer.peek()) link.set("view", view);
  if (selectedBuffer.peek() !== "color") link.set("buffer", selectedBuffer.peek());
  if (time.peek()) link.set("time", String(time.peek()));
  const { length } = link.toString();
  if (length > MAX_LINK_LENGTH) {
    throw new Error(
      t("This scene is too large for a link. Share it as a zip.", "场景太大，无法放进链接。请改用 zip 分享。"),
    );
  }
  if (length > LINK_WARNING_LENGTH) {
    showNotification(
      t(
        "The link is {0} KB long. Some chat programs will truncate it.",
        "链接长达 {0} KB，部分聊天软件会将其截断。",
        Math.round(length / 1000),
      ),
    );
  }
  return link;
}

async function copyLink(): Promise<void> {
  await copyToClipboard(new URL(`#${await buildLinkParameters(selectedView.peek())}`, location.href).href);
}

function createLessonEmbed(attributes: Attributes): HTMLElement[] {
  return [
    createElement("script", { type: "module", src: new URL("fragscope.js", distUrl).href }),
    createElement("frag-scope" as "div", { ...attributes, alt: documentOrigin.peek()?.title }),
  ];
}

function createAlgorithmEmbed({ lesson, example, changes }: AlgorithmViewer): HTMLElement[] {
  if (changes.volume) {
    throw new Error(
      t("A figure cannot embed a custom volume. Share a link instead.", "插图无法携带你自己的体数据，请改用链接分享。"),
    );
  }
  const set = formatSettings(changes as JsonObject) || undefined;
  return createLessonEmbed({ lesson: lesson.id, step: example > 0 && example + 1, set });
}

async function createSceneEmbed(): Promise<HTMLElement[]> {
  const view = selectedView.peek();
  const link = await buildLinkParameters(view === "gpu" || view === "cpu" ? view : "compare");
  if (link.has("lesson")) return createLessonEmbed(Object.fromEntries(link));
  const [sceneWidth, sceneHeight] = project.peek().scene.size ?? SCENE_DEFAULTS.size;
  const size = {
    width: FIGURE_WIDTH_PX,
    height: Math.ceil((FIGURE_WIDTH_PX * sceneHeight) / sceneWidth) + FIGURE_CHROME_HEIGHT_PX,
  };
  const src = new URL(`embed.html#${link}`, distUrl).href;
  return [createElement("iframe", { src, title: documentOrigin.peek()?.title, ...size, loading: "lazy" })];
}

/** Copies the embed code. It is serialized with `outerHTML`, which escapes the attribute values. */
async function copyEmbedCode(): Promise<void> {
  const viewer = algorithmViewer.peek();
  const elements = viewer ? createAlgorithmEmbed(viewer) : await createSceneEmbed();
  await copyToClipboard(elements.map((node) => node.outerHTML).join("\n"));
}

function downloadBlob(blob: Blob, extension: string): void {
  const stem = project.peek().lesson?.id ?? documentOrigin.peek()?.title.replace(/\.\w+$/, "");
  const link = createElement("a", { href: URL.createObjectURL(blob), download: `${stem}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function saveImage(): Promise<void> {
  const { results, buffer: bufferName = "color" } = frame.peek() ?? {};
  const image = algorithmViewer.peek()?.drawing?.image ?? (results?.gpu ?? results?.cpu)?.views[bufferName];
  if (!image) throw new Error(t("There is no image to save.", "没有可保存的画面。"));
  const canvas = new OffscreenCanvas(1, 1);
  paintImage(canvas, image);
  downloadBlob(await canvas.convertToBlob(), "png");
}

async function saveZip(): Promise<void> {
  // A file dropped without its directories is also stored at the path that the scene references.
  const resolvedFiles = Object.fromEntries(Object.entries(session.loadedFiles).filter(([path]) => !path.includes("*")));
  const allFiles = Object.entries({
    ...resolvedFiles,
    ...project.peek().files,
    [SCENE_FILE]: getSceneText(project.peek()),
  });
  // Paths from a share link are untrusted, so remove the segments that would escape the extraction directory.
  const sanitizeZipPath = (path: string) =>
    path
      .split(/[/\\]/)
      .filter((segment) => segment !== "" && segment !== "..")
      .join("/");
  const entries = allFiles.map(([path, content]) => [
    sanitizeZipPath(path),
    typeof content === "string" ? strToU8(content) : content,
  ]);
  downloadBlob(new Blob([zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>]), "zip");
}

/** Creates the Share button and its popover menu. */
export function createShareMenu(): HTMLElement[] {
  const createMenuItem = (title: string, note: string, action: () => Promise<void>) => {
    const onClick = () => {
      menu.hidePopover();
      action().catch(showError);
    };
    return createButton(createElement("span", {}, title, createElement("small", {}, note)), onClick);
  };
  const menu = createElement(
    "div",
    { id: "share-menu", class: "menu", popover: true },
    createMenuItem(
      t("Copy link", "复制链接"),
      t("Contains the entire scene; nothing is uploaded", "链接包含整个场景，不会上传"),
      copyLink,
    ),
    createMenuItem(
      t("Copy embed code", "复制嵌入代码"),
      t("A live figure for your own page", "在你的页面里放一幅可交互的图"),
      copyEmbedCode,
    ),
    createMenuItem(t("Save image", "保存图片"), t("PNG, at the scene's size", "PNG，场景原始尺寸"), saveImage),
    !algorithmViewer.peek() &&
      createMenuItem(t("Save zip", "保存 zip"), "fragscope render scene.json -o out.png", saveZip),
  );
  const label = t("Share", "分享");
  const menuButton = createElement(
    "button",
    { type: "button", class: "primary", popovertarget: menu.id, "aria-label": label },
    createIcon("share"),
    createElement("span", { class: "wide-only" }, label),
  );
  return [menuButton, menu];
}
