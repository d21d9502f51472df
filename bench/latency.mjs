// Measures latency, download size and memory use: `node bench/latency.mjs`, after a build.
// Times are medians, measured through the public interfaces. Memory is read from Linux's /proc.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createRenderer } from "../dist/node.js";
import { launchChromium } from "../tests/support/browsers.mjs";
import { serveTutorial } from "../tests/support/figures.mjs";
import { runCli } from "../tests/support/fixtures.mjs";
import { startServer } from "../tests/support/server.mjs";
import { BUDGET_BYTES, measureDownload } from "../tools/size.mjs";
import { measureLab } from "./lab-latency.mjs";
import { measureMedian, measureMilliseconds } from "./timing.mjs";

const LESSON = "three-cubes";

const makeRow = (name, value, unit, budget) => ({ name, value, unit, budget });

/** `tint` makes each source unique, which defeats the shader caches. */
const SHADERS = {
  "a lit vertex/fragment shader": {
    budget: 50,
    source: (tint) => `Shader "Bench/Lit" { Properties { _MainTex ("Texture", 2D) = "white" {} }
      SubShader { Pass { Tags { "LightMode" = "ForwardBase" } CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Lighting.cginc"
        sampler2D _MainTex; float4 _MainTex_ST;
        struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; float3 view : TEXCOORD2; };
        v2f vert(appdata_base v) {
          v2f o;
          o.pos = UnityObjectToClipPos(v.vertex);
          o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
          o.normal = UnityObjectToWorldNormal(v.normal);
          o.view = WorldSpaceViewDir(v.vertex);
          return o;
        }
        fixed4 frag(v2f i) : SV_Target {
          float3 normal = normalize(i.normal), light = _WorldSpaceLightPos0.xyz;
          float gloss = pow(saturate(dot(normal, normalize(light + normalize(i.view)))), 32);
          float3 lit = UNITY_LIGHTMODEL_AMBIENT.rgb + _LightColor0.rgb * saturate(dot(normal, light));
          return fixed4(tex2D(_MainTex, i.uv).rgb * lit * ${tint} + gloss, 1);
        }
      ENDCG } } }`,
    shadows: false,
  },
  "a Standard surface shader with shadows": {
    budget: 250,
    source: (tint) => `Shader "Bench/Standard" { Properties { _MainTex ("Texture", 2D) = "white" {} }
      SubShader { CGPROGRAM
        #pragma surface surf Standard fullforwardshadows addshadow
        sampler2D _MainTex;
        struct Input { float2 uv_MainTex; };
        void surf(Input i, inout SurfaceOutputStandard o) {
          o.Albedo = tex2D(_MainTex, i.uv_MainTex).rgb * ${tint};
          o.Smoothness = 0.6;
        }
      ENDCG } }`,
    shadows: true,
  },
};

async function measureFirstFrames() {
  const rows = [];
  for (const [name, { budget, source, shadows }] of Object.entries(SHADERS)) {
    const renderer = await createRenderer({ threads: 1 });
    // Excludes engine startup from the measurement.
    await renderer.load({ objects: [] });
    const measureFirstFrame = (run) =>
      measureMilliseconds(async () => {
        const scene = await renderer.load({
          camera: { position: [0, 1.5, -3], rotation: [22, 0, 0] },
          lights: [{ type: "directional", rotation: [50, -30, 0], shadows }],
          materials: { test: { source: source(0.9 + run / 1000), properties: { _MainTex: "sample:checker" } } },
          objects: [
            { mesh: "plane", material: "test" },
            { mesh: "sphere", material: "test", position: [0, 0.75, 0], scale: [1.5, 1.5, 1.5] },
          ],
        });
        await scene.render({ size: [640, 360] });
      });
    const coldMilliseconds = await measureFirstFrame(-1);
    rows.push(makeRow(`Source to first frame: ${name}`, await measureMedian(9, measureFirstFrame), "ms", budget));
    rows.push(makeRow("  as the first shader of a process", coldMilliseconds, "ms"));
    await renderer.dispose();
  }
  return rows;
}

