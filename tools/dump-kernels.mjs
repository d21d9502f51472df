// Prints the WebAssembly text of the kernels that the CPU back end generates for one frame. Needs a built dist/.
//
//   node tools/dump-kernels.mjs INPUT [--only TEXT] [--list] [--reference] [--root DIRECTORY]
//
// INPUT is a scene file or a shader. docs/rasterizer.md describes the options and the kernels' names.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail } from "./process.mjs";
import { ensureBinaryen } from "./toolchain.mjs";

const USAGE = "usage: node tools/dump-kernels.mjs INPUT [--only TEXT] [--list] [--reference] [--root DIRECTORY]";

function parseCommandLine() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        only: { type: "string", default: "" },
        list: { type: "boolean", default: false },
        reference: { type: "boolean", default: false },
        root: { type: "string" },
      },
    });
    if (positionals.length !== 1) throw new Error(`expected 1 input, got ${positionals.length}`);
    return { ...values, input: positionals[0] };
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

/**
 * Renders `input` once and returns the kernels of that frame. Exits if the input has errors.
 * @param {ReturnType<typeof parseCommandLine>} options
 */
async function generateKernels({ input, root, reference }) {
  // A computed specifier keeps the type checker out of the tests.
  const { openNodeSession } = await import(new URL("../tests/support/node-session.mjs", import.meta.url).href);
  const session = openNodeSession();
  try {
    await session.load(input, { root });
    /** @type {import("../web/engine/protocol.ts").RequestResult<"listKernels">} */
    const { kernels, diagnostics } = await session.request("listKernels", { disableFastPaths: reference });
    const error = diagnostics.find(({ severity }) => severity === "error");
    return error ? fail(`${error.file}:${error.line}: ${error.message}`) : kernels;
  } catch (error) {
    return fail(/** @type {Error} */ (error).message);
  } finally {
    session.dispose();
  }
}

/**
 * Returns the text format of `module`, from Binaryen's wasm-dis.
 * @param {Uint8Array} module
 */
function disassemble(module) {
  const directory = mkdtempSync(join(tmpdir(), "fragscope-kernel-"));
  try {
    const path = join(directory, "kernel.wasm");
    writeFileSync(path, module);
    const program = join(ensureBinaryen(), "bin", "wasm-dis");
    return execFileSync(program, ["--all-features", path], { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  } finally {
    rmSync(directory, { recursive: true });
  }
}

const options = parseCommandLine();
const kernels = (await generateKernels(options)).filter(({ name }) => name.includes(options.only));
if (kernels.length === 0) fail(options.only ? `no kernel name contains "${options.only}"` : "the frame has no draws");
for (const { name, module } of kernels) console.log(options.list ? name : `;; ${name}\n${disassemble(module)}`);
