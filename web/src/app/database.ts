// The browser's IndexedDB. What it refuses to take is held in memory, until the page is closed.

import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";

import { announce, messageOf } from "../ui/overlays";
import { type Entry, type Tables, summarise } from "./records";

export type Table = keyof Tables;
export type Write = { [Name in Table]: [table: Name, key: string, value: Tables[Name] | undefined] }[Table];

export interface Transaction {
  get<Name extends Table>(table: Name, key: string): Promise<Tables[Name] | undefined>;
  /** With no value, it deletes. */
  put<Name extends Table>(table: Name, key: string, value: Tables[Name] | undefined): void;
}

const VERSION = 2;
const TABLES: Table[] = ["games", "summaries", "digests", "notes", "settings"];

/** Version 1 had only `games`, which stays as it is. */
async function upgrade(
  database: IDBPDatabase,
  from: number,
  change: IDBPTransaction<unknown, string[], "versionchange">,
) {
  if (from < 1) database.createObjectStore("games", { keyPath: "id" });
  for (const table of ["summaries", "digests", "notes", "settings"]) database.createObjectStore(table);
  for (let cursor = await change.objectStore("games").openCursor(); cursor; cursor = await cursor.continue()) {
    const entry = cursor.value as Entry;
    void change.objectStore("summaries").put(summarise(entry, entry.id, "version 1"), entry.id);
  }
}

function report(error: unknown): void {
  const isFull = error instanceof Error && error.name === "QuotaExceededError";
  const cause = isFull ? "is full" : `cannot be used (${messageOf(error)})`;
  const text = `This browser's storage ${cause}, so changes last only until the page is closed. Save a backup in Settings to keep them.`;
  announce("storage", { text, isTrouble: true });
}

export class Database {
  private connection: IDBPDatabase | undefined;
  private readonly refused = new Map(TABLES.map((table) => [table, new Map<string, unknown>()]));

  async open(): Promise<void> {
    try {
      this.connection = await openDB("lucena", VERSION, {
        upgrade: (database, from, _, change) => void upgrade(database, from, change).catch(() => change.abort()),
        blocked: () => announce("waiting", { text: "Close Lucena's other tabs, so that this one can start." }),
        // A later version, in another tab, is waiting for this.
        blocking: () => location.reload(),
        terminated: () => location.reload(),
      });
    } catch (error) {
      report(error);
    }
  }

  async get<Name extends Table>(table: Name, key: string, from = this.connection?.transaction(table) as Reader) {
    const refused = this.refused.get(table);
    return (refused?.has(key) ? refused.get(key) : await from?.objectStore(table).get(key)) as Tables[Name] | undefined;
  }

  async all<Name extends Table>(table: Name): Promise<Map<string, Tables[Name]>> {
    const stored = this.connection?.transaction(table).store;
    const [keys, values] = stored ? await Promise.all([stored.getAllKeys(), stored.getAll()]) : [[], []];
    const rows = new Map(keys.map((key, index) => [key as string, values[index] as unknown]));
    for (const [key, value] of this.refused.get(table) ?? []) rows.set(key, value);
    return new Map([...rows].filter(([, value]) => value !== undefined)) as Map<string, Tables[Name]>;
  }

  /** Reads and writes as one step, which no other tab can come between. `work` may wait only for its own reads. */
  async transact(work: (transaction: Transaction) => Promise<void> | void): Promise<Write[]> {
    const change = this.connection?.transaction(TABLES, "readwrite");
    const writes: Write[] = [];
    await work({
      get: (table, key) => this.get(table, key, change),
      put: (...write) => writes.push(write as Write),
    });
    let isStored = change !== undefined;
    try {
      for (const [table, key, value] of writes) {
        const rows = change?.objectStore(table);
        // A request that fails also fails the transaction, which is where it is heard of.
        (value === undefined ? rows?.delete(key) : rows?.put(value, rows.keyPath ? undefined : key))?.catch(
          () => undefined,
        );
      }
      await change?.done;
    } catch (error) {
      isStored = false;
      report(change?.error ?? error);
    }
    for (const [table, key, value] of writes) {
      if (isStored) this.refused.get(table)?.delete(key);
      else this.refused.get(table)?.set(key, value);
    }
    return writes;
  }
}

type Reader = IDBPTransaction<unknown, Table[], IDBTransactionMode> | undefined;
