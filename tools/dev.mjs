// `npm run dev`: serves the lab, and rebuilds dist/ whenever a source file changes. Arguments go to tools/build.mjs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./process.mjs";

const WATCHED_PATHS = ["CMakeLists.txt", "assets", "cmake", "shaders", "src", "web"];
/** An editor's save, or a checkout, changes several files in a burst. */
const DEBOUNCE_MS = 150;

/** @param {string[]} args */
const spawnNode = (args) => spawn(process.execPath, args, { cwd: projectRoot, stdio: "inherit" });

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;
let isBuilding = false;
let isStale = true;

/** Builds until no change is pending. After a failed build, the server keeps serving the previous one. */
async function rebuild() {
  if (isBuilding) return;
  isBuilding = true;
  while (isStale) {
    isStale = false;
    const start = performance.now();
    const [exitCode] = await once(spawnNode(["tools/build.mjs", "--quick", ...process.argv.slice(2)]), "exit");
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(
      exitCode === 0 ? `Built in ${seconds} s. Watching for changes.` : "Build failed. Watching for changes.",
    );
    if (exitCode === 0) server ??= spawnNode(["dist/cli.js", "serve"]);
  }
  isBuilding = false;
}

/** @type {NodeJS.Timeout | undefined} */
let debounceTimer;
for (const path of WATCHED_PATHS) {
  watch(join(projectRoot, path), { recursive: true }, () => {
    isStale = true;
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(rebuild, DEBOUNCE_MS);
  });
}
process.on("SIGTERM", () => {
  server?.kill();
  process.exit();
});
await rebuild();
