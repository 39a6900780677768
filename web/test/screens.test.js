// Every screen, on a phone and on a desktop: nothing sticks out, no control is too small, and axe finds no serious fault.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { address, openWith, reviewed } from "./app.js";
import { DESKTOP, PHONE, isFirefox, open } from "./browser.js";
import { GAMES, TWO_BLUNDERS } from "./games.js";

const LEAST_TARGET = 44;
const entries = await reviewed(GAMES + TWO_BLUNDERS);
const game = `game=${entries[2].id}`;

/** The address of each, what shows that it is ready, and the buttons to press there. */
const SCREENS = [
  ["tab=games", ".games"],
  ["tab=games", ".games", "Add games"],
  ["tab=settings", ".card"],
  [game, ".scorecard"],
  [`${game}&at=5`, ".reason"],
  [`${game}&at=5`, ".reason", "More"],
  [`${game}&at=5&retry=1&guide=1`, ".note h2"],
  [`${game}&at=5&task=5`, ".lines"],
  ["tab=insights", ".habit"],
  ["tab=puzzles", "cg-board"],
  ["tab=practice", ".figures"],
  ["tab=drills", "cg-board", "Hint"],
  ["tab=openings&color=black&line=e2e4", ".continuations"],
  ["tab=analyse&fen=6k1/8/6K1/8/8/8/8/R7 w - - 0 1&at=0.a1b1.1", ".engine .move"],
  ["tab=analyse&edit=r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", ".palette"],
  ["tab=play&new=1", ".start"],
  ["tab=play&moves=e2e4-e7e5", ".line .move"],
];

function faultsOfLayout(leastTarget) {
  const faults = [];
  for (const control of document.querySelectorAll("a, button, input, select, textarea")) {
    const { width, height } = control.getBoundingClientRect();
    if (control.checkVisibility() && Math.min(width, height) < leastTarget - 0.1)
      faults.push(`${control.outerHTML} is ${width} by ${height}`);
  }
  for (const part of document.querySelectorAll("main, .controls, .controls .button, .note, .card, dialog")) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${part.className} is too wide: ${part.textContent}`);
  }
  for (const part of document.querySelectorAll(".board, .note h2, .reason, .controls")) {
    const { top, bottom } = part.getBoundingClientRect();
    const floor = part.closest(".panel")?.getBoundingClientRect().bottom ?? innerHeight;
    if (top < 0 || bottom > floor + 1) faults.push(`${part.className} is out of sight`);
  }
  return faults;
}

async function faultsOf(hand) {
  await hand.page.evaluate(`window.axe ? undefined : void (function () {${axe.source}})()`);
  const { violations } = await hand.page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return [
    ...serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
    ...(await hand.page.evaluate(faultsOfLayout, hand.screen.hasTouch ? LEAST_TARGET : 0)),
  ];
}

// Firefox's colours cannot be set from outside.
for (const [name, screen] of Object.entries({
  phone: PHONE,
  desktop: { ...DESKTOP, ...(!isFirefox && { colorScheme: "dark" }) },
})) {
  test(`every screen is fit for a ${name}`, async (t) => {
    const faults = await faultsOf(await open(t, address, screen));
    const hand = await openWith(t, entries, screen);
    for (const [hash, ready, ...buttons] of SCREENS) {
      await hand.go(hash.replaceAll(" ", "+"));
      await hand.until(ready);
      for (const button of buttons) await hand.tap(button);
      faults.push(...(await faultsOf(hand)).map((fault) => `${hash}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  });
}

test("a game is added, reviewed with the guide and deleted by keyboard alone", async (t) => {
  const hand = await open(t, address);
  const choose = async (name) => {
    await hand.page.getByRole("button", { name, exact: true }).first().waitFor();
    const focused = () =>
      hand.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim());
    for (let presses = 0; (await focused()) !== name; presses++) {
      assert.ok(presses < 30, `Tab never reaches ${name}`);
      await hand.press(name === "More" ? "Shift+Tab" : "Tab");
    }
    await hand.press("Enter");
  };
  await choose("Paste or open games");
  await hand.page.keyboard.insertText("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
  await choose("Review");
  await choose("Guided review");
  await hand.type("g6");
  await hand.until("h2.right");
  await choose("Go on");
  await choose("More");
  await choose("Delete the game");
  await choose("Delete");
  await hand.until(".welcome");
});
