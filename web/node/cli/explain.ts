// `fragscope explain`: prints a pixel's history.
import { formatHistory } from "../history-text.ts";
import { createRenderer } from "../index.ts";
import * as cli from "./command.ts";

export const explain: cli.Command = {
  summary: "Explain a pixel's color; the origin of X and Y is the top left",
  usage: "INPUT X Y",
  argumentCountRange: [3, 3],
  options: ["size", "time", "lang", "timeout", "root", "json"],
  examples: ["cubes.json 320 180", "Glass.shader 100 80 --size 320x180 --lang zh"],
  async run([input = "", ...pixel], options) {
    const [x = 0, y = 0] = pixel.map((text) => cli.parseNumber("a coordinate", text, "an integer >= 0"));
    const settings = cli.parseFrameSettings(options);
    const timeout = cli.parseTimeoutMilliseconds(options);
    const renderer = await createRenderer({ threads: 1 });
    const scene = await renderer.load(await cli.resolveLesson(input), { root: options.root, timeout });
    const [width, height] = settings.size ?? scene.description.size;
    if (x >= width || y >= height) throw new cli.UsageError(`(${x}, ${y}) is outside the ${width}x${height} image`);
    const { diagnostics } = await scene.render({ ...settings, buffers: [], timeout });
    const history = await scene.explain(x, y, { lang: options.lang, timeout });
    if (options.json) {
      cli.printJson(history);
    } else {
      cli.printDiagnostics(diagnostics);
      cli.print(formatHistory(history));
    }
    return true;
  },
};
