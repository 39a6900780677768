// Games against the engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { address } from "./app.js";
import { DESKTOP, PHONE, open } from "./browser.js";

async function start(test, screen, ...choices) {
  const hand = await open(test, `${address}#tab=play`, screen);
  await hand.page.selectOption("[aria-label=Level]", "Level 900");
  for (const choice of [...choices, "Start the game"]) await hand.tap(choice);
  await hand.until("cg-board");
  return hand;
}

test("a game outlasts its tab, stray keys and a new game, under its own level and side", async (t) => {
  const first = await start(t, DESKTOP);
  await first.move("e2e4");
  await first.untilCount(".line .move", 2);
  await first.press("g", "3", "t", "r", "n");
  await first.stored();
  await first.page.goto("about:blank");
  const hand = await first.newTab(`${address}#tab=play`);
  assert.equal(await hand.count(".line .move"), 2);
  await hand.tap("Back");
  assert.match(await hand.fen(), / b KQkq /);

  await hand.menu("New game");
  await hand.page.selectOption("[aria-label=Level]", "Level 2400 · Master");
  await hand.tap("Black");
  await hand.tap("Start the game");
  await hand.until(".far", "level 2400");
  await hand.tap("Games", "link");
  assert.deepEqual(await hand.texts(".games b"), ["You", "Lucena, level 900"]);
});

test("a premove is played after the reply, a move can be taken back, and resigning leads to the review", async (t) => {
  const hand = await start(t, PHONE, "5+3");
  // The engine's reply is held back for as long as the page is out of sight.
  const setHidden = (value) =>
    hand.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await hand.move("g1f3");
  await hand.move("b1c3");
  await hand.until("square.current-premove");
  await setHidden(false);
  await hand.untilCount(".line .move", 4);
  assert.equal((await hand.texts(".line .move"))[2], "2. Nc3");
  await hand.tap("Take back");
  assert.equal(await hand.count(".line .move"), 2);
  await hand.until(".near time.running", /^4:5/);
  await hand.tap("Resign");
  await hand.tap("Resign");
  await hand.until(".note", /You lost0–1White resigned/);
  await hand.tap("Review it");
  await hand.until(".scorecard");
  assert.equal(await hand.text(".near time"), "5:00");
});

test("a game of Chess960 is lost on time, and sounds can be turned off", async (t) => {
  const hand = await start(t, DESKTOP, "3+2", "Chess960");
  const listen = () => {
    window.tones = 0;
    OscillatorNode.prototype.start = () => window.tones++;
    OscillatorNode.prototype.stop = () => undefined;
  };
  await hand.page.evaluate(listen);
  assert.match(await hand.fen(), /^(?=\w*r\w*k\w*r)(?=\w*b(\w\w)*b)\w{8}\/p{8}/);
  await hand.move("e2e3");
  await hand.untilCount(".line .move", 2);
  await hand.menu("Turn sounds off");
  await hand.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 181_000;
  });
  await hand.until(".note", /You lost.*White ran out of time. The game is kept/);
  assert.equal(await hand.page.evaluate("tones"), 2);
});

test("an address that holds a whole game takes it up, and its end is kept unasked", async (t) => {
  const hand = await open(t, `${address}#tab=play&level=full&moves=f2f3-e7e5-g2g4`);
  await hand.until(".note", /You lost0–1.*checkmate. The game is kept/);
  await hand.reload();
  await hand.tap("Games", "link");
  assert.equal(await hand.count(".games li"), 1);
  assert.match(await hand.text(".games li"), /^LostYou.*Lucena, full strength/);
});
