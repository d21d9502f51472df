// `fragscope lessons`: lists the lessons in the package.
import { listLessons } from "../lessons.ts";
import * as cli from "./command.ts";

export const lessons: cli.Command = {
  summary: "List the lessons; other commands take a lesson's id as their input",
  usage: "",
  argumentCountRange: [0, 0],
  options: ["json"],
  examples: ["--json"],
  async run(_args, { json }) {
    const entries = await listLessons();
    const width = Math.max(...entries.map(({ id }) => id.length));
    if (json) cli.printJson(entries);
    else cli.print(entries.map(({ id, title }) => `${id.padEnd(width)}  ${title}`).join("\n"));
    return true;
  },
};
