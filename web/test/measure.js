// Times the app with 5,000 stored games, while it reviews: `node test/measure.js GAMES.pgn`. It is no test.

import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { test } from "node:test";

import { address, fillStore, reviewed } from "./app.js";
import { PHONE, open } from "./browser.js";

const GAMES = 10;
const STORED = 5000;
const TAPS = 20;

/** Notes when the list is first painted, and how long each tap takes to be. */
function watch() {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(".games li")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.opened = performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true });
  window.taps = [];
  const noteTap = ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => window.taps.push(performance.now() - timeStamp)));
  addEventListener("click", noteTap, { capture: true });
}

test("measure", async (t) => {
  const pgn = readFileSync(process.argv[2], "utf8").split(/(?=^\[Event )/m, GAMES);
  const entries = await reviewed(pgn.join(""), 5);
  const prepare = (page) => {
    page.setDefaultTimeout(0);
    return fillStore(page, entries, { copies: STORED / entries.length });
  };
  const hand = await open(t, address, PHONE, { prepare, script: watch });
  const { page } = hand;
  await hand.reload();
  await page.waitForFunction(() => window.opened);
  console.log(`opens in ${Math.round(await page.evaluate("opened"))} ms`);

  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpu = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.tap(".games a");
  const { x, y } = await hand.box("[aria-label=Forward]");
  const costs = [];
  for (let tap = 0; tap < TAPS; tap++) {
    const before = await cpu();
    await hand.tapAt(x + 9, y + 9);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    costs.push((await cpu()) - before);
  }
  await hand.tap("Back to the games", "link");
  console.log(await hand.text(".status span"), `at a load of ${loadavg()[0].toFixed(1)}`);
  for (const [name, times] of Object.entries({
    "to paint": await page.evaluate("taps"),
    "of the page's CPU time": costs,
  })) {
    times.sort((a, b) => a - b);
    console.log(
      `a tap takes ${Math.round(times[times.length >> 1])} ms ${name}, and at most ${Math.round(times.at(-1))}`,
    );
  }
});
