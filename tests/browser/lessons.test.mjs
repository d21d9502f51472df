// Tests every lesson as an embedded figure, in a browser without WebGL2.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listLessons } from "../../dist/node.js";
import { collectErrors, launchChromium } from "../support/browsers.mjs";
import { startServer } from "../support/server.mjs";

/** Runs in the page. An algorithm lesson's canvas and error message are in the viewer's nested shadow root. */
async function findEmbeddingErrors(id) {
  const figure = Object.assign(document.createElement("frag-scope"), { lesson: id, size: "96x54" });
  figure.setAttribute("loading", "eager");
  document.body.replaceChildren(figure);
  const reservedHeight = figure.offsetHeight;
  const loadError = await figure.ready.catch(({ message }) => message);
  const root = figure.shadowRoot.querySelector(".algorithm")?.shadowRoot ?? figure.shadowRoot;
  const canvas = root.querySelector("canvas");
  const pixels = new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width || 1, canvas.height || 1).data.buffer,
  );
  const labels = [...root.querySelectorAll(".name:not(.command)")].map(({ lastChild }) => lastChild.textContent);
  return [
    loadError,
    root.querySelector("[role=alert]").textContent,
    ...figure.diagnostics.map(({ message }) => message),
    pixels.every((pixel) => pixel === pixels[0]) && "the image is blank",
    figure.offsetHeight !== reservedHeight && `its height changed from ${reservedHeight} to ${figure.offsetHeight} px`,
    ...labels.filter((name) => !/\p{Script=Han}/u.test(name)).map((name) => `"${name}" is not in Chinese`),
  ].flatMap((error) => (error ? `${id}: ${error}` : []));
}

test("every lesson embeds by id without layout shift, and labels its controls in Chinese", async (t) => {
  const html =
    '<!doctype html><html lang="zh"><link rel="icon" href="data:,"><script type="module" src="fragscope.js"></script>';
  const [server, browser] = await Promise.all([startServer({ files: { "/post.html": html } }), launchChromium("none")]);
  t.after(() => browser.close().then(server.close));
  const page = await browser.newPage({ viewport: { width: 390, height: 700 } });
  const errors = collectErrors(page);
  await page.goto(`${server.url}post.html`);
  const lessons = await listLessons();
  assert.ok(lessons.some(({ scene }) => scene) && lessons.some(({ scene }) => !scene));
  for (const { id } of lessons) errors.push(...(await page.evaluate(findEmbeddingErrors, id)));
  assert.deepEqual(errors, []);
});
