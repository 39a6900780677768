// Builds the package into dist/.

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { addSuspension } from "./asyncify.js";

/** A module with a custom section added at its end. */
function withSection(module, name, contents) {
  const leb128 = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >> 7)]);
  const section = Buffer.concat([Buffer.from(leb128(name.length)), Buffer.from(name), contents]);
  return Buffer.concat([module, Buffer.from([0, ...leb128(section.length)]), section]);
}

// That names a path of the developer's own processor.
delete process.env.LUCENA_CPU;
process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const run = (program, ...words) => execFileSync(program, words, { stdio: ["ignore", process.stderr, "inherit"] });

run("cargo", "build", "--release", "--locked");
const { target_directory } = JSON.parse(execSync("cargo metadata --no-deps --format-version 1"));
await addSuspension(`${target_directory}/wasm32-wasip1/release/lucena_wasm.wasm`, "dist/lucena.wasm");

const network = process.env.LUCENA_EVALFILE || "../../crates/lucena-engine/networks/default.lnn";
const packed = gzipSync(readFileSync(network));
writeFileSync("dist/lucena-network.bin", packed);
writeFileSync("dist/lucena-standalone.wasm", withSection(readFileSync("dist/lucena.wasm"), "network", packed));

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
await build({
  ...common,
  entryPoints: ["js/stockfish.cts"],
  format: "cjs",
  platform: "node",
  outExtension: { ".js": ".cjs" },
});
run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
// npm leaves out a licence that is a link.
copyFileSync("../../LICENSE", "dist/LICENSE");
copyFileSync("node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT", "dist/LICENSE-browser_wasi_shim");
