// `npm run bench`: runs every benchmark sequentially. Run it on an otherwise idle machine.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";

// taskset pins a benchmark, its browser and the browser's driver to the first core in this process's affinity mask.
const [, firstCore] = readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\d+)/);
const singleCoreCommand = ["taskset", "-c", firstCore, process.execPath];
const allCoresCommand = [process.execPath];
const resolutionSweep = ["bench/frames.mjs", "--size", "640x360", "--size", "1920x1080"];

console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const [program, ...args] of [
  [...singleCoreCommand, "bench/frames.mjs", "--handwritten"],
  [...singleCoreCommand, ...resolutionSweep],
  [...allCoresCommand, ...resolutionSweep],
  [...allCoresCommand, "bench/threads.mjs"],
  [...singleCoreCommand, "bench/scaling.mjs"],
  [...singleCoreCommand, "bench/lessons.mjs"],
  [...allCoresCommand, "bench/latency.mjs"],
  [...singleCoreCommand, "bench/isosurface.mjs"],
]) {
  if (spawnSync(program, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
