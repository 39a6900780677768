// It needs `npm run app` first.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { context } from "esbuild";

import { DESKTOP, MARKUP, PHONE, lucena, open } from "./browser.js";
import { GAMES } from "./games.js";

async function serve() {
  const server = await context({});
  const { port } = await server.serve({ servedir: `${import.meta.dirname}/../dist`, host: "127.0.0.1", port: 0 });
  after(() => server.dispose());
  return { address: `http://127.0.0.1:${port}/`, stop: () => server.dispose() };
}

const { address } = await serve();

async function paste(hand, games) {
  await hand.page.fill("textarea", games);
  await hand.tap("Review");
}

const reviewed = (hand, games) =>
  hand.page
    .locator("li", { hasText: "accuracy" })
    .nth(games - 1)
    .waitFor();

for (const [name, screen] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`on a ${name}, games are reviewed, kept, summed up, made into puzzles, saved and deleted`, async (t) => {
    const hand = await open(t, address, screen);
    await paste(hand, GAMES);
    await reviewed(hand, 2);
    await hand.page.reload();
    await hand.until("li", MARKUP);
    assert.deepEqual([await hand.count("li:has-text('accuracy')"), await hand.count("img")], [2, 0]);

    await hand.tap("Bo – Ann, 1-0, 2025.01.03", "link");
    await hand.tap("End");
    await hand.tap("Back");
    await hand.until(".note", "ignores the threat of Qxf7#");
    await hand.until(".assistant", "#1");
    await hand.tap("Retry an error");
    await hand.move("a7a6");
    await hand.until(".wrong", "a6 is an error too");

    await hand.tap("Insights", "link");
    await hand.until("h1", "Insights for Ann");
    await hand.tap("Puzzles", "link");
    await hand.until("select[aria-label=Puzzle]", "Bo – Ann");
    await hand.page.selectOption("select[aria-label=Puzzle]", {
      index: (await hand.count("select[aria-label=Puzzle] option")) - 1,
    });
    await hand.move("h5f7");
    await hand.until(".right", "Solved");

    await hand.tap("Games", "link");
    const [download] = await Promise.all([hand.page.waitForEvent("download"), hand.tap("Save all as PGN")]);
    assert.equal(readFileSync(await download.path(), "utf8"), lucena(GAMES, "review", "-", "--format", "pgn").stdout);
    await paste(hand, readFileSync(await download.path(), "utf8"));
    await hand.page.waitForFunction(() => !document.querySelector("textarea").value);
    assert.equal(await hand.count("li"), 2);
    await hand.tap("Delete");
    await hand.page.locator("li").nth(1).waitFor({ state: "detached" });
    await hand.page.reload();
    await hand.until("li", "Bo – Ann");
    assert.equal(await hand.count("li"), 1);
  });

  test(`on a ${name}, any move gets live lines and a reason`, async (t) => {
    const hand = await open(t, `${address}#tab=analyse`, screen);
    for (const move of ["f2f3", "e7e5", "g2g4"]) await hand.move(move);
    await hand.until(".assistant", "Qh4#");
    await hand.tap("Why?");
    await hand.until(".answer", /g4\?\? · blunder.*mate in 1/);
    const { stderr } = lucena("", "analyse", "8/8/8/8/8/8/8/8 w");
    await hand.page.fill("[aria-label=FEN]", "8/8/8/8/8/8/8/8 w");
    await hand.press("Enter");
    await hand.until(".trouble", stderr.replace("error: ", "").trim());
    await hand.until(".assistant", "Qh4#");
  });

  test(`on a ${name}, a game is played at a level and then reviewed`, async (t) => {
    const hand = await open(t, `${address}#tab=play`, screen);
    await hand.page.selectOption("[aria-label=Level]", "Level 900");
    await hand.move("e2e4");
    await hand.until(".note", /Your move.1\. e4 \S+/);
    await hand.page.reload();
    await hand.until(".note", /Your move.1\. e4 \S+/);
    await hand.tap("Games", "link");
    await hand.until("h1", "Lucena");
    await hand.tap("Play", "link");
    await hand.until(".note", /Your move.1\. e4 \S+/);
    await hand.tap("Take back");
    assert.match(await hand.fen(), /RNBQKBNR w KQkq - 0 1/);
    await hand.page.evaluate(() => (location.hash = "tab=play&level=full&moves=f2f3-e7e5-g2g4"));
    await hand.until(".note", "checkmate, 0-1");
    await hand.tap("Review the game");
    await hand.until(".moves .reason", "mate in 1");
    assert.match(await hand.text("h1"), /You – Lucena, full strength, 0-1/);
  });
}