async function measureCommandLine() {
  const directory = mkdtempSync(join(tmpdir(), "fragscope-bench-"));
  const renderLesson = async () => {
    const { status, stderr } = await runCli(["render", LESSON, "-o", join(directory, "lesson.png")]);
    if (status !== 0) throw new Error(stderr);
  };
  const milliseconds = await measureMedian(7, () => measureMilliseconds(renderLesson)).finally(() =>
    rmSync(directory, { recursive: true }),
  );
  return [makeRow("fragscope render of a lesson, from process start", milliseconds, "ms", 400)];
}

/** Returns the time in milliseconds from scrolling to a figure to its first frame. Each run has an empty HTTP cache. */
async function measureFirstFigure(browser) {
  const html = `<script type="module" src="fragscope.js"></script>
    <div style="height: 5000px"></div><frag-scope lesson="${LESSON}"></frag-scope>`;
  const server = await startServer({ files: { "/post.html": html } });
  return measureMedian(5, async () => {
    const page = await browser.newPage();
    await page.goto(`${server.url}post.html`);
    await delay(300);
    const milliseconds = await page.$eval("frag-scope", async (figure) => {
      const start = performance.now();
      figure.scrollIntoView();
      await figure.ready;
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    });
    await page.close();
    return milliseconds;
  }).finally(server.close);
}

/** Returns the proportional set size of all browser processes, including the GPU process, without file mappings. */
async function measureBrowserMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizes = processInfo.flatMap(({ id }) => [
    ...readFileSync(`/proc/${id}/smaps_rollup`, "utf8").matchAll(/^Pss_(?:Anon|Shmem):\s+(\d+) kB/gm),
  ]);
  return (sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0) * 1024) / 1e6;
}

/** Returns the tutorial page's memory in megabytes, minus that of the same page without Fragscope's script. */
async function measureThirtyFigures(browser) {
  const tutorial = await serveTutorial();
  const page = await browser.newPage();
  tutorial.scripts.files["/fragscope.js"] = "";
  await page.goto(tutorial.site.url);
  await delay(1000);
  const baselineMegabytes = await measureBrowserMegabytes(browser);
  delete tutorial.scripts.files["/fragscope.js"];
  await page.reload();
  await page.$$eval("frag-scope", async (figures) => {
    for (const figure of figures) {
      figure.scrollIntoView();
      await figure.ready;
    }
  });
  await delay(2000);
  const addedMegabytes = (await measureBrowserMegabytes(browser)) - baselineMegabytes;
  await page.close();
  tutorial.close();
  return addedMegabytes;
}

async function runWithBrowser(driver, measure) {
  const browser = await launchChromium(driver);
  return measure(browser).finally(() => browser.close());
}

/** Returns rows of `{ name, value, unit, budget }`. `budget` is undefined for a metric that has none. */
export async function measureLatency() {
  const download = measureDownload();
  const rows = [
    makeRow("Initial script, Brotli-compressed", download.upFront / 1000, "KB", BUDGET_BYTES.upFront / 1000),
    makeRow(
      "Total download for the first figure, Brotli-compressed",
      download.firstFigure / 1000,
      "KB",
      BUDGET_BYTES.firstFigure / 1000,
    ),
    ...(await measureCommandLine()),
    ...(await measureFirstFrames()),
    ...(await runWithBrowser("none", measureLab)),
  ];
  for (const [driver, label] of Object.entries({ none: "no WebGL2", swiftshader: "SwiftShader" })) {
    rows.push(
      makeRow(
        `First figure after scrolling to it, ${label}`,
        await runWithBrowser(driver, measureFirstFigure),
        "ms",
        500,
      ),
    );
    rows.push(makeRow(`Thirty figures, ${label}`, await runWithBrowser(driver, measureThirtyFigures), "MB", 200));
  }
  return rows;
}

/** Prints the rows of `measureLatency` as an aligned table. */
export function printLatency(rows) {
  const width = Math.max(...rows.map(({ name }) => name.length));
  for (const { name, value, unit, budget } of rows) {
    const budgetStatus = budget === undefined ? "" : `${value <= budget ? "within" : "OVER"} ${budget}`;
    console.log(`${name.padEnd(width)} ${value.toFixed(1).padStart(8)} ${unit.padEnd(6)} ${budgetStatus}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) printLatency(await measureLatency());
