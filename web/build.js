// `page` builds the viewer that the lucena binary carries, and `app` the static site in dist/.

import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

process.chdir(import.meta.dirname);
/** What the app needs of the npm package's build. */
const ENGINE_FILES = ["worker.js", "lucena.wasm", "lucena-network.bin"];
const LICHESS = "https://lichess.org";
const CHESSCOM = "https://api.chess.com";
const credit =
  "/* Built from web/ in Lucena's source. With chessground and chessops by Lichess (GPL-3.0-or-later), " +
  "snabbdom and @badrap/result (MIT), idb and Lucide's icons (ISC) and Colin M. L. Burnett's pieces (GPL-2.0-or-later). */";
const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  target: "es2022",
  banner: { js: credit, css: credit },
  logLevel: "warning",
};

async function page() {
  await build({ ...common, entryPoints: { page: "src/page/main.tsx" }, outdir: "../crates/lucena-coach/page" });
}

const digestOf = (files) =>
  files.reduce((hash, file) => hash.update(readFileSync(`dist/${file}`)), createHash("sha256")).digest("hex");

async function app() {
  rmSync("dist", { recursive: true, force: true });
  cpSync("app", "dist", { recursive: true });
  for (const file of ENGINE_FILES) copyFileSync(`../bindings/wasm/dist/${file}`, `dist/${file}`);
  const { LUCENA_LICHESS_URL = LICHESS, LUCENA_CHESSCOM_URL = CHESSCOM } = process.env;
  const index = readFileSync("app/index.html", "utf8");
  writeFileSync(
    "dist/index.html",
    index.replaceAll(LICHESS, LUCENA_LICHESS_URL).replaceAll(CHESSCOM, LUCENA_CHESSCOM_URL),
  );
  const define = { ENGINE_BUILD: JSON.stringify(digestOf(ENGINE_FILES).slice(0, 16)) };
  await build({ ...common, entryPoints: ["src/app/main.tsx"], outdir: "dist", format: "esm", define });

  const files = readdirSync("dist").sort();
  const kept = ["./", ...files.filter((file) => file !== "offline.js")];
  const constants = `const FILES = ${JSON.stringify(kept)}, VERSION = "${digestOf(files)}";\n`;
  writeFileSync("dist/offline.js", constants + readFileSync("app/offline.js", "utf8"));
  copyFileSync("../LICENSE", "dist/LICENSE");
}

await { page, app }[process.argv[2]]();
