// `fragscope check`: compiles without drawing.
import { hasErrors } from "../../engine/diagnostics.ts";
import { toDiagnostics } from "../diagnostics.ts";
import { createRenderer } from "../index.ts";
import * as cli from "./command.ts";

export const check: cli.Command = {
  summary: "Compile every pass, and each keyword once",
  usage: "FILE...",
  argumentCountRange: [1, Infinity],
  options: ["timeout", "root", "json"],
  examples: ["Glass.shader cubes.json", "Assets/Shaders --json"],
  async run(inputs, options) {
    const loadOptions = { root: options.root, timeout: cli.parseTimeoutMilliseconds(options) };
    const renderer = await createRenderer({ threads: 1 });
    const files: string[] = [];
    for (const input of inputs)
      files.push(...((await cli.isDirectory(input)) ? await cli.findInputFiles(input) : [input]));
    const reportProgress = cli.createProgressReporter(files.length, options);
    const results = [];
    for (const [index, file] of files.entries()) {
      reportProgress(index, file);
      const input = await cli.resolveLesson(file);
      const diagnostics = await renderer.check(input, loadOptions).catch((error) => toDiagnostics(error, file));
      if (!options.json) cli.printDiagnostics(diagnostics, process.stdout);
      results.push({ file, ok: !hasErrors(diagnostics), diagnostics });
    }
    const failureCount = results.filter(({ ok }) => !ok).length;
    if (options.json) cli.printJson(results);
    else if (files.length > 1) cli.print(`Checked ${files.length} files; ${failureCount} failed.`, process.stderr);
    return failureCount === 0;
  },
};
