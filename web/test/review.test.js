import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, MARKUP, PHONE, PHONE_ON_ITS_SIDE, isFirefox, open, written } from "./browser.js";

const SHUFFLE = "Kf1 Kf8 Kg1 Kg8 ".repeat(20);
const page = written(
  "review",
  `[White "${MARKUP}"] [Event "${MARKUP}"]

{${MARKUP}} 1. e4 {${MARKUP} [%clk 0:03:00]} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Ann"] [Black "Bo"] [Date "2025.03.09"] [Round "7"]

1. e4 $5 {[%clk 1:02:03]} e5 {On the game} (1... c5 {Sicilian} 2. Nf3 (2. c3 {Alapin})) {After the variation}
2. Nf3 {${"A long comment. ".repeat(200)}} Nc6 *

[Variant "Chess960"] [FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1"]

1. O-O O-O-O *

[FEN "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1"]

${SHUFFLE} Rb2 Ra1+ Rb1 Rxb1# 0-1

[Variant "${MARKUP}"]

1. e4 *

[White "Nobody moved"] [FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"]

*`,
);

test("names and comments stay text", async (t) => {
  const hand = await open(t, page);
  for (const place of ["select", "header p", ".note", ".moves"])
    assert.ok((await hand.text(place)).includes(MARKUP), place);
  await hand.press("ArrowRight");
  assert.equal(await hand.text(".note .comment"), MARKUP);
  await hand.page.selectOption("select", { index: 4 });
  assert.ok((await hand.text(".error")).includes(MARKUP));
  assert.equal(await hand.count("img, .board"), 0);
});

test("a reload, a link and Back keep the game, the move and the flip", async (t) => {
  const hand = await open(t, page);
  await hand.press("End", "ArrowLeft");
  const first = await hand.fen();
  await hand.page.selectOption("select", { index: 1 });
  await hand.press("ArrowRight", "ArrowRight", "f");
  const state = async (it) => [await it.page.locator("select").inputValue(), await it.fen(), await it.isFlipped()];
  const second = await state(hand);
  assert.match(second.join(), /Ann – Bo.* w .*true/);
  await hand.page.reload();
  assert.deepEqual(await state(hand), second);
  assert.deepEqual(await state(await open(t, hand.page.url())), second);
  await hand.page.evaluate(() => history.back());
  await hand.until(".note", "Nf6");
  assert.deepEqual(
    [(await state(hand))[0].slice(0, 2), await hand.fen(), await hand.isFlipped()],
    ["1.", first, false],
  );
});

test("an address that means nothing still shows a game", async (t) => {
  const hand = await open(t, `${page}#game=-4&at=99.v7.x.zz-9&retry=1`);
  assert.match(await hand.text(".note strong"), /Qxf7#/);
});

test("the author's variations, comments, signs and clocks are shown where they belong", async (t) => {
  const hand = await open(t, `${page}#game=2&at=2`);
  assert.match(await hand.text(".moves"), /e4!\?1:02:03.*On the game.*c5Sicilian.*c3Alapin\)\)After the variation/);
  assert.match(await hand.text("header"), /C44 King's Knight Opening/);
  assert.deepEqual(await hand.page.locator(".note .comment").allTextContents(), ["On the game"]);
  await hand.tap("2. c3");
  assert.match(await hand.fen(), /^rnbqkbnr\/pp1ppppp\/8\/2p5\/4P3\/2P5/);
  assert.equal(await hand.text(".note .comment"), "Alapin");
});

for (const [name, screen] of Object.entries({ PHONE, PHONE_ON_ITS_SIDE, DESKTOP })) {
  test(`on a ${name} the board and the list are in view together, even beside a long comment`, async (t) => {
    const hand = await open(t, `${page}#game=2&at=3`, screen);
    const { width, height } = screen.viewport;
    for (const [part, least] of Object.entries({
      "cg-board": 300,
      ".moves": 85,
      ".graph": 25,
      ".note": 80,
      nav: 40,
    })) {
      const box = await hand.box(part);
      assert.ok(
        box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height && box.height >= least,
        `${part} ${JSON.stringify(box)}`,
      );
    }
    assert.ok(await hand.page.$eval("nav", (nav) => nav.scrollWidth <= nav.clientWidth));
  });
}

test("the graph stays put, and a tap beside an error's dot opens that error", async (t) => {
  const hand = await open(t, `${page}#game=4`, PHONE);
  const [graph, dot] = [await hand.box(".graph"), await hand.box(".dot.blunder")];
  await hand.tapAt(dot.x - 7, graph.y + graph.height / 2);
  assert.match(await hand.text(".note strong"), /Rb2\?\?/);
  assert.deepEqual(await hand.box(".graph"), graph);
  await hand.tapAt(graph.x + (graph.width * 20) / 84, graph.y + 5);
  assert.equal(await hand.text(".note strong"), "10… Kg8");
});

