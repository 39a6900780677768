// The app on a server of its own. It needs `npm run app` first.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { Lucena } from "../../bindings/wasm/dist/node.js";
import { open } from "./browser.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** `alter` may answer a request in its own way, as `{ status, headers, body }`. */
export async function serve(alter = () => undefined) {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const file = pathname === "/" ? "/index.html" : pathname;
    const usual =
      file === "/blank.html"
        ? '<link rel="icon" href="data:,">'
        : await readFile(`${import.meta.dirname}/../dist${file}`).catch(() => undefined);
    // Keeping the copy for working offline is costly, and only one test needs it.
    const {
      status,
      headers,
      body = usual,
    } = alter(pathname, usual, searchParams) || (file === "/offline.js" ? { body: "" } : {});
    response.writeHead(status ?? (body === undefined ? 404 : 200), {
      "Content-Type": TYPES[extname(file)] ?? "text/plain",
      ...headers,
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  server.unref();
  return { address: `http://127.0.0.1:${server.address().port}/`, stop };
}

export const { address } = await serve();

/** Games as version 1 of the store held them, reviewed with little effort. */
export async function reviewed(pgn, depth = 8) {
  const engine = new Lucena();
  const entries = [];
  for await (const game of engine.review(pgn, { depth }))
    entries.push({ id: game.id, pgn: game.pgn, game: { ...game, digest: undefined }, puzzles: {} });
  engine.close();
  return entries;
}

/** Puts games in a store of version 1, which is the simplest. `copies` of each get other ids and dates. */
export async function fillStore(page, entries, { at = address, copies = 1 } = {}) {
  await page.goto(`${at}blank.html`);
  const fill = ([json, copies]) =>
    new Promise((resolve) => {
      const request = indexedDB.open("lucena", 1);
      request.onupgradeneeded = () => {
        const games = request.result.createObjectStore("games", { keyPath: "id" });
        for (const entry of JSON.parse(json)) {
          for (let copy = 0; copy < copies; copy++) games.put(copy ? { ...entry, id: `${entry.id}-${copy}` } : entry);
        }
      };
      request.onsuccess = () => resolve(request.result.close());
    });
  await page.evaluate(fill, [JSON.stringify(entries), copies]);
}

/** The app with some games in it, once it has brought their reviews up to date. */
export async function openWith(test, entries, screen, hash) {
  const hand = await open(test, address, screen, { prepare: (page) => fillStore(page, entries) });
  await hand.untilCount(".games li", Math.min(entries.length, 40));
  await hand.untilGone(".status");
  if (hash) await hand.go(hash);
  return hand;
}

export async function paste(hand, games) {
  await hand.tap((await hand.count(".welcome")) > 0 ? "Paste or open games" : "Add games");
  await hand.page.fill("textarea", games);
  await hand.tap("Review");
}
