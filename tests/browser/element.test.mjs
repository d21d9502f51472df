// Tests the <frag-scope> custom element.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import axe from "axe-core";
import { encodePng } from "../../dist/node.js";
import { collectErrors, launchChromium } from "../support/browsers.mjs";
import { readFigurePixel, waitForEvent } from "../support/figures.mjs";
import { makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";
import { startServer } from "../support/server.mjs";

const [RED, GREEN, BLUE, MAGENTA] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 0, 255],
];
const FIGURE = "frag-scope";
const SPACER = '<div style="height: 4000px"></div>';

const server = await startServer({
  files: {
    "/post/quads.json": JSON.stringify(makeTwoQuadScene({ shader: "Flat.shader" })),
    "/post/Flat.shader": makeUnlitShader(),
    "/post/listed.json": JSON.stringify(makeTwoQuadScene({ shader: "listing.shader" })),
    "/post/broken.json": JSON.stringify(makeTwoQuadScene({ source: makeUnlitShader({ body: "return _Colour;" }) })),
    "/post/moving.json": JSON.stringify(
      makeTwoQuadScene({ source: makeUnlitShader({ body: "return frac(_Time.y);" }) }),
    ),
    "/post/poster.png": encodePng({ width: 1, height: 1, color: new Uint8Array([0, 0, 255, 255]) }),
  },
});
const browser = await launchChromium();
after(() => browser.close().then(server.close));

async function openPost(t, body, options = {}) {
  server.files["/post/index.html"] =
    `<!doctype html><html lang="en"><title>Post</title><link rel="icon" href="data:,"><script type="module" src="../fragscope.js"></script><body style="width: 400px">${body}`;
  server.requests.length = 0;
  const page = await browser.newPage(options);
  t.after(() => page.close());
  const errors = collectErrors(page);
  await page.goto(`${server.url}post/`);
  return { page, errors };
}

const waitForReady = (page, selector = FIGURE) => page.$eval(selector, (figure) => figure.ready);
const waitForRender = (page, action) => waitForEvent(page, FIGURE, "render", action);
const readProblemText = (page, selector = FIGURE) => page.locator(`${selector} [part=problem]`).textContent();

/** Returns the number of frames that the figure renders in 250 ms. */
async function countRenderedFrames(page) {
  await delay(100);
  return page.$eval(FIGURE, async (figure) => {
    let count = 0;
    figure.addEventListener("render", () => count++);
    await new Promise((resolve) => setTimeout(resolve, 250));
    return count;
  });
}

test("an offscreen figure shows its poster at its final size, and renders once when scrolled into view", async (t) => {
  const attributes =
    'src="quads.json" size="32x32" poster="poster.png" controls="far.ZTest near.ZWrite" scrubber explain';
  const { page, errors } = await openPost(t, `${SPACER}<frag-scope ${attributes} alt="Two quads"></frag-scope>`);
  const getHeight = () => page.$eval(FIGURE, (figure) => figure.offsetHeight);
  const reservedHeight = await getHeight();
  await delay(200);
  assert.equal(await page.locator("[part=poster]").count(), 1);
  assert.deepEqual(
    server.requests.filter((path) => /wasm|worker|json/.test(path)),
    [],
  );

  await page.locator(FIGURE).scrollIntoViewIfNeeded();
  await waitForReady(page);
  assert.deepEqual(
    [await readFigurePixel(page, FIGURE), await getHeight(), await page.locator("[part=poster]").count()],
    [RED, reservedHeight, 0],
  );
  assert.equal(await countRenderedFrames(page), 0);
  assert.deepEqual(
    server.requests.filter((path) => /engine-full|editor/.test(path)),
    [],
  );
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run("frag-scope"));
  assert.deepEqual([violations.map(({ id }) => id), errors], [[], []]);
});

