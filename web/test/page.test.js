// The single-file pages, opened from file://.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, PHONE_ON_ITS_SIDE, isFirefox, open } from "./browser.js";
import { written } from "./command.js";
import { GAMES, MARKUP, TWO_BLUNDERS } from "./games.js";

const SHUFFLE = "Kf1 Kf8 Kg1 Kg8 ".repeat(20);
const page = written(
  "review",
  `[White "${MARKUP}"] [Event "${MARKUP}"]

{${MARKUP}} 1. e4 {${MARKUP} [%clk 0:03:00]} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Ann"] [Black "Bö"] [Date "2025.03.09"] [Round "7"]

1. e4 $5 {[%clk 1:02:03] [%cal Yg1f3]} e5 {On the game} (1... c5 {Sicilian} 2. Nf3 (2. c3 {Alapin})) {After the variation}
2. Nf3 {${"A long comment. ".repeat(200)}} Nc6 1/2-1/2

[Variant "Chess960"] [FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1"]

1. O-O O-O-O *

[FEN "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1"]

${SHUFFLE} Rb2 Ra1+ Rb1 Rxb1# 0-1

[Variant "${MARKUP}"]

1. e4 *

[White "Nobody moved"] [FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"]

*

${TWO_BLUNDERS}`,
);

test("names and comments stay text", async (t) => {
  const hand = await open(t, page);
  assert.ok((await hand.text(".games")).includes(MARKUP));
  await hand.page.click(".games a");
  for (const part of ["h1", "header p", ".near", ".note", ".moves"])
    assert.ok((await hand.text(part)).includes(MARKUP), part);
  await hand.press("ArrowRight");
  assert.equal(await hand.text(".note .comment"), MARKUP);
  await hand.go("game=5");
  assert.ok((await hand.text("[role=alert]")).includes(MARKUP));
  assert.equal(await hand.count("img, .board"), 0);
});

test("the list is searched without reading any game's moves", async (t) => {
  const spy = () => {
    const { parse } = JSON;
    window.gamesRead = 0;
    JSON.parse = (text) => {
      window.gamesRead += Number(text.includes('"written"'));
      return parse(text);
    };
  };
  const hand = await open(t, page, PHONE, { script: spy });
  await hand.page.fill("[type=search]", "bo 2025.03");
  assert.equal(await hand.count(".games li"), 1);
  assert.match(await hand.text(".games li"), /Ann.*%.*Bö.*2025.03.09 · round 7/);
  assert.equal(await hand.page.evaluate("gamesRead"), 0);
  await hand.page.click(".games a");
  await hand.press("ArrowRight");
  assert.equal(await hand.page.evaluate("gamesRead"), 1);
});

test("a reload, a link and Back keep the game, the move and the flip", async (t) => {
  const hand = await open(t, `${page}#game=1`);
  await hand.press("End", "ArrowLeft");
  const first = await hand.fen();
  await hand.go("game=2");
  await hand.press("ArrowRight", "ArrowRight", "f");
  const state = async (tab) => [await tab.text("h1"), await tab.fen(), await tab.isFlipped()];
  const second = await state(hand);
  assert.match(second.join(), /Ann – Bö.* w .*true/);
  await hand.reload();
  assert.deepEqual(await state(hand), second);
  assert.deepEqual(await state(await hand.newTab()), second);
  await hand.page.evaluate(() => history.back());
  await hand.until(".note", "Nf6");
  assert.deepEqual([await hand.fen(), await hand.isFlipped()], [first, false]);
});

