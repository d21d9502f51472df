// `fragscope render`: renders scenes and shaders to PNG files on the CPU.
import { basename, extname, join, relative, resolve } from "node:path";
import type { Engine } from "../../engine/client.ts";
import { deduplicateDiagnostics, hasErrors } from "../../engine/diagnostics.ts";
import type { Diagnostic, RenderRequest, SceneDescription } from "../../engine/protocol.ts";
import { VIEW_NAMES } from "../../engine/protocol.ts";
import { DiagnosticError, throwIfErrors, toDiagnostics } from "../diagnostics.ts";
import { createNodeEngine } from "../engine.ts";
import { resolveInput } from "../input.ts";
import { writePng } from "../png.ts";
import * as cli from "./command.ts";
import { OutputGuard } from "./output-guard.ts";

interface Job {
  file: string;
  output: string;
}

interface JobResult {
  file: string;
  ok: boolean;
  outputs: string[];
  diagnostics: Diagnostic[];
}

const removeExtension = (path: string) => path.slice(0, path.length - extname(path).length);

/**
 * Assigns an output path to each input. Files in an input directory keep their relative paths under `output`. Inputs
 * that differ only in their extension keep it in the output name.
 */
async function planJobs(inputs: string[], output: string): Promise<Job[]> {
  const namedInputs: { file: string; name: string }[] = [];
  let hasMultipleInputs = inputs.length > 1;
  for (const input of new Set(inputs)) {
    if (await cli.isDirectory(input)) {
      hasMultipleInputs = true;
      namedInputs.push(...(await cli.findInputFiles(input)).map((file) => ({ file, name: relative(input, file) })));
    } else {
      namedInputs.push({ file: await cli.resolveLesson(input), name: basename(input) });
    }
  }
  const isOutputDirectory = /[/\\]$/.test(output) || (await cli.isDirectory(output));
  if (!hasMultipleInputs && !isOutputDirectory) {
    if (!/^(\.png)?$/i.test(extname(output))) throw new cli.UsageError(`-o must be a .png file, got "${output}"`);
    return namedInputs.map(({ file }) => ({ file, output }));
  }
  if (!isOutputDirectory && /\.png$/i.test(output))
    throw new cli.UsageError(`with multiple inputs, -o must be a directory, got "${output}"`);
  const stemCounts = new Map<string, number>();
  for (const { name } of namedInputs)
    stemCounts.set(removeExtension(name), (stemCounts.get(removeExtension(name)) ?? 0) + 1);
  const inputByOutput = new Map<string, string>();
  return namedInputs.map(({ file, name }) => {
    const path = join(output, `${stemCounts.get(removeExtension(name)) === 1 ? removeExtension(name) : name}.png`);
    const conflictingInput = inputByOutput.get(resolve(path));
    if (conflictingInput)
      throw new cli.UsageError(
        `${conflictingInput} and ${file} would both be written to ${path}; pass their directory`,
      );
    inputByOutput.set(resolve(path), file);
    return { file, output: path };
  });
}

function parseRenderSettings(options: cli.Options) {
  const buffer = cli.parseChoice("--buffer", options.buffer ?? "color", VIEW_NAMES);
  if (options.alpha && options.opaque) throw new cli.UsageError("--alpha and --opaque are mutually exclusive");
  if (options.alpha && buffer !== "color") throw new cli.UsageError(`--alpha requires --buffer color, got "${buffer}"`);
  return {
    buffer,
    selection: cli.parseFrameSettings(options),
    alpha: options.alpha,
    opaque: options.opaque,
    frames: cli.parseNumber("--frames", options.frames, "an integer >= 1"),
    fps: cli.parseNumber("--fps", options.fps, "a number > 0") ?? 30,
    timeout: cli.parseTimeoutMilliseconds(options),
    root: options.root,
  };
}

type RenderSettings = ReturnType<typeof parseRenderSettings>;

/** Requests the raw color buffer if the PNG keeps the frame's alpha, and otherwise the image that the lab displays. */
function createRequest(
  { buffer, selection, alpha, opaque }: RenderSettings,
  description: SceneDescription,
): RenderRequest {
  const keepsAlpha = buffer === "color" && (alpha || (!opaque && description.hasTransparentBackground));
  return { ...selection, ...(keepsAlpha ? { buffers: [buffer] } : { views: [buffer] }) };
}

