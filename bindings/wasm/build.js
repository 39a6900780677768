// Builds the package into dist/.

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";

import { build } from "esbuild";

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const run = (program, ...words) => execFileSync(program, words, { stdio: ["ignore", process.stderr, "inherit"] });

run("cargo", "build", "--release", "--locked");
const { target_directory } = JSON.parse(execSync("cargo metadata --no-deps --format-version 1"));
// A search is suspended whenever the event loop needs a turn. Following every indirect call would
// slow down all of the code, so only those to a search's monitor and from a review's to its host are
// followed. The search keeps its shallow nodes, which are nearly all, inside `Cpu::enter`, and never
// asks the monitor there.
run(
  process.execPath,
  "node_modules/binaryen/bin/wasm-opt",
  `${target_directory}/wasm32-wasip1/release/lucena_wasm.wasm`,
  "--asyncify",
  "--pass-arg=asyncify-imports@lucena.host_has_input",
  "--pass-arg=asyncify-ignore-indirect",
  "--pass-arg=asyncify-addlist@*ask_monitor*,*ask_host*",
  "--pass-arg=asyncify-propagate-addlist",
  "--pass-arg=asyncify-removelist@*Simd128*enter*",
  "-O2",
  "--output=dist/lucena.wasm",
);

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  outdir: "dist",
  target: "es2022",
  logLevel: "warning",
};
await build({ ...common, entryPoints: ["js/lucena.ts"], minify: true });
await build({ ...common, entryPoints: ["js/index.ts", "js/worker.ts"], format: "esm" });
await build({
  ...common,
  entryPoints: ["js/node.ts", "js/node-worker.ts", "js/cli.ts"],
  format: "esm",
  platform: "node",
});
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
// npm leaves out a licence that is a link.
copyFileSync("../../LICENSE", "dist/LICENSE");
copyFileSync("node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT", "dist/LICENSE-browser_wasi_shim");
