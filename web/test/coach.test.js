import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, MARKUP, PHONE, open, written } from "./browser.js";
import { GAMES } from "./games.js";

const [puzzles, insights] = [written("puzzles", GAMES, "--player", "Ann"), written("insights", GAMES)];

for (const [name, screen] of Object.entries({ touch: PHONE, mouse: DESKTOP })) {
  test(`a puzzle is solved by ${name}, and only then explained`, async (t) => {
    const hand = await open(t, puzzles, screen);
    for (let tries = 1; !(await hand.text(".note")).includes("Bxd1"); tries++) {
      assert.ok(tries < 20, "the puzzle is missing");
      await hand.tap("Next puzzle");
    }
    const start = await hand.fen();
    await hand.move("c3d1");
    await hand.until(".wrong", "Try again");
    assert.equal(await hand.fen(), start);
    await hand.move("c4f7");
    await hand.until(".note", "Ke7");
    await hand.page.reload();
    assert.doesNotMatch(await hand.text(".note"), /mate|Nd5/);
    await hand.move("c3d5");
    await hand.until(".right", "Solved");
    assert.match(await hand.text(".note"), /mate in 2.*Themes:/);
  });

  test(`an example in the insights opens on the board by ${name}`, async (t) => {
    const hand = await open(t, insights, screen);
    assert.equal(await hand.text("h1"), "Insights for Ann");
    assert.ok((await hand.text(".cards")).includes(MARKUP));
    assert.match(await hand.text("h3"), /too few to tell/);
    assert.deepEqual([await hand.count("img"), await hand.count(".plot circle")], [0, 2]);
    assert.ok(await hand.page.$eval("main", (main) => main.scrollWidth <= main.clientWidth));
    await hand.tap("3… Nf6??", "link");
    await hand.until(".note", "allows mate in 1");
    assert.deepEqual([await hand.marked(), await hand.isFlipped()], [["f6", "g8"], true]);
    await hand.tap("Back to the insights", "link");
    await hand.until("h1", "Insights for Ann");
  });
}

test("the solution can be asked for", async (t) => {
  const hand = await open(t, `${puzzles}#puzzle=unknown&found=9`);
  assert.doesNotMatch(await hand.text(".note"), /Themes/);
  await hand.page.selectOption("select", { index: (await hand.count("option")) - 1 });
  await hand.press("s");
  assert.match(await hand.text(".note [aria-current]"), /Qxf7#/);
});
