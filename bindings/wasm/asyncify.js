// Lets a search be suspended whenever the event loop needs a turn, with Binaryen's Asyncify.

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

/** The import that may suspend its caller. */
const IMPORT = "lucena.host_has_input";
/**
 * Following every indirect call would slow down all of the code. So only two are followed: from a search to its
 * monitor, and from a review's monitor to the host.
 */
const INDIRECT_CALLERS = "*ask_monitor*,*ask_host*";
/** The search runs its shallow nodes, which are nearly all, inside `Cpu::enter`, and never asks the monitor there. */
const NEVER_SUSPENDED = "*Simd128*enter*";

/** Rejects if a name above matches nothing, since the module would then work but never hear `stop`. */
export async function addSuspension(input, output) {
  const imports = WebAssembly.Module.imports(await WebAssembly.compile(await readFile(input)));
  if (!imports.some(({ module, name }) => `${module}.${name}` === IMPORT))
    throw new Error(`asyncify.js names the import ${IMPORT}, which ${input} lacks`);
  const { stderr } = await promisify(execFile)(process.execPath, [
    `${import.meta.dirname}/node_modules/binaryen/bin/wasm-opt`,
    input,
    "--asyncify",
    `--pass-arg=asyncify-imports@${IMPORT}`,
    "--pass-arg=asyncify-ignore-indirect",
    `--pass-arg=asyncify-addlist@${INDIRECT_CALLERS}`,
    "--pass-arg=asyncify-propagate-addlist",
    `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED}`,
    "-O2",
    `--output=${output}`,
  ]);
  // For a pattern that matches nothing, wasm-opt only warns.
  if (stderr.includes("Asyncify")) throw new Error(`asyncify.js names a function that ${input} lacks:\n${stderr}`);
  process.stderr.write(stderr);
}