test("it works offline once it has been loaded", async (t) => {
  const server = await serve();
  const hand = await open(t, server.address, PHONE);
  await hand.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await server.stop();
  await assert.rejects(fetch(server.address));
  await hand.page.reload();
  await paste(hand, "1. f3 e5 2. g4 Qh4#");
  await hand.until(".moves .reason", "mate in 1");
});

test("a dropped file is read in its own encoding, and a bad game gets the command line's message", async (t) => {
  const games = Buffer.from(
    '[White "Müller"]\r\n\r\n1. e4 e5 *\r\n\r\n[White "B"]\r\n\r\n1. e4 Ke4 2. d4 *\r\n',
    "latin1",
  );
  const hand = await open(t, address);
  await hand.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "club.pgn"));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    },
    [...games],
  );
  await hand.until("li", "Müller");
  const [, message] = /standard input(.*)/.exec(lucena(games, "review", "-", "--depth", "1").stderr);
  await hand.until(".trouble", `club.pgn${message}`);
});

test("an address keeps to its game when others are deleted", async (t) => {
  const hand = await open(t, address);
  await paste(hand, GAMES);
  await reviewed(hand, 2);
  const [first, second] = await hand.page.$$eval("li a", (links) => links.map((link) => link.hash));
  await hand.tap("Delete");
  await hand.page.locator("li").nth(1).waitFor({ state: "detached" });
  await hand.page.evaluate((hash) => (location.hash = hash), first);
  await hand.until(".error", "it has been deleted");
  await hand.page.evaluate((hash) => (location.hash = hash), second);
  await hand.until("h1", "Bo – Ann");
});

test("a game that is deleted in one tab is not brought back by another", async (t) => {
  const hand = await open(t, address);
  await paste(hand, GAMES);
  await reviewed(hand, 2);
  const other = await hand.page.context().newPage();
  other.on("dialog", (dialog) => dialog.accept());
  await other.goto(address);
  await other.getByRole("button", { name: "Delete all" }).click();
  await other.locator("li").first().waitFor({ state: "detached" });
  await hand.tap("Puzzles", "link");
  await hand.until("select[aria-label=Puzzle]", "Bo – Ann");
  await other.reload();
  await other.waitForSelector("textarea");
  assert.equal(await other.locator("li").count(), 0);
});

const STORES = {
  "is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  "cannot be used": () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  },
};
for (const [fault, prepare] of Object.entries(STORES)) {
  test(`a store that ${fault} is reported, and the review goes on`, async (t) => {
    const hand = await open(t, address, PHONE, prepare);
    await paste(hand, "1. f3 e5 2. g4 Qh4#");
    await hand.until(".trouble", `storage ${fault}`);
    await hand.until(".moves .reason", "mate in 1");
  });
}

test("arrows that are drawn while the board is off the screen are in place when it comes back", async (t) => {
  const hand = await open(t, address, DESKTOP);
  await paste(hand, GAMES);
  await reviewed(hand, 2);
  await hand.tap("Bo – Ann, 1-0, 2025.01.03", "link");
  await hand.tap("End");
  const display = (value) => hand.page.$eval(".board", (board, value) => (board.style.display = value), value);
  await display("none");
  await hand.tap("Back");
  await hand.until(".note", "ignores the threat of Qxf7#");
  await hand.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await display("");
  // From the middle of h5, in squares from the middle of the board, whichever way up that is.
  assert.notEqual(await hand.count(".board line:is([x1='3.5'][y1='-0.5'], [x1='-3.5'][y1='0.5'])"), 0);
});
