// A real browser, and a hand to work it. LUCENA names the binary, and BROWSER may name Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };
export const PHONE_ON_ITS_SIDE = { viewport: { width: 750, height: 340 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const MARKUP = "</script><img src=x onerror=alert(1)><!--<script>&amp;";

const name = process.env.BROWSER ?? "chromium";
const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
export const isFirefox = name.includes("firefox");
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath }));
export const folder = mkdtempSync(join(tmpdir(), "lucena-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function lucena(input, ...words) {
  const env = { ...process.env, LUCENA_CACHE: folder };
  const { error, stdout, stderr } = spawnSync(process.env.LUCENA, words, { input, env, encoding: "utf8" });
  assert.ifError(error);
  return { stdout, stderr };
}

let pages = 0;

/** The address of the page that a command writes for some games. */
export function written(command, games, ...options) {
  const file = join(folder, `${++pages}.html`);
  lucena(games, command, "-", "--depth", "8", "--output", file, ...options);
  return pathToFileURL(file).href;
}

/** The test fails if the page throws, logs an error, or asks for anything from elsewhere. */
export async function open(test, address, options = DESKTOP, prepare = undefined) {
  const context = await browser.newContext(options);
  const [page, surprises] = [await context.newPage(), []];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
  page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : surprises.push(dialog.message())));
  const isOwn = (url) => /^(data|blob):/.test(url) || url.startsWith(address.split("#")[0]);
  page.on("request", (request) => isOwn(request.url()) || surprises.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(surprises, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address);
  await page.waitForSelector("main");
  // In Firefox a touch from outside makes no click, so there a mouse stands in for it.
  return new Hand(page, options.hasTouch && !isFirefox);
}

class Hand {
  constructor(page, hasTouch) {
    Object.assign(this, { page, hasTouch });
  }

  text = (selector) => this.page.locator(selector).first().textContent();
  box = (selector) => this.page.locator(selector).first().boundingBox();
  count = (selector) => this.page.locator(selector).count();
  fen = () => this.page.getAttribute(".board [role=img]", "aria-label");
  until = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor();
  tapAt = (x, y) => (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));

  async tap(name, role = "button") {
    const target = this.page.getByRole(role, { name, exact: true }).first();
    await (this.hasTouch ? target.tap() : target.click());
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  isFlipped = async () => (await this.count(".orientation-black")) === 1;

  /** The board is drawn a frame late, and its pieces slide. */
  async settle() {
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    await this.page.waitForFunction(() => !document.querySelector("piece.anim, piece.fading"));
  }

  /** By two taps, or with a mouse by dragging. */
  async move(uci) {
    await this.settle();
    const [{ x, y, width }, isFlipped] = [await this.box("cg-board"), await this.isFlipped()];
    const along = (line) => ((isFlipped ? 7 - line : line) + 0.5) * (width / 8);
    const [from, to] = [0, 2].map((at) => [x + along(uci.charCodeAt(at) - 97), y + along(8 - uci[at + 1])]);
    if (this.hasTouch) {
      await this.tapAt(...from);
      await this.tapAt(...to);
    } else {
      await this.page.mouse.move(...from);
      await this.page.mouse.down();
      await this.page.mouse.move(...to, { steps: 3 });
      await this.page.mouse.up();
    }
    await this.settle();
  }

  async marked() {
    await this.settle();
    return this.page.$$eval("square.last-move", (all) =>
      all
        .filter((it) => it.checkVisibility())
        .map((it) => it.cgKey)
        .sort(),
    );
  }

  async arrows() {
    await this.settle();
    return this.page.$$eval(".cg-shapes line", (all) =>
      all.map((it) => /red|green|blue/.exec(it.parentNode.getAttribute("cgHash"))[0]).sort(),
    );
  }
}
