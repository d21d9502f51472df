// Test helpers for <frag-scope>. They accept both Playwright and Puppeteer pages.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot, startServer } from "./server.mjs";

/** Returns the Content Security Policy documented in docs/embedding.md, for scripts served from `scriptUrl`. */
export function makeContentSecurityPolicy(scriptUrl) {
  const { origin } = new URL(scriptUrl);
  return `default-src 'self'; script-src ${origin} 'wasm-unsafe-eval'; worker-src blob: ${origin}; connect-src 'self' ${origin}; img-src 'self' data:`;
}

/** Serves the tutorial on one origin under that policy, and Fragscope on a second origin. */
export async function serveTutorial() {
  const root = join(projectRoot, "examples/tutorial");
  const scripts = await startServer({ headers: { "access-control-allow-origin": "*" } });
  const html = readFileSync(join(root, "index.html"), "utf8").replace("../../dist/", scripts.url);
  const site = await startServer({
    root,
    files: { "/index.html": html },
    headers: { "content-security-policy": makeContentSecurityPolicy(scripts.url) },
  });
  return { site, scripts, close: () => [site, scripts].map((server) => server.close()) };
}

/** Scrolls to each figure in turn, and returns `{ alt, blank, problem }` for each. */
export function visitFigures(page) {
  return page.evaluate(async () => {
    const figures = [...document.querySelectorAll("frag-scope")];
    const reports = [];
    for (const figure of figures) {
      figure.scrollIntoView();
      await figure.ready;
      const canvas = figure.shadowRoot.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new Uint32Array(data.buffer);
      reports.push({
        alt: figure.alt,
        blank: pixels.every((pixel) => pixel === pixels[0]),
        problem: figure.shadowRoot.querySelector("[part=problem]").textContent,
      });
    }
    return reports;
  });
}

/** Returns the RGB bytes of a figure's pane at normalized coordinates (`u`, `v`), measured from the top left. */
export function readFigurePixel(page, selector, u = 0.5, v = 0.5, paneIndex = 0) {
  return page.evaluate(
    ([selector, u, v, paneIndex]) => {
      const canvas = document.querySelector(selector).shadowRoot.querySelectorAll("canvas")[paneIndex];
      return [
        ...canvas
          .getContext("2d")
          .getImageData(u * canvas.width, v * canvas.height, 1, 1)
          .data.slice(0, 3),
      ];
    },
    [selector, u, v, paneIndex],
  );
}

/** Runs `action`, waits for the figure's next event of `type`, and resolves with the event's `detail`. */
export async function waitForEvent(page, selector, type, action) {
  await page.evaluate(
    ([selector, type]) => {
      globalThis.awaitedEvent = new Promise((resolve) => {
        document.querySelector(selector).addEventListener(type, ({ detail }) => resolve(detail), { once: true });
      });
    },
    [selector, type],
  );
  await action();
  return page.evaluate(() => globalThis.awaitedEvent);
}