/** Returns the path of each PNG of a job: `output`, or those of a sequence of `frameCount` frames. */
function listOutputPaths({ output }: Job, frameCount: number | undefined): string[] {
  const formatPath = (frame: number) => `${removeExtension(output)}-${`${frame + 1}`.padStart(4, "0")}.png`;
  return frameCount ? Array.from({ length: frameCount }, (_, frame) => formatPath(frame)) : [output];
}

/** Loads the input of each job, and rejects if `guard` refuses one. Other errors are reported when it is rendered. */
async function checkInputs(engine: Engine, jobs: Job[], guard: OutputGuard, { root, timeout }: RenderSettings) {
  for (const { file } of jobs) {
    const session = engine.openSession();
    try {
      await guard.load(session, file, resolveInput(file, { root }).document, { timeout });
    } catch (error) {
      if (error instanceof cli.UsageError) throw error;
    }
    await session.close();
  }
}

/** Renders one input and writes its PNG files. Writes no file if the input has errors. */
async function renderJob(
  engine: Engine,
  job: Job,
  guard: OutputGuard,
  settings: RenderSettings,
  onFrame: (frame: number) => void,
): Promise<JobResult> {
  const { file } = job;
  const { buffer, frames, fps, timeout, root } = settings;
  const session = engine.openSession();
  const outputs: string[] = [];
  let diagnostics: Diagnostic[] = [];
  try {
    const { document, formatPaths } = resolveInput(file, { root });
    const { description, ...loaded } = await guard.load(session, file, document, { timeout });
    diagnostics = formatPaths(loaded.diagnostics);
    if (!description || hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    const request = createRequest(settings, description);
    for (const [frame, path] of listOutputPaths(job, frames).entries()) {
      onFrame(frame);
      const time = (request.time ?? description.time) + frame / fps;
      const result = await session.request("render", { ...request, time }, { timeout });
      diagnostics = deduplicateDiagnostics([...diagnostics, ...formatPaths(result.diagnostics)]);
      throwIfErrors(diagnostics);
      await writePng(path, { ...result, color: result.color ?? (result.views[buffer]?.pixels as Uint8ClampedArray) });
      outputs.push(path);
    }
  } catch (error) {
    if (error instanceof cli.UsageError) throw error;
    diagnostics = deduplicateDiagnostics([...diagnostics, ...toDiagnostics(error, file)]);
  }
  await session.close();
  return { file, ok: !hasErrors(diagnostics), outputs, diagnostics };
}

export const render: cli.Command = {
  summary: "Render scenes, shaders or lessons on the CPU, to PNG",
  usage: "INPUT... -o OUTPUT",
  argumentCountRange: [1, Infinity],
  options: [
    "output",
    "size",
    "time",
    "buffer",
    "alpha",
    "opaque",
    "frames",
    "fps",
    "threads",
    "timeout",
    "root",
    "json",
  ],
  examples: [
    "Glass.shader -o glass.png",
    "cubes.json -o depth.png --buffer depth --size 1280x720",
    "Assets/Shaders -o images/",
    "Water.shader -o frames/water.png --frames 60",
  ],
  async run(inputs, options) {
    if (!options.output) throw new cli.UsageError("-o OUTPUT is required");
    const settings = parseRenderSettings(options);
    const engine = createNodeEngine(cli.parseThreadCount(options));
    const jobs = await planJobs(inputs, options.output);
    const guard = await OutputGuard.create(jobs.flatMap((job) => listOutputPaths(job, settings.frames)));
    // The first input is checked when it is loaded for rendering, which also precedes every write.
    if (guard.hasExistingOutputs) await checkInputs(engine, jobs.slice(1), guard, settings);
    const frames = settings.frames ?? 1;
    const reportProgress = cli.createProgressReporter(jobs.length * frames, options);
    const results: JobResult[] = [];
    for (const [index, job] of jobs.entries()) {
      const jobResult = await renderJob(engine, job, guard, settings, (frame) =>
        reportProgress(index * frames + frame, job.file),
      );
      if (!options.json) cli.printDiagnostics(jobResult.diagnostics);
      results.push(jobResult);
    }
    const imageCount = results.flatMap(({ outputs }) => outputs).length;
    const failureCount = results.filter(({ ok }) => !ok).length;
    if (options.json) cli.printJson(results);
    else if (jobs.length * frames > 1)
      cli.print(`Wrote ${imageCount} images; ${failureCount} inputs failed.`, process.stderr);
    return failureCount === 0;
  },
};
