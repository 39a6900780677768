// It needs `npm run build` first.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { importGames, isCurrentDigest, Lucena } from "lucena";

const DAY = 86400000;
const game = (day, moves, variant = "Standard") =>
  `[Site "https://lichess.org/0000000${day}"]\n[White "Bo"]\n[Black "Ann"]\n[UTCDate "2024.10.0${day}"]\n` +
  `[Variant "${variant}"]\n\n${moves}\n\n\n`;
const SCHOLARS = game(3, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
const MISSED = game(1, "1. f3 e5 2. g4 d5 1/2-1/2");
const REPLIES = {
  "/api/games/user/Ann": SCHOLARS + game(2, "1. e4 d5 2. exd5 1-0", "Atomic") + MISSED,
  "/api/games/user/Cut": SCHOLARS + MISSED.slice(0, -15),
  "/api/study/abcdefgh.pgn": '[Event "A"]\n\n1. e4 { It ends 1-0\n} e5 *\n\n[Event "B"]\n\n *',
  "/pub/player/ann/games/archives": JSON.stringify({
    archives: ["2024/09", "2024/10"].map((month) => `https://api.chess.com/pub/player/ann/games/${month}`),
  }),
  "/pub/player/ann/games/2024/10": JSON.stringify({
    games: [
      { pgn: MISSED, rules: "chess", end_time: 1727784000 },
      { rules: "bughouse", end_time: 1727870400 },
      { pgn: SCHOLARS, rules: "chess", end_time: 1727956800 },
    ],
  }),
};

let refusals = 0;
const server = createServer((request, response) => {
  const body = REPLIES[request.url.split("?")[0]];
  if (refusals-- > 0) response.writeHead(429, { "Retry-After": "0" }).end();
  else response.writeHead(body ? 200 : 404).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());
const address = `http://127.0.0.1:${server.address().port}`;
const urls = { lichess: address, chesscom: address };
const engine = new Lucena();

async function all(items, found = []) {
  for await (const item of items) found.push(item);
  return found;
}

test("both sites give whole games, the newest first, and variants are counted", async () => {
  const expected = [SCHOLARS, MISSED].map((pgn) => pgn.trim());
  for (const source of ["lichess:Ann", "chesscom:Ann"]) {
    const warnings = [];
    const options = { urls, since: "2024-10", onWarning: (warning) => warnings.push(warning) };
    refusals = 1;
    const games = await all(importGames(source, options));
    assert.deepEqual(
      games.map((pgn) => pgn.trim()),
      expected,
    );
    assert.match(warnings.join(), /waiting 0 s,.*left out 1 game of chess variants/);
    assert.equal((await all(importGames(source, { ...options, last: 1 }))).length, 1);
  }
  assert.equal((await all(importGames("https://lichess.org/study/abcdefgh", { urls }))).length, 2);

  const kept = [];
  await assert.rejects(all(importGames("lichess:Cut", { urls }), kept), /was cut off/);
  assert.equal(kept.length, 1);
  await assert.rejects(all(importGames("chesscom:Nobody", { urls })), /Chess.com has no player Nobody/);
  await assert.rejects(all(importGames("lichess:a/b", { urls })), /names no games/);
});

test("digests give the same results as games, and a failed drill comes back", async () => {
  const pgn = SCHOLARS + MISSED;
  const digests = (await all(engine.review(pgn, { depth: 6 }))).map(({ digest }) => ({ digest }));
  assert.ok(isCurrentDigest(digests[0].digest) && !isCurrentDigest("AAAA"));
  for (const method of ["insights", "openings", "drills"]) {
    const options = { player: "Ann" };
    assert.deepEqual(await engine[method](digests, options), await engine[method](pgn, { ...options, depth: 6 }));
  }
  assert.equal((await engine.insights(digests, { player: "Ann", since: "2024-10-02" })).games, 1);

  const { drills } = await engine.drills(digests, { player: "Ann", complete: true });
  const [failed, solved] = drills.filter(({ kind }) => kind === "better_move");
  assert.equal((await engine.answer(failed, "a6", { depth: 6 })).outcome, "wrong");
  assert.equal((await engine.answer(solved, solved.accepted[0])).outcome, "right");
  await assert.rejects(engine.answer(solved, "Ka1"), /Ka1/);

  const progress = await engine.mergeProgress(
    await engine.record(undefined, failed.id, "again", { now: 0 }),
    await engine.record(undefined, solved.id, "good", { now: 0 }),
  );
  const tomorrow = await engine.drills(digests, { player: "Ann", progress, now: DAY });
  assert.deepEqual([tomorrow.due, tomorrow.later, tomorrow.drills[0].id], [1, 1, failed.id]);
  await assert.rejects(engine.mergeProgress(progress, "{}"), /not Lucena's progress/);
});