test("a double click in the list opens the move under it", async (t) => {
  const hand = await open(t, `${page}#game=4`);
  const list = await hand.box(".moves");
  const [x, y] = [list.x + 70, list.y + list.height - 12];
  await hand.page.mouse.click(x, y);
  const once = await hand.fen();
  await hand.page.mouse.dblclick(x, y);
  assert.equal(await hand.fen(), once);
  assert.doesNotMatch(once, / 1$/);
});

test("a side line has its own heading, a way back, and a red arrow for the refutation", async (t) => {
  const hand = await open(t, `${page}#at=6`);
  const played = await hand.fen();
  assert.deepEqual(await hand.arrows(), ["green", "red"]);
  await hand.page.click(".note .then button");
  assert.deepEqual(await hand.arrows(), ["red"]);
  await hand.page.click(".note .best button");
  assert.match(await hand.text(".note p"), /^3… (?!Nf6)\S+ in the best line, instead of 3… Nf6/);
  await hand.tap("Back to the game");
  assert.equal(await hand.fen(), played);
  await hand.page.click(".note .best button");
  await hand.press("ArrowRight", "Escape");
  assert.equal(await hand.fen(), played);
});

test("castling in Chess960 marks the squares that the king leaves and reaches", async (t) => {
  const hand = await open(t, `${page}#game=3`);
  await hand.move("b1h1");
  assert.equal(await hand.text(".moves [aria-current]").then((text) => text.slice(0, 3)), "O-O");
  assert.deepEqual(await hand.marked(), ["b1", "g1"]);
  await hand.press("ArrowRight");
  assert.deepEqual(await hand.marked(), ["b8", "c8"]);
});

test("the picker shows the date and the round, and gives the arrow keys back", async (t) => {
  const hand = await open(t, page);
  await hand.page.focus("select");
  await hand.press("ArrowDown", "ArrowRight", "ArrowDown");
  assert.equal(await hand.page.locator("select").inputValue(), "2. Ann – Bo, 2025.03.09, round 7");
  assert.match(await hand.text(".note strong"), /^1\. e4/);
});

test("Next error says so when there is none", async (t) => {
  const hand = await open(t, `${page}#game=2`);
  await hand.tap("Next error");
  assert.equal(await hand.text(".remark"), "This game has no errors.");
  await hand.page.selectOption("select", { index: 3 });
  await hand.press("n");
  assert.match(await hand.text(".note"), /^41\. Rb2/);
  await hand.press("n");
  assert.match(await hand.text(".note"), /^There is no later error.*41\. Rb2/);
});

for (const [name, screen] of Object.entries({ touch: PHONE, mouse: DESKTOP })) {
  test(`an error is retried by ${name} before the answer is seen`, async (t) => {
    const hand = await open(t, `${page}#at=6.best.1`, screen);
    const best = (await hand.marked()).reverse();
    await hand.press("Escape", "ArrowLeft");
    const before = await hand.fen();
    await hand.press("ArrowRight");
    await hand.tap("Retry an error");
    assert.match(await hand.text(".note"), /^Black to play. Find a better move than 3… Nf6.Show the answer$/);
    assert.deepEqual(
      [await hand.fen(), await hand.arrows(), await hand.count(".reason span:visible")],
      [before, ["red"], 0],
    );
    await hand.move("a7a6");
    await hand.until(".wrong", "a6 is not Lucena's choice");
    assert.equal(await hand.fen(), before);
    await hand.move(best.sort((a, b) => b[1] - a[1]).join(""));
    await hand.until(".right", "is best");
    assert.match(await hand.text(".note"), /ignores the threat of Qxf7#/);
  });
}

test("the pieces can be moved anywhere, by pointer or keyboard", async (t) => {
  const hand = await open(t, `${page}#game=6`);
  await hand.move("a7a8");
  await hand.tap("Rook");
  await hand.press("m", ..."kh7", "Enter", "Escape");
  await hand.page.reload();
  assert.equal(await hand.fen(), "R7/7k/8/8/8/8/8/K7 w - - 1 2");
});

test("it follows the light or dark setting", { skip: isFirefox && "it cannot be set from outside" }, async (t) => {
  const ground = async (colorScheme) =>
    (await open(t, page, { ...PHONE, colorScheme })).page.evaluate(
      () => getComputedStyle(document.body).backgroundColor,
    );
  assert.deepEqual([await ground("light"), await ground("dark")], ["rgb(250, 248, 244)", "rgb(25, 24, 23)"]);
});
