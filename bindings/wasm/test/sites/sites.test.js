// The packed package in Chromium, in the ways that sites use it. It needs `npm run build` in bindings/wasm first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import { chromium } from "playwright-core";
import * as vite7 from "vite7";
import * as vite8 from "vite8";
import webpack from "webpack";
import WebpackDevServer from "webpack-dev-server";

const HOST = "127.0.0.1";
const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>';
const MAIN = `import { Lucena } from "lucena";
  new Lucena().review("1. f3 e5 2. g4 Qh4#", { depth: 3 }).next().then(
    ({ value }) => (document.body.innerHTML = "<output>" + value.moves[2].judgement + "</output>"),
    (error) => (document.body.innerHTML = "<output>" + error + "</output>"),
  );`;

const site = realpathSync(mkdtempSync(join(tmpdir(), "lucena-")));
const npm = (...words) => execFileSync("npm", words, { cwd: site, encoding: "utf8" }).trim();
writeFileSync(join(site, "package.json"), "{}");
writeFileSync(join(site, "index.html"), PAGE);
writeFileSync(join(site, "main.js"), MAIN);
npm("install", "--offline", "--no-audit", npm("pack", "--silent", "--ignore-scripts", `${import.meta.dirname}/../..`));

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(site, { recursive: true });
});

/** What the page at a server's root puts in its `output` element. */
async function outputOf(httpServer) {
  const page = await browser.newPage();
  try {
    await page.goto(`http://${HOST}:${httpServer.address().port}/`);
    return await page.textContent("output", { timeout: 120_000 });
  } finally {
    await page.close();
  }
}

/** Serves a folder as plain files. */
async function outputOfFolder(t, folder) {
  const settings = { root: site, appType: "mpa", build: { outDir: folder }, preview: { host: HOST, port: 0 } };
  const server = await vite7.preview(settings);
  t.after(() => server.close());
  return outputOf(server.httpServer);
}

test("a page for the stockfish package plays with our files copied over that package's", async (t) => {
  const folder = join(site, "stockfish");
  mkdirSync(folder);
  copyFileSync(join(import.meta.dirname, "stockfish-page.html"), join(folder, "index.html"));
  const dist = join(site, "node_modules/lucena/dist");
  copyFileSync(join(dist, "lucena.js"), join(folder, "stockfish-19-lite-single.js"));
  copyFileSync(join(dist, "lucena-standalone.wasm"), join(folder, "stockfish-19-lite-single.wasm"));
  assert.match(await outputOfFolder(t, folder), /^Fen: \S+ w \S+ \S+ \d+ 4$/);
});

for (const [name, vite] of Object.entries({ "Vite 7": vite7, "Vite 8": vite8 })) {
  test(`${name} in development`, async (t) => {
    const settings = { root: site, logLevel: "warn", optimizeDeps: { force: true }, server: { host: HOST, port: 0 } };
    const server = await (await vite.createServer(settings)).listen();
    t.after(() => server.close());
    assert.equal(await outputOf(server.httpServer), "blunder");
  });

  test(`${name} built`, async (t) => {
    await vite.build({ root: site, logLevel: "warn", build: { outDir: name } });
    assert.equal(await outputOfFolder(t, name), "blunder");
  });
}

const webpackIn = (mode) =>
  webpack({
    mode,
    context: site,
    entry: "./main.js",
    output: { path: join(site, "webpack") },
    infrastructureLogging: { level: "warn" },
    stats: "errors-only",
  });

test("webpack in development", async (t) => {
  const settings = { host: HOST, port: 0, static: { directory: site, watch: false } };
  const server = new WebpackDevServer(settings, webpackIn("development"));
  await server.start();
  t.after(() => server.stop());
  assert.equal(await outputOf(server.server), "blunder");
});

test("webpack built", async (t) => {
  const compiler = webpackIn("production");
  const stats = await promisify(compiler.run.bind(compiler))();
  assert.deepEqual(stats.compilation.errors, []);
  writeFileSync(join(site, "webpack/index.html"), PAGE);
  assert.equal(await outputOfFolder(t, "webpack"), "blunder");
});
