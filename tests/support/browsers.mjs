// Launches Chromium and Firefox for tests and benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import drivers from "../../web/node/drivers.json" with { type: "json" };

/** Returns the path of the first of `names` found on PATH. Throws if none is found. */
export function findProgram(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((directory) => join(directory, name)));
  const programPath = paths.find((path) => existsSync(path));
  if (!programPath) throw new Error(`${names[0]} is not on PATH`);
  return programPath;
}

/** Launches Chromium under Playwright. `driver` is the WebGL2 driver: "swiftshader", "llvmpipe" or "none". */
export function launchChromium(driver = "swiftshader", extraArgs = []) {
  const { args, env } = driver === "none" ? { args: ["--disable-3d-apis"] } : drivers[driver];
  return chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: [...args, ...extraArgs],
    env: { ...process.env, ...env },
  });
}

/** Starts an X server that is killed when test `t` ends, and resolves with its display name. */
export async function startDisplay(t) {
  const server = spawn(findProgram("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  return `:${String(await once(server.stdout, "data")).trim()}`;
}

/** Launches Firefox under Puppeteer (Playwright cannot drive a stock build). WebGL2 requires an X `display`. */
export async function launchFirefox({ display } = {}) {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    headless: !display,
    env: { ...process.env, DISPLAY: display },
    extraPrefsFirefox: display ? { "webgl.force-enabled": true } : { "webgl.disabled": true },
  });
}

/** Returns an array that accumulates the page's uncaught exceptions and console errors. */
export function collectErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}