test("controls, the scrubber, clicks and keys update the image, and the lab link includes the changes", async (t) => {
  const { page, errors } = await openPost(
    t,
    `<frag-scope src="quads.json" controls="far.ZTest" scrubber explain></frag-scope>${SPACER}`,
  );
  await waitForReady(page);
  const canvas = page.locator("canvas");
  const history = await waitForEvent(page, FIGURE, "explain", () => canvas.click({ position: { x: 160, y: 170 } }));
  assert.deepEqual(
    history.events.map(({ outcome }) => outcome),
    ["passed", "depth-failed"],
  );
  assert.match(await page.locator(".lead").textContent(), /near|far/);

  await waitForRender(page, () => page.getByLabel("Draw order").fill("1"));
  assert.deepEqual(
    [await readFigurePixel(page, FIGURE), await readFigurePixel(page, FIGURE, 0.1, 0.1)],
    [RED, [0, 0, 0]],
  );
  await waitForRender(page, () => page.getByLabel("Draw order").fill("2"));
  await waitForRender(page, () => page.getByRole("combobox", { name: "far ZTest" }).selectOption({ label: "Always" }));
  assert.deepEqual(await readFigurePixel(page, FIGURE), GREEN);
  await waitForRender(page, () => canvas.press("ArrowLeft"));

  const [labPage] = await Promise.all([page.context().waitForEvent("page"), page.getByText("Open in the lab").click()]);
  await labPage.waitForURL(/#/, { waitUntil: "commit" });
  const project = new URLSearchParams(new URL(labPage.url()).hash.slice(1)).get("project");
  const { scene, files } = JSON.parse(inflateSync(Buffer.from(project, "base64url")));
  await labPage.close();
  assert.deepEqual(
    [scene.objects[1].material.state, files],
    [{ ZTest: "Always" }, { "Flat.shader": makeUnlitShader() }],
  );
  assert.notEqual(scene.camera.rotation[1], 0);

  await waitForRender(page, () => page.getByRole("button", { name: "Reset", exact: true }).click());
  assert.deepEqual(await readFigurePixel(page, FIGURE), RED);
  await canvas.hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual(errors, []);
});

test("a horizontal swipe orbits the camera, and a vertical swipe only scrolls the page", async (t) => {
  const { page } = await openPost(t, `<frag-scope src="quads.json" view="cpu"></frag-scope>${SPACER}`, {
    hasTouch: true,
  });
  await waitForReady(page);
  await page.$eval(FIGURE, (figure) => figure.addEventListener("render", () => figure.setAttribute("data-moved", "")));
  const input = await page.context().newCDPSession(page);
  const sendSwipe = async (dx, dy) => {
    for (const [step, type] of ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"].entries()) {
      const touchPoints = type === "touchEnd" ? [] : [{ x: 200 + step * dx, y: 200 + step * dy }];
      await input.send("Input.dispatchTouchEvent", { type, touchPoints });
      await delay(40);
    }
  };
  await sendSwipe(0, -20);
  await page.waitForFunction(() => scrollY > 0);
  await delay(300);
  assert.equal(await page.locator("[data-moved]").count(), 0);
  await page.evaluate(() => scrollTo(0, 0));
  await waitForRender(page, () => sendSwipe(20, 0));
});

test("the code attribute extracts shader source from each syntax highlighter's markup", async (t) => {
  const lines = makeUnlitShader({ body: "return float4(0, 0, 1 < 2, 1);" }).replace("<", "&lt;").split("\n");
  const mapLines = (formatLine) => lines.map((line, index) => formatLine(line, index + 1)).join("");
  const blocks = {
    plain: `<pre><code>${lines.join("\n")}</code></pre>`,
    hexo: `<figure><table><tr><td class="gutter"><pre>${mapLines((_, n) => `<span>${n}</span><br>`)}</pre></td><td class="code"><pre>${mapLines((line) => `<span class="line">${line.replace("0,", '<span class="number">0</span>,')}</span><br>`)}</pre></td></tr></table></figure>`,
    hugo: `<pre><code>${mapLines((line, n) => `<span style="display:flex"><span style="user-select:none">${n}</span><span>${line}\n</span></span>`)}</code></pre>`,
    shiki: `<button>Copy</button><span class="lang">hlsl</span><pre><code>${mapLines((line) => `<span class="line">${line}</span>\n`)}</code></pre><div class="line-numbers-wrapper">${mapLines((_, n) => `<span>${n}</span><br>`)}</div>`,
    rows: `<pre><table>${mapLines((line, n) => `<tr><td class="hljs-ln-numbers">${n}</td><td>${line.replaceAll(" ", "&nbsp;")}</td></tr>`)}</table></pre>`,
    numbered: `<pre>${mapLines((line, n) => `${n} ${line}\n`)}</pre>`,
  };
  const makeFigureHtml = (id, code) =>
    `<frag-scope id="${id}" src="listed.json" code="${code}" loading="eager"></frag-scope>`;
  const body = Object.entries(blocks).map(
    ([name, block]) => `<div id="${name}">${block}</div>${makeFigureHtml(`of-${name}`, `#${name}`)}`,
  );
  const { page } = await openPost(t, `${body.join("")}${blocks.hexo}${makeFigureHtml("of-previous", "")}`);
  for (const name of [...Object.keys(blocks), "previous"]) {
    await waitForReady(page, `#of-${name}`);
    assert.deepEqual(
      [await readFigurePixel(page, `#of-${name}`), await readProblemText(page, `#of-${name}`)],
      [BLUE, ""],
      name,
    );
  }
});

test("an editable listing rerenders on edit, and keeps the last valid image after a compile error", async (t) => {
  const { page } = await openPost(t, '<frag-scope src="quads.json" editable></frag-scope>');
  const editor = page.getByRole("textbox");
  await waitForEvent(page, FIGURE, "problem", () => editor.fill(makeUnlitShader({ body: "return _Colour;" })));
  assert.match(await readProblemText(page), /Flat\.shader:12:.*_Colour/);
  assert.deepEqual(await readFigurePixel(page, FIGURE), RED);
  await waitForRender(page, () => editor.fill(makeUnlitShader({ body: "return _Color.bgra;" })));
  assert.deepEqual([await readFigurePixel(page, FIGURE), await readProblemText(page)], [BLUE, ""]);
});

test("errors are displayed in the figure as plain text, and do not affect other figures", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  server.files["/post/named.json"] = JSON.stringify(makeTwoQuadScene({ source: makeUnlitShader() })).replace(
    `"name":"near"`,
    `"name":"${markup}"`,
  );
  const figures = {
    broken: 'src="broken.json"',
    absent: 'src="absent.json"',
    named: 'src="named.json" controls="nobody.ZTest"',
    fine: 'src="quads.json" set="far.ZTest = Always"',
  };
  const body = Object.entries(figures).map(
    ([id, attributes]) => `<frag-scope id="${id}" ${attributes} loading="eager"></frag-scope>`,
  );
  const { page } = await openPost(t, body.join(""));
  await Promise.all(["#broken", "#named", "#fine"].map((id) => waitForReady(page, id)));
  await assert.rejects(waitForReady(page, "#absent"), /absent\.json.*no such file/);
  assert.match(await readProblemText(page, "#absent"), /absent\.json/);
  assert.match(await readProblemText(page, "#broken"), /_Colour/);
  assert.ok((await readProblemText(page, "#named")).includes(markup));
  assert.deepEqual(
    [await readFigurePixel(page, "#broken"), await readFigurePixel(page, "#fine"), await page.locator("img").count()],
    [MAGENTA, GREEN, 0],
  );

  await page.$eval("#absent", (figure) => Object.assign(figure, { src: "quads.json" }).ready);
  assert.deepEqual([await readFigurePixel(page, "#absent"), await readProblemText(page, "#absent")], [RED, ""]);
});

