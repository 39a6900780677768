// The study board in the app, where it has the engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { address, openWith, reviewed } from "./app.js";
import { DESKTOP, PHONE, open } from "./browser.js";
import { lucena } from "./command.js";
import { GAMES, TWO_BLUNDERS } from "./games.js";

const entries = await reviewed(GAMES + TWO_BLUNDERS);

async function assertInView(hand, selector) {
  const note = await hand.box(".note");
  const { y, height } = await hand.box(selector);
  assert.ok(y >= note.y && y + height <= note.y + note.height + 1, `${selector} is out of sight`);
}

test("a first visit offers a sample game, whose review says how far it has come", async (t) => {
  const hand = await open(t, address, PHONE);
  await hand.tap("See a sample game");
  await hand.until(".note", /Reviewing: \d+%/);
  await hand.page.waitForFunction(() => document.querySelector(".graph rect").getAttribute("width") > 1);
  assert.equal(await hand.count(".scorecard"), 0);
  await hand.tap("Forward");
  assert.match(await hand.text(".note h2"), /^1\. e4/);
  // The review goes on redrawing the page, and that takes neither the focus nor a click that has begun.
  const { x, y } = await hand.box("[aria-label=Forward]");
  const before = await hand.text(".working");
  await hand.page.mouse.move(x + 9, y + 9);
  await hand.page.mouse.down();
  await hand.untilGone(".working", before);
  await hand.page.mouse.up();
  await hand.press("Enter");
  assert.match(await hand.text(".note h2"), /^2\. Nf3/);
});

test("the guided review asks the user's turning points, and gives a wrong try its reason", async (t) => {
  const hand = await openWith(t, entries, PHONE, `game=${entries[1].id}`);
  await hand.tap("Guided review");
  assert.deepEqual([await hand.text(".note .tag"), await hand.isFlipped()], ["1 of 1", true]);
  await hand.move("a7a6");
  await hand.until(".wrong", "a6 is an error too");
  assert.match(await hand.text(".note"), /mate/);
  assert.doesNotMatch(await hand.text(".note"), /g6|Qe7|Qf6|Nh6/);
  await hand.tap("Forward");
  assert.match(await hand.fen(), /1Qpp/);
  await hand.tap("Try again");
  await hand.move(entries[1].game.moves[5].best.uci === "d8e7" ? "g7g6" : "d8e7");
  await hand.until("h2.right", /Yes, \S+ is good too/);
  await assertInView(hand, "h2.right");
  await assertInView(hand, ".note p");
  await hand.tap("Go on");
  await hand.until(".note", "You found a good move at 1 of 1 turning point.");
});

