// Copies the lessons into the built site, with their scenes and shaders, and writes their index.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { projectRoot } from "./process.mjs";

const GROUP_ORDER = Object.keys(JSON.parse(readFileSync(join(projectRoot, "web/widgets/lesson-groups.json"), "utf8")));

const directory = join(projectRoot, "assets/lessons");

const readLessons = () =>
  readdirSync(directory).map((file) => ({
    ...JSON.parse(readFileSync(join(directory, file), "utf8")),
    id: basename(file, ".json"),
  }));

/** The render state commands whose controls are taller than a row. */
const TALL_CONTROL = /(?<=\.)(Blend|Stencil)$/;

/** Returns the value of `LESSON_LAYOUTS` in web/element/shell.ts. */
export function getLessonLayouts() {
  return Object.fromEntries(
    readLessons().map(({ id, algorithm, controls }) => [
      id,
      algorithm
        ? "algorithm"
        : controls.map((/** @type {unknown} */ control) => TALL_CONTROL.exec(`${control}`)?.[0] ?? ""),
    ]),
  );
}

/** @param {string} siteDirectory the directory of the built site */
export function buildLessons(siteDirectory) {
  for (const sourceDirectory of ["assets", "shaders/lessons"]) {
    cpSync(join(projectRoot, sourceDirectory), join(siteDirectory, sourceDirectory), { recursive: true });
  }
  const index = readLessons().map(({ id, group, order, title, summary, keywords, scene }) => {
    if (!GROUP_ORDER.includes(group)) throw new Error(`${id}: the group is not one of ${GROUP_ORDER.join(", ")}`);
    return { id, group, order, title, summary, keywords, scene };
  });
  index.sort((a, b) => GROUP_ORDER.indexOf(a.group) - GROUP_ORDER.indexOf(b.group) || a.order - b.order);
  writeFileSync(join(siteDirectory, "assets/lessons/index.json"), JSON.stringify(index));
}
