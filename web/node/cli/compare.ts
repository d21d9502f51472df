// `fragscope compare`: compares the two back ends in an installed browser. web/compare/ is the page.
import { json as readJson } from "node:stream/consumers";
import type { Job, Report } from "../../compare/job.ts";
import type { SceneDocument } from "../../engine/client.ts";
import { FileNotFoundError } from "../../engine/errors.ts";
import type { CauseCounts, Comparison, ListingQuery } from "../../engine/protocol.ts";
import { DRIVERS, findBrowser, runWithBrowser } from "../browser.ts";
import { DiagnosticError } from "../diagnostics.ts";
import { resolveInput } from "../input.ts";
import { sendResponse, serveSite } from "../server.ts";
import * as cli from "./command.ts";

const DEFAULT_TIMEOUT_MILLISECONDS = 600_000;

async function runInBrowser({ entry, readFile, listFiles }: SceneDocument, options: cli.Options): Promise<Report> {
  const job: Job = { entry, settings: cli.parseFrameSettings(options) };
  const driver = cli.parseChoice("--driver", options.driver ?? "default", DRIVERS);
  const timeout = cli.parseTimeoutMilliseconds(options) ?? DEFAULT_TIMEOUT_MILLISECONDS;
  const executable = options.browser ?? findBrowser();
  // Only the page that we open knows the token, so no other client can read the scene's files.
  const token = crypto.randomUUID();
  const filePrefix = `/${token}/file/`;
  let resolveReport: (report: Report) => void;
  const report = new Promise<Report>((resolve) => {
    resolveReport = resolve;
  });
  const server = await serveSite(0, async (path, request, response) => {
    if (path === `/${token}/job`) return sendResponse(response, 200, JSON.stringify(job), ".json");
    if (path === `/${token}/report`) resolveReport((await readJson(request)) as Report);
    if (listFiles && path === `/${token}/listing`) {
      const paths = await listFiles((await readJson(request)) as ListingQuery);
      return sendResponse(response, 200, JSON.stringify(paths), ".json");
    }
    if (!readFile || !path.startsWith(filePrefix)) return false;
    return readFile(path.slice(filePrefix.length)).then(
      (contents) => sendResponse(response, 200, contents),
      (error) => sendResponse(response, error instanceof FileNotFoundError ? 404 : 403, error.message),
    );
  });
  const timer = setTimeout(
    () => resolveReport({ failure: `the browser timed out after ${timeout / 1000} s` }),
    timeout,
  );
  try {
    return await runWithBrowser(executable, driver, `${server.url}compare.html#${token}`, report);
  } finally {
    clearTimeout(timer);
    server.close();
  }
}

function formatCauseCounts(name: string, { pixels, differing, unexplained, causes }: CauseCounts): string[] {
  const counts = [...Object.entries(causes).filter(([, count]) => count > 0), ["unexplained", unexplained]];
  const rows = counts.map(([cause, count]) => `${`${count}`.padStart(10)}  ${cause}`);
  return [`${name}: ${differing} of ${pixels} pixels differ`, ...rows];
}

function formatComparison(comparison: Comparison & { driver: string }): string {
  const examples = comparison.examples.map(
    ({ target, buffer, x, y, cpu, gpu }) =>
      `${target} ${buffer} at (${x}, ${y}): CPU ${cpu.join(" ")}, GPU ${gpu.join(" ")}`,
  );
  return [
    `Driver: ${comparison.driver}`,
    ...formatCauseCounts("Image", comparison),
    ...comparison.targets.flatMap((target) => formatCauseCounts(target.name, target)),
    ...examples,
  ].join("\n");
}

export const compare: cli.Command = {
  summary: "Render on WebGL2 and on the CPU, and classify each differing pixel",
  usage: "INPUT",
  argumentCountRange: [1, 1],
  options: ["size", "time", "browser", "driver", "timeout", "root", "json"],
  examples: ["cubes.json", "Glass.shader --driver swiftshader --json"],
  async run([input = ""], options) {
    const { document, formatPaths } = resolveInput(await cli.resolveLesson(input), { root: options.root });
    const report = await runInBrowser(document, options);
    if ("failure" in report) throw new Error(report.failure);
    const { comparison } = report;
    const diagnostics = formatPaths(report.diagnostics);
    if (!comparison) throw new DiagnosticError(diagnostics);
    if (options.json) {
      cli.printJson({ ...comparison, diagnostics });
    } else {
      cli.printDiagnostics(diagnostics);
      cli.print(formatComparison(comparison));
    }
    return [comparison, ...comparison.targets].every(({ unexplained }) => unexplained === 0);
  },
};