test("analysis keeps every line, and gives live lines and a reason for any move", async (t) => {
  const hand = await open(t, `${address}#tab=analyse`, DESKTOP);
  for (const move of ["f2f3", "e7e5", "g2g4"]) await hand.move(move);
  await hand.until(".engine", /Depth \d+#−12… Qh4#/);
  assert.deepEqual(await hand.arrows(), ["blue"]);
  await hand.tap("Why?");
  await hand.until(".note", /g4\?\? Blunder.*mate/);
  await hand.press("Home");
  await hand.type("d4");
  await hand.press("Home");
  await hand.reload();
  assert.match(await hand.text(".moves"), /f3.*1\. d4.*e5.*g4/);

  await hand.tap("Paste a FEN or PGN");
  await hand.page.fill("textarea", "8/8/8/8/8/8/8/8 w");
  await hand.tap("Analyse");
  await hand.until("[role=alert]", lucena("", "analyse", "8/8/8/8/8/8/8/8 w").stderr.replace("error: ", "").trim());
  await hand.page.fill("textarea", "1. d4 d5 {Solid} (1... Nf6) 2. c4");
  await hand.tap("Analyse");
  await hand.until(".note h2", "2. c4");
  assert.match(await hand.text(".moves"), /f3.*1\. d4d5Solid\(1… Nf6\)2\. c4.*g4/);
  await hand.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await hand.menu("Copy the FEN");
  assert.equal(await hand.page.evaluate("copied"), await hand.fen());
  await hand.menu("Copy the PGN");
  assert.match(await hand.page.evaluate("copied"), /1\. f3 \( 1\. d4 d5 \{ Solid \} \( 1\.\.\. Nf6 \) 2\. c4 \)/);
});

test("the board names a textbook ending, and says why one move is better than another", async (t) => {
  const hand = await open(t, `${address}#tab=analyse&fen=1K1k4/1P6/8/8/8/8/r7/2R5+w+-+-+0+1`);
  await hand.tap("Plans");
  await hand.until(".note", "Lucena position");
  await hand.type("Rd1");
  await hand.press("ArrowLeft");
  await hand.type("Rc2");
  await hand.menu("Compare with Rd1+");
  await hand.until(".note", /Which is better\?[^]*Rd1\+[^]*rook/);
  await hand.page.click(".lines .line:has-text('Worse') .move:has-text('Rxc2')");
  assert.match(await hand.fen(), /2r5\/8 w/);
});

test("a position is set up by hand, analysed and played", async (t) => {
  const hand = await open(t, `${address}#tab=analyse&edit=`, PHONE);
  await hand.tap("Empty the board");
  await hand.tap("Analyse");
  await hand.until(".trouble", "king");
  await hand.tap("Dismiss");
  for (const [piece, square] of Object.entries({ "White king": "g6", "Black king": "g8", "White rook": "b1" })) {
    await hand.tap(piece);
    await hand.tapAt(...(await hand.middleOf(square)));
    await hand.settle();
  }
  await hand.tap("Move pieces");
  await hand.move("b1a1");
  await hand.tap("Analyse");
  await hand.until(".engine", "Ra8#");
  assert.equal(await hand.fen(), "6k1/8/6K1/8/8/8/8/R7 w - - 0 1");
  await hand.menu("Play from here");
  await hand.tap("Start the game");
  await hand.until(".note", "Your move");
  await hand.move("a1a8");
  await hand.until(".note", /You won.*kept among your games/);
});

test("insights follow the reviews, remember the player, and lead to the games", async (t) => {
  const hand = await openWith(t, entries.slice(1, 2), DESKTOP, "tab=insights");
  await hand.page.selectOption("[aria-label=Player]", "Ann (1 game)");
  await hand.until(".figures", "Games1");
  const other = await hand.newTab();
  await other.drop("more.pgn", entries[0].pgn);
  await hand.page.bringToFront();
  await hand.until(".figures", "Games2");
  await hand.page.click(".examples a:has-text('3… Nf6??')");
  await hand.until("h1", "Bo – Ann");
  await other.drop("more.pgn", entries[2].pgn);
  await other.until(".scorecard");
  await hand.page.bringToFront();
  assert.match(await hand.text(".note h2"), /^3… Nf6/);
  await hand.tap("Back to the insights", "link");
  await hand.reload();
  await hand.until(".figures", "Games3");
  assert.equal(await hand.page.inputValue("[aria-label=Player]"), "Ann (3 games)");
});

test("puzzles wait for the reviews, explain a wrong try, and lead to their games", async (t) => {
  const hand = await open(t, address);
  const watch = () =>
    new MutationObserver(() => (window.denied ||= document.body.textContent.includes("No puzzles"))).observe(
      document.body,
      { childList: true, subtree: true },
    );
  await hand.page.evaluate(watch);
  await hand.drop("one.pgn", entries[1].pgn);
  await hand.until(".stage");
  await hand.go("tab=puzzles&player=Ann");
  await hand.until("h1", "Puzzle 1 of");
  assert.equal(await hand.page.evaluate("window.denied"), false);
  await hand.move("h5h7");
  await hand.until(".note", /Qxh7 is not it.*(queen|mate)/);
  await hand.menu("Open its game");
  await hand.until(".note h2", "3… Nf6??");
});
