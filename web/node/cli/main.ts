#!/usr/bin/env node
// The `fragscope` command. It exits with 0 on success, 1 when the input has errors or a comparison fails, and 2 on
// a usage error.
import { parseArgs } from "node:util";
import { version } from "../../../package.json";
import { DiagnosticError } from "../diagnostics.ts";
import { type Command, OPTIONS, type Options, print, printDiagnostics, printJson, UsageError } from "./command.ts";

/** Imported on demand to keep startup fast. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["render", async () => (await import("./render.ts")).render],
  ["check", async () => (await import("./check.ts")).check],
  ["explain", async () => (await import("./explain.ts")).explain],
  ["compare", async () => (await import("./compare.ts")).compare],
  ["serve", async () => (await import("./serve.ts")).serve],
  ["lessons", async () => (await import("./lessons.ts")).lessons],
]);

function formatTable(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

const formatExample = (name: string, args = "") => `  fragscope ${name} ${args}`.trimEnd();

async function formatOverview(): Promise<string> {
  const commands = await Promise.all([...COMMANDS].map(async ([name, load]) => ({ name, ...(await load()) })));
  return [
    "Fragscope runs Unity shaders with no Unity and no GPU, and explains their pixels.",
    "Usage: fragscope COMMAND [OPTION...]",
    formatTable(commands.map(({ name, usage, summary }) => [`${name} ${usage}`, summary])),
    `Examples:\n${commands.map(({ name, examples }) => formatExample(name, examples[0])).join("\n")}`,
    "`fragscope COMMAND --help` lists its options.\nExit status: 0 success, 1 errors or a failed comparison, 2 usage error.",
  ].join("\n\n");
}

function formatCommandHelp(name: string, { summary, usage, options, examples }: Command): string {
  const rows = options.map((option): [string, string] => {
    const { short, value = "", help }: { short?: string; value?: string; help: string } = OPTIONS[option];
    return [`${short ? `-${short}, ` : ""}--${option} ${value}`, help];
  });
  return [
    `${summary}.`,
    `Usage: fragscope ${`${name} ${usage}`.trim()} [OPTION...]`,
    formatTable(rows),
    `Examples:\n${examples.map((args) => formatExample(name, args)).join("\n")}`,
  ].join("\n\n");
}

function parseCommandArguments(command: Command, args: string[]): { positionals: string[]; values: Options } {
  const options = command.options.map((name) => [
    name,
    { ...OPTIONS[name], type: "value" in OPTIONS[name] ? "string" : "boolean" },
  ]);
  try {
    return parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify a positional.*/s, ""));
  }
}

async function runCommand([name = "", ...args]: string[]): Promise<boolean> {
  const command = await COMMANDS.get(name)?.();
  const isHelpFlag = (argument: string) => argument === "--help" || argument === "-h";
  if (name === "--version" || name === "-v") print(version);
  else if (name === "help" && COMMANDS.has(args[0] ?? "")) return runCommand([...args, "--help"]);
  else if (name === "help" || isHelpFlag(name)) print(await formatOverview());
  else if (name === "") throw new UsageError(`a command is required\n\n${await formatOverview()}`);
  else if (!command)
    throw new UsageError(`unknown command "${name}"; expected one of ${[...COMMANDS.keys()].join(", ")}`);
  else if (args.some(isHelpFlag)) print(formatCommandHelp(name, command));
  else {
    const { positionals, values } = parseCommandArguments(command, args);
    const [minCount, maxCount] = command.argumentCountRange;
    if (positionals.length < minCount || positionals.length > maxCount) {
      throw new UsageError(`usage: fragscope ${name} ${command.usage}`);
    }
    return command.run(positionals, values);
  }
  return true;
}

function reportError(error: Error, json: boolean): void {
  const diagnostics = error instanceof DiagnosticError ? error.diagnostics : [];
  if (json) printJson({ ok: false, error: error.message, diagnostics });
  if (!json) printDiagnostics(diagnostics);
  if (diagnostics.length === 0) print(`fragscope: ${error.message}`, process.stderr);
}

// A pipe reader such as `head` may exit early. The command still completes and sets its exit status.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const args = process.argv.slice(2);
try {
  process.exitCode = (await runCommand(args)) ? 0 : 1;
} catch (error) {
  reportError(error as Error, args.includes("--json"));
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
