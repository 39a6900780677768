// A real browser, and a hand to work it. BROWSER may name Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after } from "node:test";

import { chromium, firefox } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
export const PHONE_ON_ITS_SIDE = { viewport: { width: 750, height: 340 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const name = process.env.BROWSER ?? "chromium";
const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
export const isFirefox = name.includes("firefox");
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--disable-gpu"] }));
after(() => browser.close());

const isLocal = (url) => /^(data:|blob:|file:|http:\/\/127\.0\.0\.1:)/.test(url);

/** A new tab costs more than most tests do, so each screen's is emptied and used again. */
const spareTabs = new Map();

async function newTab(screen) {
  const context = await browser.newContext({ ...screen, ...(!isFirefox && { reducedMotion: "reduce" }) });
  const surprises = [];
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
  context.on("page", (page) => {
    page.on("pageerror", (error) => surprises.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
    page.on("dialog", (dialog) => surprises.push(dialog.message()));
    page.on("request", (request) => isLocal(request.url()) || surprises.push(request.url()));
  });
  return { context, surprises, page: await context.newPage() };
}

async function empty({ context, page }, address) {
  for (const other of context.pages()) if (other !== page) await other.close();
  await page.goto(new URL("blank.html", address).href);
  await page.evaluate(() => {
    localStorage.clear();
    return new Promise((resolve) => (indexedDB.deleteDatabase("lucena").onsuccess = () => resolve()));
  });
}

/**
 * The test fails if the page throws, logs an error that is not `expected`, or asks for anything from elsewhere.
 * `prepare` is given the page before it goes to the address. A test that leaves more behind than stored data must say
 * that it `spoils` the tab.
 */
export async function open(
  test,
  address,
  screen = DESKTOP,
  { prepare, expected, script, spoils = Boolean(script) } = {},
) {
  const tab = spareTabs.get(screen) ?? (await newTab(screen));
  spareTabs.delete(screen);
  test.after(async () => {
    if (spoils || spareTabs.has(screen)) await tab.context.close();
    else await empty(tab, address).then(() => spareTabs.set(screen, tab));
    assert.deepEqual(
      tab.surprises.splice(0).filter((text) => !expected?.test(text)),
      [],
    );
  });
  const hand = new Hand(tab.page, screen);
  if (script) await hand.page.addInitScript(script);
  await prepare?.(hand.page);
  await hand.page.goto(address);
  await hand.until("main");
  return hand;
}

class Hand {
  constructor(page, screen) {
    // In Firefox a touch from outside makes no click, so there a mouse stands in for it.
    Object.assign(this, { page, screen, hasTouch: screen.hasTouch && !isFirefox });
  }

  text = (selector) => this.page.locator(selector).first().textContent();
  texts = (selector) => this.page.locator(selector).allTextContents();
  box = (selector) => this.page.locator(selector).first().boundingBox();
  count = (selector) => this.page.locator(selector).count();
  fen = () => this.page.getAttribute(".board [role=img]", "aria-label");
  until = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor();
  untilGone = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor({ state: "detached" });
  untilCount = (selector, count) =>
    this.page.waitForFunction(([all, count]) => document.querySelectorAll(all).length === count, [selector, count]);
  tapAt = (x, y) => (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  isFlipped = async () => (await this.count(".orientation-black")) === 1;

  /** Another tab of the same browser. */
  async newTab(address = this.page.url()) {
    const hand = new Hand(await this.page.context().newPage(), this.screen);
    await hand.page.goto(address);
    await hand.until("main");
    return hand;
  }

  async go(hash) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => setTimeout(resolve), { once: true });
          if (location.hash === `#${hash}`) resolve();
          else location.hash = hash;
        }),
      hash,
    );
  }

  /** The app stores each change within moments, and a test is quicker than a person. */
  async reload() {
    await this.stored();
    await this.page.reload();
    await this.until("main");
  }

  /** A read has to wait for every write that was begun before it. */
  async stored() {
    await this.page.evaluate(async () => {
      if (location.protocol === "file:") return;
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("lucena"));
      await done(database.transaction("settings").objectStore("settings").count());
      database.close();
    });
  }

  async tap(name, role = "button") {
    const within = (await this.count("dialog")) > 0 ? this.page.locator("dialog") : this.page;
    const target = within.getByRole(role, { name, exact: true }).first();
    await (this.hasTouch ? target.tap() : target.click());
  }

  async menu(name) {
    await this.tap("More");
    await this.tap(name);
  }

  /** The bytes of the file that a button saves. */
  async download(name) {
    if (isFirefox) return this.catchDownload(name);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(name)]);
    return readFileSync(await download.path());
  }

  /** Firefox does not tell of a download, so the file is taken on its way there. */
  async catchDownload(name) {
    await this.page.evaluate(() => {
      window.saved = undefined;
      URL.createObjectURL = (file) => void (window.saved = file);
      HTMLAnchorElement.prototype.click = () => undefined;
    });
    await this.tap(name);
    await this.page.waitForFunction(() => window.saved);
    return Buffer.from(await this.page.evaluate(async () => [...new Uint8Array(await window.saved.arrayBuffer())]));
  }

  async drop(name, bytes) {
    const drop = ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    };
    await this.page.evaluate(drop, [name, Buffer.from(bytes).toString("base64")]);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Makes moves by keyboard. */
  async type(...moves) {
    await this.press("m");
    for (const move of moves) await this.press(...move, "Enter");
    await this.press("Escape");
  }

  /** The board is drawn a frame late, and its pieces slide. */
  async settle() {
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    await this.page.waitForFunction(() => !document.querySelector("piece.anim, piece.fading"));
  }

  async middleOf(square) {
    const { x, y, width } = await this.box("cg-board");
    const isFlipped = await this.isFlipped();
    const along = (line) => ((isFlipped ? 7 - line : line) + 0.5) * (width / 8);
    return [x + along(square.charCodeAt(0) - 97), y + along(8 - square[1])];
  }

  /** By two taps, or with a mouse by dragging. */
  async move(uci, button = "left") {
    await this.settle();
    const from = await this.middleOf(uci);
    const to = await this.middleOf(uci.slice(2));
    if (this.hasTouch) {
      await this.tapAt(...from);
      await this.tapAt(...to);
    } else {
      await this.page.mouse.move(...from);
      await this.page.mouse.down({ button });
      await this.page.mouse.move(...to, { steps: 3 });
      await this.settle();
      await this.page.mouse.up({ button });
    }
    await this.settle();
  }

  async marked() {
    await this.settle();
    const squares = (all) => all.filter((square) => square.checkVisibility()).map((square) => square.cgKey);
    return (await this.page.$$eval("square.last-move", squares)).sort();
  }

  async arrows() {
    await this.settle();
    const colours = (all) => all.map((line) => /red|green|blue|yellow/.exec(line.parentNode.getAttribute("cgHash"))[0]);
    return (await this.page.$$eval(".cg-shapes line", colours)).sort();
  }
}
