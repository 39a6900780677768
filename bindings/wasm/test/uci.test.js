// It needs `npm run build` first. LUCENA names the native binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { test } from "node:test";

const cli = `${import.meta.dirname}/../dist/cli.js`;

test("the bench count is the native one", () => {
  const count = (...command) => /(\d+) nodes/.exec(execFileSync(...command, { input: "bench\n" }))[1];
  assert.equal(count(process.execPath, [cli]), count(process.env.LUCENA, []));
});

test("isready, stop and ponderhit are heard during a search", async () => {
  const engine = spawn(process.execPath, [cli], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  const ask = async (commands, answer) => {
    engine.stdin.write(`${commands}\n`);
    let text = "";
    while (!answer.test(text)) text += `${(await lines.next()).value ?? assert.fail(text)}\n`;
    return text;
  };
  await ask("uci\nposition startpos moves e2e4\ngo infinite", /depth 14/);
  assert.doesNotMatch(await ask("isready", /readyok/), /bestmove/);
  await ask("stop", /bestmove/);
  assert.doesNotMatch(await ask("go ponder depth 3", /depth 3 /), /bestmove/);
  await ask("ponderhit", /bestmove/);
  await ask("go infinite", /depth 10/);
  engine.stdin.write("quit\n");
  assert.deepEqual(await once(engine, "exit"), [0, null]);
});

test("it has the interface of the stockfish package, by promise and by callback", async () => {
  const initEngine = createRequire(import.meta.url)("lucena/stockfish");
  const byCallback = new Promise((resolve) => initEngine("lite-single", (error, engine) => resolve(error ?? engine)));
  for (const engine of await Promise.all([initEngine(), byCallback])) {
    const best = new Promise((resolve) => {
      engine.listener = (line) => {
        if (line.startsWith("info depth 6")) engine.sendCommand("stop");
        if (line.startsWith("bestmove")) resolve(line);
      };
    });
    engine.sendCommand("position startpos moves f2f3 e7e5 g2g4");
    engine.sendCommand("go infinite");
    assert.equal(await best, "bestmove d8h4");
    engine.terminate();
  }
});
