// Finds an installed Chrome, Chromium or Edge, and opens a page in it in headless mode.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import drivers from "./drivers.json" with { type: "json" };

export type Driver = keyof typeof drivers;
export const DRIVERS = Object.keys(drivers) as Driver[];

const EXECUTABLE_NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
];
const INSTALLED_PATHS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
  "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
];

/** Returns $FRAGSCOPE_BROWSER, or else the path of the first installed browser. Throws if there is none. */
export function findBrowser(): string {
  const directories = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const pathCandidates = EXECUTABLE_NAMES.flatMap((executable) =>
    directories.map((directory) => join(directory, executable)),
  );
  const found =
    process.env.FRAGSCOPE_BROWSER || [...pathCandidates, ...INSTALLED_PATHS].find((path) => existsSync(path));
  if (!found) throw new Error("no browser was found: install Chromium, Chrome or Edge, or pass --browser");
  return found;
}

/** Keeps `url` open until `completion` settles, then terminates the browser and deletes its profile. */
export async function runWithBrowser<Result>(
  executable: string,
  driver: Driver,
  url: string,
  completion: Promise<Result>,
) {
  const profileDirectory = await mkdtemp(join(tmpdir(), "fragscope-"));
  const args = [
    ...["--headless", "--no-first-run", "--no-proxy-server", "--disable-background-networking"],
    ...["--disable-component-update", "--disable-extensions", "--disable-dev-shm-usage", "--use-mock-keychain"],
    // The pipe keeps a headless browser running, and closing it terminates the browser even if this process crashes.
    "--remote-debugging-pipe",
    `--user-data-dir=${profileDirectory}`,
    // Chromium does not start as root with its sandbox enabled.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...drivers[driver].args,
    url,
  ];
  const env = { ...process.env, ...drivers[driver].env };
  const browser = spawn(executable, args, { env, stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
  let stderrTail = "";
  browser.stderr?.on("data", (text) => {
    stderrTail = (stderrTail + text).slice(-1000);
  });
  const exitError = once(browser, "exit").then(
    () => new Error(`${executable} exited unexpectedly. ${stderrTail}`.trim()),
    (error) => new Error(`could not start the browser ${executable} (${error.code})`),
  );
  try {
    return await Promise.race([completion, exitError.then((error) => Promise.reject(error))]);
  } finally {
    browser.kill();
    await exitError;
    for (const pipe of browser.stdio) pipe?.destroy();
    await rm(profileDirectory, { recursive: true, force: true, maxRetries: 5 });
  }
}