test("a failed engine download is reported, and the poster remains", async (t) => {
  server.files["/engine-figure.wasm"] = null;
  t.after(() => delete server.files["/engine-figure.wasm"]);
  const { page } = await openPost(t, '<frag-scope src="quads.json" poster="poster.png"></frag-scope>');
  await assert.rejects(waitForReady(page));
  assert.match(await readProblemText(page), /could not download .*engine-figure\.wasm/);
  assert.equal(await page.locator("[part=poster]").count(), 1);
});

test("an animated figure suspends rendering offscreen, and starts paused under prefers-reduced-motion", async (t) => {
  const { page } = await openPost(t, `<frag-scope src="moving.json"></frag-scope>${SPACER}`, {
    reducedMotion: "reduce",
  });
  await waitForReady(page);
  assert.equal(await countRenderedFrames(page), 0);
  await waitForRender(page, () => page.getByRole("button", { name: "Play" }).click());
  await page.waitForFunction(
    () =>
      document
        .querySelector("frag-scope")
        .shadowRoot.querySelector("canvas")
        .getContext("2d")
        .getImageData(16, 16, 1, 1).data[0] > 0,
  );
  await page.evaluate(async () => {
    scrollTo(0, 3000);
    await new Promise((resolve) => setTimeout(resolve, 400));
  });
  assert.equal(await countRenderedFrames(page), 0);
  await waitForRender(page, () => page.evaluate(() => scrollTo(0, 0)));
});

