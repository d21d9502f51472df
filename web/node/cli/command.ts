// Code shared by the commands: option definitions, argument parsing and terminal output.
import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { formatDiagnostic } from "../../engine/diagnostics.ts";
import type { Diagnostic, FrameSelection } from "../../engine/protocol.ts";
import { looksLikeScene } from "../../widgets/scene.ts";
import { listFiles } from "../file-system.ts";
import { listLessons } from "../lessons.ts";

/** An invalid command line; the exit status is 2. */
export class UsageError extends Error {}

/** Every option of every command. One with a `value` takes an argument. */
export const OPTIONS = {
  output: { short: "o", value: "PATH", help: "the output PNG, or the output directory for multiple inputs" },
  size: { value: "WxH", help: "the image size in pixels (default: the scene's)" },
  time: { value: "T", help: "the time in seconds (default: the scene's)" },
  buffer: { value: "NAME", help: "color (the default), alpha, depth, stencil or overdraw" },
  alpha: { help: "write the frame's alpha, even if the camera's background is opaque" },
  opaque: { help: "write alpha as 255, even if the camera's background is transparent" },
  frames: { value: "N", help: "write N frames starting at --time, as NAME-0001.png and so on" },
  fps: { value: "N", help: "the frame rate of a sequence (default: 30)" },
  threads: { value: "N", help: "the number of rendering threads (default: the number of cores)" },
  timeout: { value: "SECONDS", help: "the timeout for each input or frame" },
  root: { value: "DIRECTORY", help: "an additional directory that scenes and shaders may read from" },
  lang: { value: "TAG", help: "en (the default) or zh" },
  browser: { value: "PROGRAM", help: "Chrome, Chromium or Edge (default: $FRAGSCOPE_BROWSER, or the first found)" },
  driver: { value: "NAME", help: "swiftshader or llvmpipe (default: the browser's)" },
  port: { value: "N", help: "the port on 127.0.0.1 (default: 5800, or a free one)" },
  json: { help: "print only one JSON value" },
} as const satisfies Record<string, { short?: string; value?: string; help: string }>;

export type OptionName = keyof typeof OPTIONS;
export type Options = { [Name in OptionName]?: (typeof OPTIONS)[Name] extends { value: string } ? string : boolean };

export interface Command {
  summary: string;
  /** The positional arguments, as the help text shows them. */
  usage: string;
  /** The minimum and maximum number of positional arguments. */
  argumentCountRange: [number, number];
  options: OptionName[];
  examples: string[];
  /** Runs the command, and resolves with whether it succeeded. */
  run(args: string[], options: Options): Promise<boolean>;
}

const NUMBER_CONSTRAINTS = {
  "a number": () => true,
  "a number > 0": (value: number) => value > 0,
  "an integer >= 0": (value: number) => Number.isInteger(value) && value >= 0,
  "an integer >= 1": (value: number) => Number.isInteger(value) && value >= 1,
};

/** Parses the value of option `name`; undefined if `text` is. Throws a UsageError if it violates `constraint`. */
export function parseNumber(name: string, text: string | undefined, constraint: keyof typeof NUMBER_CONSTRAINTS) {
  if (text === undefined) return undefined;
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isFinite(value) && NUMBER_CONSTRAINTS[constraint](value)) return value;
  throw new UsageError(`${name} must be ${constraint}, got "${text}"`);
}

/** Returns `text`, the value of option `name`. Throws a UsageError unless it is one of `choices`. */
export function parseChoice<Choice extends string>(name: string, text: string, choices: readonly Choice[]): Choice {
  if (choices.includes(text as Choice)) return text as Choice;
  throw new UsageError(`${name} must be one of ${choices.join(", ")}, got "${text}"`);
}

/** Parses --size and --time. Throws a UsageError if either is invalid. */
export function parseFrameSettings({ size, time }: Options): FrameSelection {
  const [, width, height] = /^([1-9]\d*)[x×]([1-9]\d*)$/i.exec(size ?? "") ?? [];
  if (size !== undefined && !width) throw new UsageError(`--size must be WxH, such as 640x360, got "${size}"`);
  return { size: width ? [Number(width), Number(height)] : undefined, time: parseNumber("--time", time, "a number") };
}

/** Parses --threads; undefined if it is omitted. */
export const parseThreadCount = ({ threads }: Options) => parseNumber("--threads", threads, "an integer >= 1");

/** Parses --timeout, which is in seconds, to milliseconds; undefined if it is omitted. */
export function parseTimeoutMilliseconds({ timeout }: Options): number | undefined {
  const seconds = parseNumber("--timeout", timeout, "a number > 0");
  return seconds && seconds * 1000;
}

/** Returns the scene path of the lesson with id `input`. Returns `input` if it is an existing file or not an id. */
export async function resolveLesson(input: string): Promise<string> {
  if (!/^[a-z0-9-]+$/.test(input) || existsSync(input)) return input;
  const lesson = (await listLessons()).find(({ id }) => id === input);
  if (lesson && !lesson.scene)
    throw new Error(`${input} is an algorithm and has no scene; open it with \`fragscope serve\``);
  return lesson?.scene ?? input;
}

/** Returns the shaders and scene files in `directory`, recursively. Skips other JSON, such as a package.json. */
export async function findInputFiles(directory: string): Promise<string[]> {
  const inputs = [];
  for (const file of await listFiles(directory, [".shader", ".json"])) {
    if (/\.shader$/i.test(file) || looksLikeScene(await readFile(file, "latin1"))) inputs.push(file);
  }
  if (inputs.length === 0) throw new Error(`${directory} contains no .shader or scene file`);
  return inputs;
}

/** Resolves with whether `path` is an existing directory. */
export const isDirectory = async (path: string) => (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

/** Prevents terminal escape injection through names and messages that come from input files. */
const replaceControlCharacters = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

const CLEAR_LINE = "\r\x1b[K";

/** Prints `text` and a newline, after clearing the progress line. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  stream.write(`${replaceControlCharacters(text)}\n`);
}

/** Prints `value` to stdout as indented JSON. */
export const printJson = (value: unknown) => void process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);

/** Prints each diagnostic in compiler format. */
export function printDiagnostics(diagnostics: Diagnostic[], stream: NodeJS.WriteStream = process.stderr): void {
  for (const diagnostic of diagnostics) print(formatDiagnostic(diagnostic), stream);
}

/** Returns a progress callback. It overwrites one line on a TTY, and otherwise logs a line every few seconds. */
export function createProgressReporter(
  totalCount: number,
  { json }: Options,
): (completedCount: number, name: string) => void {
  const LOG_INTERVAL_MILLISECONDS = 3000;
  let lastLogged = performance.now();
  return (completedCount, name) => {
    const line = replaceControlCharacters(`[${completedCount + 1}/${totalCount}] ${name}`);
    if (json || totalCount === 1) return;
    if (process.stderr.isTTY) {
      process.stderr.write(CLEAR_LINE + line.slice(0, process.stderr.columns - 1));
    } else if (performance.now() - lastLogged > LOG_INTERVAL_MILLISECONDS) {
      lastLogged = performance.now();
      print(line, process.stderr);
    }
  };
}
