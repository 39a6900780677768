// It needs `npm run build` first.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Lucena } from "lucena";

const GAMES = `[White "Ann"] [Black "Bo"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 {A trap} Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[White "Cy"] [Black "Ann"]

1. f3 e5 2. g4 Qh4# 0-1
`;

const engine = new Lucena();

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test("a review tells its progress, and its searches serve later work", async () => {
  const shares = [];
  const onProgress = ({ done, share }) => shares.push(done + share);
  const reviews = await all(engine.review(GAMES, { depth: 4, onProgress }));
  assert.deepEqual([shares, shares.at(-1)], [shares.toSorted((a, b) => a - b), 2]);
  assert.deepEqual(await engine.insights(reviews), await engine.insights(GAMES, { depth: 4 }));
  assert.deepEqual(await engine.insights(reviews, { depth: 6 }), await engine.insights(GAMES, { depth: 6 }));
});

test("games keep their numbers after a bad one", async () => {
  const games = await all(engine.read(`1. e4 Ke4 2. d4 *\n\n${GAMES}`));
  const numbers = (await all(engine.review(games, { depth: 1 }))).map(({ number }) => number);
  assert.deepEqual(numbers, [2, 3]);
});

test("damaged and skipped games give warnings", async () => {
  const warnings = [];
  const options = { player: ["bo", "CY"], depth: 1, onWarning: (warning) => warnings.push(warning) };
  const { games } = await engine.insights(`${GAMES}\n${GAMES}\n[White "Cy"]\n\n1. f4 e5 2. g4 Qh4# 1-0`, options);
  assert.equal(games, 3);
  assert.match(warnings.join("\n"), /game 5, line .*\nskipped 2 repeated games/);
});

test("arguments of the wrong shape are refused before any search", async () => {
  const fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
  for (const options of [fen, [fen], null, new Map(), { dept: 3 }, { FEN: fen }, { moves: "e4" }, { depth: "3" }])
    await assert.rejects(engine.analyse(options), TypeError);
  await assert.rejects(engine.why({ move: "e4" }), TypeError);
  await assert.rejects(engine.why("e4", fen), TypeError);
  await assert.rejects(engine.insights(GAMES, "Ann"), TypeError);
  await assert.rejects(all(engine.puzzles(GAMES, { players: ["Ann"] })), /no option "players"/);
});

test("a position is analysed and a move explained", async () => {
  const { lines } = await engine.analyse({ moves: ["f3", "e7e5", "g4"], depth: 5, lines: 2 });
  assert.deepEqual([lines.length, lines[0].moves[0].san, lines[0].eval.mate], [2, "Qh4#", -1]);
  assert.match((await engine.why("g4", { moves: ["f3", "e5"] })).reason.text, /mate in 1/);
  assert.equal((await engine.analyse({ moves: ["f3", "e5", "g4", "Qh4"], depth: 1 })).ending.result, "0-1");
});

test("work with no end in sight is cancelled, and the engine goes on", async () => {
  const [search, review] = [new AbortController(), new AbortController()];
  const onProgress = ({ lines }) => lines[0].depth >= 12 && search.abort();
  await assert.rejects(engine.analyse({ signal: search.signal, onProgress }), { name: "AbortError" });
  const games = engine.review(GAMES.repeat(1000), { signal: review.signal, onProgress: () => review.abort() });
  await assert.rejects(all(games), { name: "AbortError" });
  const endless = () => ({ depth: 200, signal: AbortSignal.timeout(300) });
  await assert.rejects(all(engine.review(GAMES, endless())), { name: "TimeoutError" });
  assert.equal((await engine.analyse({ depth: 2 })).lines[0].depth, 2);
  await assert.rejects(engine.why("e4", endless()), { name: "TimeoutError" });
  for await (const game of engine.review(GAMES.repeat(1000), { depth: 3 })) if (game.number === 2) break;
  assert.equal((await engine.analyse({ depth: 3 })).lines[0].depth, 3);
});

test("bad input is refused with its cause", async () => {
  await assert.rejects(engine.analyse({ fen: "8/8 w" }), /bad FEN/);
  await assert.rejects(engine.analyse({ moves: ["e5"] }), /move 1: e5 is illegal/);
  await assert.rejects(engine.analyse({ depth: 0 }), /depth is 0, but must be/);
  await assert.rejects(engine.analyse({ time: NaN }), /time is NaN/);
  await assert.rejects(all(engine.review("")), /it has no game in PGN/);
  await assert.rejects(all(engine.review(" ".repeat(33 << 20))), /limit of 32 MiB/);
  for (const games of [new ArrayBuffer(1), ["1. e4"], null])
    await assert.rejects(all(engine.review(games)), /games must be PGN/);
  await assert.rejects(engine.insights(GAMES, { player: "Di" }), /no game has Di/);
  assert.match((await all(engine.review("1. e4 Ke4 2. d4")))[0].error, /Ke4/);
});

test("closing rejects what is under way", async () => {
  const other = new Lucena();
  await assert.rejects(other.analyse({ onProgress: () => other.close() }), /closed/);
  await assert.rejects(other.analyse({ depth: 1 }), /closed/);
});

test("a review tells each position's evaluation and each verdict as it finds them", async () => {
  const steps = [];
  const [game] = await all(engine.review("1. f3 e5 2. g4 Qh4#", { depth: 4, onProgress: (step) => steps.push(step) }));
  assert.deepEqual(
    steps.filter((step) => step.eval).map(({ ply }) => ply),
    [4, 3, 2, 1, 0],
  );
  const verdictOf = ({ san, judgement }) => [san, judgement];
  assert.deepEqual(steps.flatMap(({ move }) => move ?? []).map(verdictOf), game.moves.map(verdictOf));
});

test("the fault of an error does not name the better move", async () => {
  const { fault, best } = await engine.why("g4", { moves: ["f3", "e5"], depth: 4 });
  assert.match(fault, /mate/);
  assert.ok(!fault.includes(best.san), fault);
  assert.equal((await engine.why("e4", { depth: 4 })).fault, undefined);
});