test("a large offscreen image is downscaled, and restored with its settings when scrolled back", async (t) => {
  const { page } = await openPost(t, `<frag-scope src="quads.json" view="cpu" size="1600x1600"></frag-scope>${SPACER}`);
  const getCanvasWidth = () => page.$eval("canvas", (canvas) => canvas.width);
  await page.$eval(FIGURE, (figure) => figure.set({ "far.ZTest": "Always" }));
  await page.evaluate(() => scrollTo(0, 3000));
  await page.locator("canvas[width='400']").waitFor();
  assert.deepEqual(await readFigurePixel(page, FIGURE), GREEN);
  await waitForRender(page, () => page.evaluate(() => scrollTo(0, 0)));
  assert.deepEqual([await getCanvasWidth(), await readFigurePixel(page, FIGURE)], [1600, GREEN]);
});

test("the compare view renders both back ends and reports the unexplained pixel count", async (t) => {
  const { page } = await openPost(t, '<frag-scope src="quads.json" view="compare" lang="zh"></frag-scope>');
  await page.getByText(/0 个原因不明/).waitFor();
  assert.deepEqual(
    [await readFigurePixel(page, FIGURE, 0.5, 0.5, 0), await readFigurePixel(page, FIGURE, 0.5, 0.5, 1)],
    [RED, RED],
  );
});

test("a scene with a model file switches to the full engine", async (t) => {
  const scene = makeTwoQuadScene();
  scene.objects[0].mesh = "triangle.obj";
  scene.objects[0].material.state = { Cull: "Off" };
  server.files["/post/model.json"] = JSON.stringify(scene);
  server.files["/post/triangle.obj"] = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
  const { page } = await openPost(
    t,
    '<frag-scope id="plain" src="quads.json"></frag-scope><frag-scope id="model" src="model.json"></frag-scope>',
  );
  await waitForReady(page, "#model");
  await page.$eval("#plain", (figure) => figure.set({ "far.ZTest": "Always" }));
  assert.deepEqual([await readFigurePixel(page, "#model"), await readFigurePixel(page, "#plain")], [RED, GREEN]);
});

test("embed.html renders a figure from its URL fragment, and rejects cross-origin sources", async (t) => {
  const { page } = await openPost(t, '<frag-scope src="quads.json" set="far.ZTest=Always"></frag-scope>');
  await page.locator("a[href*='project=']").waitFor();
  const { hash } = new URL(await page.locator("[part=link]").getAttribute("href"));
  await page.goto(`${server.url}embed.html${hash}`);
  await waitForReady(page);
  assert.deepEqual(await readFigurePixel(page, FIGURE), GREEN);
  const otherServer = await startServer();
  t.after(otherServer.close);
  await page.goto(`${server.url}embed.html#src=${otherServer.url}scene.json`);
  await page.getByText("must be on").waitFor();
  assert.deepEqual(otherServer.requests, []);
});
