// Subprocess helpers for the project's scripts.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("..", import.meta.url));

/**
 * Prints `message` and exits with status 1.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`fragscope: ${message}`);
  process.exit(1);
}

/**
 * Runs a program synchronously, and exits if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: projectRoot, stdio: "inherit", ...options });
  if (status !== 0) fail(`${program} failed: ${error?.message ?? `exit status ${status}`}`);
}

/** @param {string} program */
export function isOnPath(program) {
  return (process.env.PATH ?? "").split(delimiter).some((directory) => existsSync(join(directory, program)));
}
