// Adding games to the store, and taking them out.

import type { Games } from "../../../bindings/wasm/js/index";
import type { Game, Saved } from "../model";
import { NO_NOTES, absorb } from "../study/notes";
import { pgnOf } from "../study/pgn";
import { savePgn } from "../ui/files";
import { messageOf } from "../ui/overlays";
import { redrawSoon } from "../ui/redraw";
import type { Transaction } from "./database";
import { BUILD, Engine, collect } from "./engine";
import { askToPersist } from "./persistence";
import { type Entry, type Summary, summarise } from "./records";
import { store } from "./store";

const GAMES_IN_A_TRANSACTION = 50;

/** What became of some games. It is filled in as they are read. */
export class Added {
  /** Those of all the games that could be read, new or not. */
  readonly ids: string[] = [];
  fresh = 0;
  readonly faults: string[] = [];
  readonly remarks: string[] = [];
  /** Games that come from a site can be stopped. */
  abort?: AbortController;

  fail(error: unknown): void {
    if (!this.abort?.signal.aborted) this.faults.push(messageOf(error));
  }
}

/** It reads games, so that a long file holds up neither the board nor the reviews. */
export const reader = new Engine();

let additions = 0;
/** It sorts in the order of adding. */
const timeOfAdding = () => `${new Date().toISOString()}-${String(additions++).padStart(8, "0")}`;

/** Changes a game, unless it has been deleted. */
export function changeEntry(id: string, change: (entry: Entry) => Entry, reviewedBy?: string): Promise<void> {
  return store.transact(async (transaction) => {
    const [old, summary] = await Promise.all([transaction.get("games", id), transaction.get("summaries", id)]);
    if (!old || !summary) return;
    const entry = change(old);
    transaction.put("games", id, entry);
    transaction.put("digests", id, entry.game.digest);
    transaction.put("summaries", id, {
      ...summarise(entry, "", reviewedBy ?? summary.reviewedBy ?? BUILD),
      order: summary.order,
    });
  });
}

let identifying: Promise<void> | undefined;

/** Games from version 1 of the store are read again, for their identities and those of their players. */
export function identifyOldGames(): Promise<void> {
  const identify = async () => {
    for (const { id } of store.games.filter(({ identity }) => identity === undefined)) {
      const entry = await store.database.get("games", id);
      const [game] = entry ? await reader.use((engine) => collect(engine.read(entry.pgn))).catch(() => []) : [];
      if (game && !("error" in game))
        await changeEntry(id, (old) => ({ ...old, game: { ...old.game, id: game.id, player_ids: game.player_ids } }));
    }
  };
  return (identifying ??= identify());
}

export const idsByIdentity = () => new Map(store.games.map(({ identity, id }) => [identity, id]));

/** Another copy of a game adds only its comments and variations, as notes. Returns whether the game is new. */
async function addGame(transaction: Transaction, id: string, game: Game & Saved): Promise<boolean> {
  const known = await transaction.get("games", id);
  if (known) {
    const notes = (await transaction.get("notes", id)) ?? NO_NOTES;
    const merged = known.pgn === game.pgn ? notes : absorb(known.game, game)(notes);
    if (merged !== notes) transaction.put("notes", id, merged);
  } else {
    const entry = { id, pgn: game.pgn, game, puzzles: {} };
    transaction.put("games", id, entry);
    transaction.put("summaries", id, summarise(entry, timeOfAdding(), BUILD));
  }
  return !known;
}

export async function addGames(games: Games, added = new Added()): Promise<Added> {
  await identifyOldGames();
  const known = idsByIdentity();
  const batch = new Map<string, Game & Saved>();
  const flush = async () => {
    await store.transact(async (transaction) => {
      for (const [id, game] of batch) added.fresh += Number(await addGame(transaction, id, game));
    });
    added.ids.push(...batch.keys());
    batch.clear();
    redrawSoon();
  };
  try {
    await reader.use(async (engine) => {
      for await (const game of engine.read(games)) {
        if ("error" in game) {
          added.faults.push(`game ${game.number}, ${game.error}`);
          continue;
        }
        const id = known.get(game.id) ?? game.id;
        if (batch.has(id) || batch.size >= GAMES_IN_A_TRANSACTION) await flush();
        batch.set(id, game);
      }
    });
  } catch (error) {
    added.faults.push(messageOf(error));
  }
  await flush();
  if (added.fresh > 0) askToPersist();
  return added;
}

export function deleteGames(ids: string[]): Promise<void> {
  return store.transact((transaction) => {
    for (const id of ids)
      for (const table of ["games", "summaries", "digests", "notes"] as const) transaction.put(table, id, undefined);
  });
}

/** The games in full, a few at a time. One that has been deleted is left out. */
export async function* entriesOf(games: readonly Summary[]): AsyncGenerator<Entry> {
  for (let start = 0; start < games.length; start += GAMES_IN_A_TRANSACTION) {
    const some = games.slice(start, start + GAMES_IN_A_TRANSACTION);
    for (const entry of await Promise.all(some.map(({ id }) => store.database.get("games", id))))
      if (entry) yield entry;
  }
}

/** With their reviews and the user's notes, the oldest first. */
export async function saveAsPgn(name: string, games: readonly Summary[]): Promise<void> {
  const texts = [];
  for await (const { id, game } of entriesOf(games.toReversed())) texts.push(pgnOf(game, store.notes(id)));
  savePgn(name, texts);
}
