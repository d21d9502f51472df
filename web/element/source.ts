// Resolves a figure's source attributes to the document that it displays.
import { distUrl } from "../engine/browser.ts";
import type { SceneDocument, Session } from "../engine/client.ts";
import { createHttpFileReader, downloadFile } from "../engine/http-files.ts";
import { LocalizedError } from "../widgets/language.ts";
import { type Lesson, loadLesson } from "../widgets/lesson.ts";
import { decodeProjectLink } from "../widgets/share.ts";
import { getLessonId } from "./attributes.ts";
import { findCodeBlock, getCodeBlockText } from "./code-block.ts";
import { TEXT } from "./messages.ts";
import { isAlgorithmLesson } from "./shell.ts";

/** The file name under which a code block is added to the document. */
export const CODE_BLOCK_FILE = "listing.shader";
const SCENE_FILE = "scene.json";

export interface Source {
  document: SceneDocument;
  lesson?: Lesson;
}

function createUrlSource(src: string): Source {
  const url = new URL(src, document.baseURI);
  const entry = decodeURIComponent(url.pathname.split("/").at(-1) ?? "");
  const readSibling = createHttpFileReader(url);
  // Fetch the entry by its original URL, whose query string the server may require.
  return {
    document: { entry, isRemote: true, readFile: (path) => (path === entry ? downloadFile(url) : readSibling(path)) },
  };
}

async function loadBaseSource(host: HTMLElement): Promise<Source | undefined> {
  const [src, link] = ["src", "project"].map((name) => host.getAttribute(name));
  const lessonId = getLessonId(host);
  if (src) return createUrlSource(src);
  if (lessonId) {
    const { lesson, base } = await loadLesson(distUrl, lessonId);
    return { lesson, document: { entry: SCENE_FILE, ...base } };
  }
  // A share link is untrusted, so its document gets no `readFile` and cannot fetch anything.
  const project = link && (await decodeProjectLink(new URLSearchParams(link.replace(/^.*#/, ""))));
  if (project && isAlgorithmLesson(project.lesson?.id)) throw new LocalizedError(TEXT.algorithmLink);
  return project ? { document: { entry: SCENE_FILE, scene: project.scene, files: project.files } } : undefined;
}

async function readCodeBlock(host: HTMLElement, selector: string, session: Session): Promise<string> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  const block = findCodeBlock(host, selector);
  if (!block) throw new LocalizedError(TEXT.noCodeBlock, selector);
  // Repair smart quotes and inline line numbers that the page's generator may have inserted.
  return (await session.request("repairSource", { text: getCodeBlockText(block) })).text;
}

/** Returns the document for the attributes of `host`. Throws if it has no source or the source fails to load. */
export async function readSource(host: HTMLElement, session: Session): Promise<Source> {
  const base = await loadBaseSource(host);
  const selector = host.getAttribute("code");
  if (selector === null) {
    if (!base) throw new LocalizedError(TEXT.noSource);
    return base;
  }
  const baseDocument = base?.document ?? {
    entry: CODE_BLOCK_FILE,
    isRemote: true,
    readFile: createHttpFileReader(new URL(document.baseURI)),
  };
  const files = { ...baseDocument.files, [CODE_BLOCK_FILE]: await readCodeBlock(host, selector, session) };
  return { ...base, document: { ...baseDocument, files } };
}
