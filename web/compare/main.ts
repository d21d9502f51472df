// The page that `fragscope compare` opens: it compares the back ends on one scene and posts a Report.
import { getPageEngine } from "../engine/browser.ts";
import { deduplicateDiagnostics, hasErrors } from "../engine/diagnostics.ts";
import { FileNotFoundError } from "../engine/errors.ts";
import type { ListingQuery } from "../engine/protocol.ts";
import type { Job, Report } from "./job.ts";

const token = location.hash.slice(1);

async function readFile(path: string): Promise<Uint8Array> {
  const response = await fetch(`${token}/file/${encodeURIComponent(path)}`);
  if (response.status === 404) throw new FileNotFoundError();
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

async function listFiles(query: ListingQuery): Promise<string[]> {
  const response = await fetch(`${token}/listing`, { method: "POST", body: JSON.stringify(query) });
  return response.ok ? response.json() : [];
}

async function runComparison(): Promise<Report> {
  const { entry, settings }: Job = await (await fetch(`${token}/job`)).json();
  const engine = getPageEngine("full");
  const session = engine.openSession();
  const loaded = await session.load({ entry, readFile, listFiles });
  if (hasErrors(loaded.diagnostics)) return { diagnostics: loaded.diagnostics };
  const { driver } = engine.status;
  if (driver === null) return { failure: "WebGL2 is not available in the browser; try --driver swiftshader" };
  const rendered = await session.request("render", { ...settings, backend: "gpu" });
  const diagnostics = deduplicateDiagnostics([...loaded.diagnostics, ...rendered.diagnostics]);
  if (hasErrors(diagnostics)) return { diagnostics };
  return { diagnostics, comparison: { driver, ...(await session.request("compare", {})) } };
}

const report = await runComparison().catch((error: Error): Report => ({ failure: error.message }));
await fetch(`${token}/report`, { method: "POST", body: JSON.stringify(report) });
