// Games and their reviews, kept in the browser. If it refuses, they last until the page is closed.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { Game, Puzzle, Review, Saved } from "../model";

/** Any change to `Entry` needs a higher number, and a step in `upgrade` from each earlier one. */
const VERSION = 1;

export interface Entry {
  /** Sorts in the order of adding. */
  id: string;
  /** The game as it was added. */
  pgn: string;
  game: (Game | Review) & Saved;
  /** From the errors of each side, once they have been looked for. */
  puzzles: { white?: Puzzle[]; black?: Puzzle[] };
}

interface Schema extends DBSchema {
  games: { key: string; value: Entry };
}

export class Store {
  private database: IDBPDatabase<Schema> | undefined;
  private persistence: Promise<boolean> | undefined;

  constructor(private readonly report: (trouble: string) => void) {}

  async load(): Promise<Entry[]> {
    const entries = await this.attempt(async () => {
      this.database = await openDB<Schema>("lucena", VERSION, {
        upgrade: (database) => database.createObjectStore("games", { keyPath: "id" }),
        // A later version, in another tab, is waiting for this.
        blocking: () => this.database?.close(),
      });
      return this.database.getAll("games");
    });
    return entries ?? [];
  }

  async add(entry: Entry): Promise<void> {
    // Otherwise a browser that is short of space may clear the store unasked.
    if (isSecureContext) this.persistence ??= navigator.storage.persist().catch(() => false);
    await this.attempt(async () => this.database?.put("games", entry));
  }

  /** A game that has been deleted, perhaps in another tab, stays so. */
  async update(entry: Entry): Promise<void> {
    await this.attempt(async () => {
      const change = this.database?.transaction("games", "readwrite");
      const write = async () => (await change?.store.getKey(entry.id)) && change?.store.put(entry);
      await Promise.all([write(), change?.done]);
    });
  }

  async delete(entry: Entry): Promise<void> {
    await this.attempt(async () => this.database?.delete("games", entry.id));
  }

  private async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const { name, message } = error as Error;
      const cause =
        name === "QuotaExceededError"
          ? "This browser's storage is full"
          : `This browser's storage cannot be used (${message || name})`;
      this.report(`${cause}, so changes last only until the page is closed. Save the games as PGN to keep them.`);
      return undefined;
    }
  }
}