test("every kind of address that has been released leads where it did", async (t) => {
  const hand = await open(t, `${page}#game=-4&at=99.v7.x.zz-9&retry=1`);
  assert.match(await hand.text(".note h2"), /Qxf7#/);
  for (const [hash, placement] of Object.entries({
    "game=2&at=2.v0.2.v0.1": "rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/",
    "game=2&at=1.a7a6-d2d4.1": "rnbqkbnr/1ppppppp/p7/8/4P3/8/",
    "at=6.then.2": "r1bqkb1r/pppp1Qpp/",
    "at=6&retry=1": "r1bqkbnr/pppp1ppp/2n5/4p2Q/",
  })) {
    await hand.go(hash);
    assert.ok((await hand.fen()).startsWith(placement), hash);
  }
});

test("the author's variations, comments, signs, arrows and clocks are shown where they belong", async (t) => {
  const hand = await open(t, `${page}#game=2&at=1`);
  assert.match(await hand.text(".moves"), /e4!\?.*On the game.*c5Sicilian2. Nf3After the variation\(2. c3Alapin\)/);
  assert.match(await hand.text("header"), /C44 King's Knight Opening/);
  assert.deepEqual([await hand.arrows(), await hand.text(".near time")], [["yellow"], "1:02:03"]);
  await hand.press("ArrowRight");
  assert.deepEqual(await hand.texts(".note .comment"), ["On the game"]);
  await hand.press("ArrowDown");
  assert.deepEqual(await hand.texts(".note .comment"), ["Sicilian"]);
  await hand.tap("2. c3");
  assert.equal(await hand.text(".note .comment"), "Alapin");
});

test("the reader's variations, comments and arrows are kept, and are in the PGN", async (t) => {
  const hand = await open(t, `${page}#game=2&at=2`);
  await hand.type("f4", "exf4");
  await hand.press("c", ..."a}b");
  await hand.tap("Done");
  await hand.move("d2d4", "right");
  await hand.press("Home", "ArrowRight", "ArrowRight");
  await hand.type("d4");
  await hand.menu("Move this variation up");
  await hand.reload();
  await hand.tap("More");
  const pgn = (await hand.download("Save as PGN")).toString();
  assert.match(pgn, /\[Black "Bö"\][^]*\( 2\. d4 \) \( 2\. f4 exf4 \{ a\)b \[%cal Gd2d4\] \} \)/);
  await hand.tap("2. f4");
  await hand.menu("Delete from this move");
  await hand.tap("Delete");
  assert.deepEqual([await hand.count(".move:text('f4')"), await hand.count(".moves .move:text('d4')")], [0, 1]);
});

test("the board, the note and the controls are in view together, even beside a long comment", async (t) => {
  const hand = await open(t, `${page}#game=2&at=3`, DESKTOP, { spoils: true });
  for (const { viewport } of [PHONE, PHONE_ON_ITS_SIDE, DESKTOP, { viewport: { width: 412, height: 840 } }]) {
    await hand.page.setViewportSize(viewport);
    await hand.settle();
    for (const [part, least] of Object.entries({ ".board": 330, ".note": 150, ".controls": 44 })) {
      const { x, y, width, height } = await hand.box(part);
      const fits = x >= 0 && y >= 0 && x + width <= viewport.width + 1 && y + height <= viewport.height + 1;
      assert.ok(fits && height >= least, `${part} at ${viewport.width}: ${[x, y, width, height]}`);
    }
  }
});

test("the graph stays put, and a tap beside an error's dot opens that error", async (t) => {
  const hand = await open(t, `${page}#game=4`, PHONE);
  await hand.tap("Moves");
  const graph = await hand.box(".graph");
  await hand.tapAt((await hand.box(".dot.blunder")).x - 7, graph.y + graph.height / 2);
  assert.equal(await hand.text(".moves [aria-current]"), "Rb2??");
  assert.deepEqual([await hand.box(".graph"), await hand.text(".mark")], [graph, "??"]);
  await hand.tapAt(graph.x + (graph.width * 20) / 84, graph.y + 5);
  assert.match(await hand.text(".note h2"), /^10… Kg8/);
});

test("a double click in the list opens the move under it", async (t) => {
  const hand = await open(t, `${page}#game=4`);
  const { x, y, height } = await hand.box(".moves");
  await hand.page.mouse.click(x + 70, y + height - 8);
  const once = await hand.fen();
  await hand.page.mouse.dblclick(x + 70, y + height - 8);
  assert.equal(await hand.fen(), once);
  assert.doesNotMatch(once, / 1$/);
});

test("each line of a reason can be stepped through, and left", async (t) => {
  const hand = await open(t, `${page}#at=6`);
  const played = await hand.fen();
  assert.deepEqual(await hand.arrows(), ["green", "red"]);
  await hand.page.click(".line:has-text('Then') .move");
  assert.match(await hand.fen(), /pppp1Qpp/);
  await hand.press("ArrowLeft");
  assert.equal(await hand.fen(), played);
  await hand.page.click(".line:has-text('Best') .move");
  await hand.press("ArrowRight");
  assert.match(await hand.text(".line [aria-current]"), /^4\. /);
  await hand.tap("Back to the game");
  assert.equal(await hand.fen(), played);
});

test("castling in Chess960 marks the squares that the king leaves and reaches", async (t) => {
  const hand = await open(t, `${page}#game=3`);
  await hand.move("b1h1");
  assert.match(await hand.text(".moves [aria-current]"), /^O-O/);
  assert.deepEqual(await hand.marked(), ["b1", "g1"]);
  await hand.press("ArrowRight");
  assert.deepEqual(await hand.marked(), ["b8", "c8"]);
});

test("Next error says so when there is none", async (t) => {
  const hand = await open(t, `${page}#game=2`);
  await hand.press("n");
  assert.equal(await hand.text(".message"), "This game has no errors.");
  await hand.go("game=4");
  await hand.press("n", "n");
  assert.match(await hand.text(".note"), /^41\. Rb2/);
  assert.match(await hand.text(".message"), /^There is no later error/);
});

test("Retry inside a line asks that line's error, and Next error goes past one that is solved", async (t) => {
  const hand = await open(t, `${page}#game=7&at=5.best.1`);
  const best = (await hand.text(".line [aria-current]")).replace("3. ", "");
  await hand.press("ArrowRight", "r");
  assert.match(await hand.text(".note"), /^White to playThe game went 3. Qxe5\+\?\?/);
  assert.deepEqual([await hand.arrows(), await hand.count(".moves, .graph, .lines")], [["red"], 0]);
  await hand.move("a2a3");
  await hand.until(".note", "this page has no engine");
  await hand.tap("Try again");
  await hand.type(best);
  await hand.until(".right", `Yes, ${best} is best`);
  await hand.type("a6");
  await hand.press("n");
  assert.match(await hand.text(".note h2"), /^3… Be7/);
});

test("a promotion shows the pieces, and can be cancelled", async (t) => {
  const hand = await open(t, `${page}#game=6`, PHONE);
  await hand.move("a7a8");
  assert.equal(await hand.count("dialog piece.white"), 4);
  await hand.press("Escape");
  await hand.move("a7a8");
  await hand.tap("Rook");
  await hand.type("kh7");
  const promoted = "R7/7k/8/8/8/8/8/K7 w - - 1 2";
  assert.equal(await hand.fen(), promoted);
  await hand.reload();
  assert.equal(await hand.fen(), promoted);
});

test(
  "a review prints as a handout, with a diagram at each turning point",
  { skip: isFirefox && "it cannot be set to print" },
  async (t) => {
    const hand = await open(t, `${page}#game=7`, DESKTOP, { spoils: true });
    const turningPoints = await hand.count(".line:has-text('Turning points') .move");
    await hand.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await hand.page.emulateMedia({ media: "print", colorScheme: "dark" });
    assert.ok(turningPoints > 0);
    assert.deepEqual(
      [await hand.count(".handout figure .diagram:visible"), await hand.count(".stage:visible")],
      [turningPoints, 0],
    );
    assert.equal(await hand.page.$eval(".handout", (handout) => getComputedStyle(handout).color), "rgb(34, 32, 28)");
  },
);

test("a puzzle is explained only once it is solved, and the place is remembered", async (t) => {
  const address = written("puzzles", GAMES, "--player", "Ann");
  const hand = await open(t, `${address}#puzzle=unknown&found=9`, PHONE);
  for (let tries = 1; !(await hand.text(".note")).includes("Bxd1"); tries++) {
    assert.ok(tries < 20, "the puzzle is missing");
    await hand.tap("Skip");
  }
  const start = await hand.fen();
  await hand.move("c3d1");
  await hand.until(".wrong", "is not it");
  assert.equal(await hand.fen(), start);
  await hand.move("c4f7");
  await hand.until(".note", "Ke7");
  await hand.reload();
  assert.doesNotMatch(await hand.text(".note"), /mate|Nd5/);
  await hand.move("c3d5");
  await hand.until(".right", "Solved");
  assert.match(await hand.text(".note"), /mate in 2.*Themes:/);
  await hand.tap("Next puzzle");
  const next = await hand.text("h1");
  await hand.go("");
  assert.equal(await hand.text("h1"), next);
  await hand.press("s");
  assert.match(await hand.text(".note"), /^The solution/);
});

test("an example in the insights opens on the board", async (t) => {
  const hand = await open(t, written("insights", GAMES), PHONE);
  assert.equal(await hand.text("h1"), "Insights for Ann");
  assert.ok((await hand.text(".cards")).includes(MARKUP));
  assert.match(await hand.text("h3"), /too few to tell/);
  assert.equal(await hand.count("img"), 0);
  await hand.page.click(".examples a:has-text('3… Nf6??')");
  await hand.until(".note", "mate");
  assert.deepEqual([await hand.marked(), await hand.isFlipped()], [["f6", "g8"], true]);
  await hand.tap("Back to the insights", "link");
  await hand.until("h1", "Insights for Ann");
});
