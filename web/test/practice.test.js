// From a user name to drills, habits and openings. The sites are stand-ins on this machine.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { openWith, reviewed, serve } from "./app.js";
import { DESKTOP, PHONE, open } from "./browser.js";
import { folder, lucena, written } from "./command.js";
import { GAMES, OPENINGS } from "./games.js";

const DAY = 24 * 3600_000;
const gameOf = (white, black, moves, tag = "") =>
  `[White "${white}"]\n[Black "${black}"]\n[Date "2025.01.03"]\n${tag}\n${moves}\n\n`;
const SCHOLARS = gameOf("Bo", "Ann", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
const FOOLS = gameOf("Ann", "Cy", "1. f3 e5 2. g4 Qh4# 0-1");

/** The app, with both sites replaced by one other server, which answers by path and notes each request. */
async function openWithSites(test, screen, replies) {
  const requests = [];
  const sites = await serve((path, _, query) => {
    requests.push(`${path}?${query}`);
    return {
      status: path in replies ? 200 : 404,
      headers: { "Access-Control-Allow-Origin": "*" },
      body: replies[path] ?? "",
    };
  });
  const app = await serve(
    (path, body) =>
      path === "/" && { body: body.toString().replace(/https:\/\/(lichess\.org|api\.chess\.com)/g, sites.address) },
  );
  return { hand: await open(test, app.address, screen, { expected: /404/, spoils: true }), requests };
}

async function fetchGames(hand, name) {
  await hand.page.fill("[aria-label='User name']", name);
  await hand.tap("Get my games");
}

/** The drills as the command lists them, by position. */
function listed(games, ...options) {
  const lines = lucena(games, "drill", "-", "--player", "Ann", "--list", "--format", "json", ...options)
    .stdout.trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

test("a user name leads to drills, and a day later the failed one is due and the solved one is not", async (t) => {
  const replies = { "/api/games/user/Ann": SCHOLARS + gameOf("Ann", "Di", "1. e4 *", '[Variant "Atomic"]\n') };
  const { hand, requests } = await openWithSites(t, PHONE, replies);
  await fetchGames(hand, "Nobody");
  await hand.until(".trouble", "Lichess has no player Nobody");
  await hand.tap("Dismiss");
  await fetchGames(hand, "Ann");
  await hand.until(".message", /1 new game.*left out 1 game/);
  replies["/api/games/user/Ann"] = FOOLS + SCHOLARS;
  await hand.tap("Get new games");
  await hand.untilCount(".games .accuracy", 4);
  assert.match(requests.at(-1), /^\/api\/games\/user\/Ann\?.*since=\d+/);

  await hand.tap("Practice", "link");
  await hand.page.click("button:has-text('Start')");
  const drills = listed(FOOLS + SCHOLARS);
  const asked = [];
  for (const isSolved of [true, false]) {
    await hand.until("h1", `Drill ${asked.length + 1} of`);
    const prompt = await hand.text(".note p");
    const fen = await hand.fen();
    const drill = drills.find((known) => known.fen === fen && known.prompt === prompt);
    asked.push(drill);
    if (drill.kind === "safety") await hand.tap(drill.is_safe === isSolved ? "Safe" : "Unsafe");
    else await hand.move(isSolved ? drill.accepted[0] : drill.fen.includes(" w ") ? "a2a3" : "a7a6");
    await hand.until(isSolved ? "h2.right" : "h2.wrong");
    if (!isSolved && drill.kind !== "safety") await hand.tap("Show the answer");
    await hand.tap("Next");
  }
  await hand.go("tab=practice");
  await hand.until(".figures", /Due again0.*For later2/);

  await hand.page.addInitScript((day) => {
    const { now } = Date;
    Date.now = () => now() + day;
  }, DAY);
  await hand.reload();
  await hand.until(".figures", /Due again1.*For later1/);
  await hand.page.click("button:has-text('Start')");
  await hand.until("cg-board");
  assert.deepEqual([await hand.fen(), await hand.text(".note p")], [asked[1].fen, asked[1].prompt]);
  await hand.menu("Open its game");
  await hand.until("h1", "Ann");
  await hand.tap("Back to the drills", "link");
  await hand.until("h1", "Drill 1 of");

  await hand.go("tab=settings");
  writeFileSync(`${folder}/progress`, await hand.download("Save the progress"));
  const later = listed(FOOLS + SCHOLARS, "--progress", `${folder}/progress`).filter(({ state }) => state === "later");
  assert.deepEqual(later.map(({ id }) => id).sort(), asked.map(({ id }) => id).sort());
});

test("games come from Chess.com too", async (t) => {
  const { hand } = await openWithSites(t, DESKTOP, {
    "/pub/player/ann/games/archives": JSON.stringify({
      archives: ["https://api.chess.com/pub/player/ann/games/2025/01"],
    }),
    "/pub/player/ann/games/2025/01": JSON.stringify({ games: [{ pgn: FOOLS, rules: "chess", end_time: 1735900000 }] }),
  });
  await hand.tap("Chess.com");
  await fetchGames(hand, "Ann");
  await hand.until(".games li", /^LostAnn/);
  await hand.go("tab=settings");
  await hand.tap("Forget Ann");
  await hand.go("tab=games");
  assert.equal(await hand.count("[aria-label='Get new games']"), 0);
});

test("a habit has advice, a trend and its own drills, and the games can be filtered", async (t) => {
  const hand = await openWith(t, await reviewed(GAMES), DESKTOP, "tab=insights");
  const [habit] = JSON.parse(lucena(GAMES, "insights", "-", "--depth", "8", "--format", "json").stdout).habits;
  await hand.until(".habit");
  for (const text of [habit.title, habit.advice, habit.trend.text])
    assert.ok((await hand.text(".habit")).includes(text), text);
  await hand.page.selectOption("[aria-label=Colour]", "White");
  await hand.until("[role=alert]");
  await hand.page.selectOption("[aria-label=Colour]", "Black");
  await hand.tap("Drill it");
  await hand.tap("Hint");
  await hand.until(".note .comment");
  await hand.press("s");
  await hand.until(".note", habit.title);
});

async function walkTheTree(hand) {
  await hand.until(".continuations", /e43/);
  await hand.move("e2e4");
  assert.match(await hand.text(".continuations"), /e52.*c51/);
  await hand.tap("Forward");
  await hand.page.click(".continuations .move");
  await hand.press("ArrowRight");
  await hand.until(".continuations .move", /Qxe5\+2.*An error in 2 games.*queen/);
  await hand.press("Home");
  await hand.page.click("button.remark:has-text('Qxe5')");
  await hand.until(".continuations .move", "Qxe5+");
  await hand.tap("Black");
  assert.equal(await hand.isFlipped(), true);
}

test("the opening tree is walked on the board of the page", async (t) => {
  await walkTheTree(await open(t, written("openings", OPENINGS, "--player", "Ann"), PHONE));
});

test("the opening tree is walked in the app, and says where games left the repertoire", async (t) => {
  const hand = await openWith(t, await reviewed(OPENINGS), DESKTOP, "tab=openings");
  await walkTheTree(hand);
  await hand.menu("Your repertoire");
  await hand.page.fill("textarea", "1. e4 e5 (1... c5 2. c3) 2. Nf3 *");
  await hand.tap("Save");
  await hand.go("tab=openings&color=white&line=e2e4-e7e5");
  await hand.page.click("a.remark:has-text('Qh5')");
  await hand.until(".note h2", "1… e5");
});
