// `page` builds the viewer that the lucena binary carries, and `app` the static site in dist/.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

process.chdir(import.meta.dirname);
const credit =
  "/* Built from web/ in Lucena's source. With chessground and chessops by Lichess (GPL-3.0-or-later), " +
  "@badrap/result (MIT) and Colin M. L. Burnett's pieces (GPL-2.0-or-later). */";
const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  target: "es2022",
  banner: { js: credit, css: credit },
  logLevel: "warning",
};

async function page() {
  await build({ ...common, entryPoints: ["src/page.ts"], outdir: "../crates/lucena-coach/page" });
}

async function app() {
  rmSync("dist", { recursive: true, force: true });
  await build({ ...common, entryPoints: ["src/app/main.ts"], outdir: "dist", format: "esm" });
  copyFileSync("app/index.html", "dist/index.html");
  for (const file of ["worker.js", "lucena.wasm", "lucena-network.bin"])
    copyFileSync(`../bindings/wasm/dist/${file}`, `dist/${file}`);

  const files = readdirSync("dist").sort();
  const version = files.reduce((hash, file) => hash.update(readFileSync(`dist/${file}`)), createHash("sha256"));
  const constants = `const FILES = ${JSON.stringify(["./", ...files])}, VERSION = "${version.digest("hex")}";\n`;
  writeFileSync("dist/offline.js", constants + readFileSync("app/offline.js", "utf8"));
  copyFileSync("../LICENSE", "dist/LICENSE");
}

await { page, app }[process.argv[2]]();
