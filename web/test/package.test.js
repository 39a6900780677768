// The npm package as a user gets it. It needs `npm run engine` first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { context } from "esbuild";

import { DESKTOP, open } from "./browser.js";
import { folder, lucena } from "./command.js";

const GAME = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
const { moves } = JSON.parse(lucena(GAME, "review", "-", "--format", "json").stdout);

const run = (...command) => execFileSync(command[0], command.slice(1), { cwd: folder, encoding: "utf8" }).trim();
writeFileSync(`${folder}/package.json`, "{}");
const tarball = run("npm", "pack", "--silent", "--ignore-scripts", `${import.meta.dirname}/../../bindings/wasm`);
run("npm", "install", "--offline", "--no-audit", tarball);
writeFileSync(`${folder}/index.html`, '<link rel="icon" href="data:,"><main>Ready</main>');
const server = await context({});
const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
after(() => server.dispose());

test("it reviews a game in Node", () => {
  const script = `import { Lucena } from "lucena";
    for await (const game of new Lucena().review("${GAME}")) console.log(JSON.stringify(game.moves));`;
  assert.deepEqual(JSON.parse(run(process.execPath, "--input-type=module", "--eval", script)), moves);
});

test("it reviews a game in a browser", async (t) => {
  const { page } = await open(t, `http://127.0.0.1:${port}/`, DESKTOP, { spoils: true });
  const review = async (pgn) => {
    const { Lucena } = await import("/node_modules/lucena/dist/index.js");
    return (await new Lucena().review(pgn).next()).value.moves;
  };
  assert.deepEqual(await page.evaluate(review, GAME), moves);
});

test("its worker speaks UCI, and stops an infinite search", async (t) => {
  const { page } = await open(t, `http://127.0.0.1:${port}/`, DESKTOP, { spoils: true });
  const talk = () =>
    new Promise((resolve) => {
      const worker = new Worker("/node_modules/lucena/dist/lucena.js");
      worker.onmessage = ({ data }) => {
        if (data.startsWith("info depth 14")) worker.postMessage("stop");
        if (data.startsWith("bestmove")) resolve([data, crossOriginIsolated]);
      };
      for (const line of ["uci", "position startpos", "go infinite"]) worker.postMessage(line);
    });
  assert.match((await page.evaluate(talk)).join(), /^bestmove [a-h]\d[a-h]\d.*,false$/);
});
