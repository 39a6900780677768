// Nothing is lost: the store, two tabs at once, backups, and the copy that works offline.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { address, fillStore, openWith, paste, reviewed, serve } from "./app.js";
import { DESKTOP, PHONE, open } from "./browser.js";
import { lucena } from "./command.js";
import { FOOLS_MATE, GAMES, MARKUP } from "./games.js";

const entries = await reviewed(GAMES);
const scholars = `game=${entries[1].id}`;

test("games are reviewed once however often Review is pressed, and saved as the command writes them", async (t) => {
  const hand = await open(t, address, PHONE);
  await hand.tap("Paste or open games");
  await hand.page.fill("textarea", GAMES);
  await hand.page.$eval("dialog .actions .primary", (button) => [button.click(), button.click()]);
  await hand.untilCount(".games .accuracy", 4);
  await hand.reload();
  await hand.until(".games", MARKUP);
  assert.deepEqual([await hand.count(".games li"), await hand.count("main img")], [2, 0]);
  await hand.tap("Settings", "link");
  const pgn = (await hand.download("Save all as PGN")).toString();
  assert.equal(pgn, lucena(GAMES, "review", "-", "--format", "pgn").stdout);
  await hand.drop("again.pgn", pgn.replace("1. e4 ", "1. e4 {Best by test} "));
  await hand.until(".message", "0 new games. 2 were here already.");
  await hand.go(`game=${entries[0].id}&at=1`);
  await hand.until(".note .comment", "Best by test");
});

test("every tab follows the store", async (t) => {
  const first = await openWith(t, entries, DESKTOP, `${scholars}&at=2`);
  const second = await first.newTab();
  await first.type("f4");
  await second.until(".moves", "2. f4");
  await second.type("d4");
  await first.until(".moves", /2\. f4.*2\. d4/);

  await second.menu("Delete the game");
  await second.tap("Delete");
  await first.until("main", "It has been deleted");
  await first.tap("Games", "link");
  await paste(first, entries[1].pgn);
  await first.until(".scorecard");
  await first.reload();
  await first.until("h1", "Bo – Ann");
  assert.equal(await first.count(".moves .aside"), 0);

  await first.drop("fool.pgn", FOOLS_MATE);
  await second.untilCount(".games li", 3);
  await second.tap("Settings", "link");
  assert.equal((await second.download("Save all as PGN")).toString().match(/\[White /g).length, 3);
});

test("a store of version 1 opens whole, and its addresses still lead to its games", async (t) => {
  const old = JSON.parse(readFileSync(`${import.meta.dirname}/store-1.json`));
  let isEngineHeldBack = true;
  const server = await serve((path) => (isEngineHeldBack && path === "/lucena.wasm" ? { status: 503 } : undefined));
  const hand = await open(t, `${server.address}#game=${old[0].id}&at=6`, DESKTOP, {
    prepare: (page) => fillStore(page, old, { at: server.address }),
    expected: /503/,
  });
  assert.equal(await hand.text(".reason"), old[0].game.moves[5].reason.text);
  assert.match(await hand.text(".moves"), /My favourite/);

  await hand.until(".trouble", "The engine could not be loaded");
  isEngineHeldBack = false;
  await hand.tap("Try again");
  await hand.tap("Games", "link");
  await hand.untilCount(".games .accuracy", 4);
  await hand.drop("same.pgn", old[0].pgn + old[1].pgn);
  await hand.until(".message", "2 were here already");
  await hand.go(`tab=puzzles&player=ann&puzzle=${old[0].puzzles.black[0].id}`);
  await hand.until(".note", "3… Nf6");
});

test("a backup restores everything on another device, and removes nothing", async (t) => {
  const hand = await openWith(t, entries, DESKTOP, `${scholars}&at=2`);
  await hand.until("cg-board");
  await hand.press("c", ..."mine", "Escape");
  await hand.go("tab=analyse&at=0.h2h4.1");
  await hand.go("tab=games");
  await hand.until(".notice", "has not promised to keep your games");
  await hand.page.click(".notice");
  await hand.tap("Off");
  const backup = await hand.download("Save a backup");

  const other = await openWith(t, await reviewed(FOOLS_MATE));
  await other.drop("cut.backup", backup.subarray(0, -20));
  await other.until(".trouble", "damaged or cut short");
  await other.drop("whole.backup", backup);
  await other.untilGone(".trouble");
  await other.reload();
  assert.equal(await other.count(".games .accuracy"), 6);
  await other.go(`${scholars}&at=2`);
  await other.until(".note .comment", /^mine$/);
  await other.go("tab=analyse");
  await other.until(".moves", "h4");
  await other.go("tab=settings");
  assert.equal(await other.text("[aria-pressed=true]"), "Off");
});

test("a dropped file is read in its own encoding, and a bad game gets the command line's message", async (t) => {
  const games = Buffer.from(
    '[White "Müller"]\r\n\r\n1. e4 e5 *\r\n\r\n[White "B"]\r\n\r\n1. e4 Ke4 2. d4 *\r\n',
    "latin1",
  );
  const hand = await open(t, address);
  await hand.drop("club.pgn", games);
  await hand.until("li", "Müller");
  const [, message] = /standard input(, game 2.*)/.exec(lucena(games, "review", "-", "--depth", "1").stderr);
  await hand.until(".trouble", `club.pgn${message}`);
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
for (const [fault, script] of Object.entries(STORES)) {
  test(`a store that ${fault} is reported, and the review goes on`, async (t) => {
    const hand = await open(t, address, DESKTOP, { script });
    await hand.drop("fool.pgn", FOOLS_MATE);
    await hand.until(".trouble", `storage ${fault}`);
    await hand.until(".moves .blunder", "g4??");
  });
}

test("it works offline, even from a host that redirects index.html, and a new version announces itself", async (t) => {
  let version = "";
  const server = await serve((path, body) => {
    if (path === "/index.html") return { status: 308, headers: { Location: "/" } };
    if (path === "/offline.js") return { body: body.toString().replace('VERSION = "', `VERSION = "${version}`) };
    if (path === "/") return { body: body.toString().replace("<body", `<body data-version="${version}"`) };
  });
  const hand = await open(t, `${server.address}index.html`, DESKTOP, { spoils: true });
  await hand.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await hand.reload();
  const manifest = await (await fetch(`${server.address}manifest.json`)).json();
  for (const { src } of manifest.icons) assert.ok((await fetch(server.address + src)).ok);

  version = "later";
  await hand.page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
  await hand.tap("Reload");
  await hand.until("[data-version=later] main");

  server.stop();
  await assert.rejects(fetch(server.address));
  await hand.page.goto(`${server.address}index.html`);
  await paste(hand, FOOLS_MATE);
  await hand.until(".moves .blunder", "g4??");
});
