// The app's state. The database is the truth: this is a copy for drawing from, which follows every tab's changes.

import { type Edit, NO_NOTES } from "../study/notes";
import type { Notes } from "../study/tree";
import { redraw, redrawSoon } from "../ui/redraw";
import { Database, type Table, type Transaction } from "./database";
import type { Entry, Settings, Summary, Tables } from "./records";

type Copied = Exclude<Table, "games" | "digests">;

/** It dispatches `games` when games come, go or get a review. */
class Store extends EventTarget {
  readonly database = new Database();
  private readonly otherTabs = new BroadcastChannel("lucena store");
  private readonly copies: { [Name in Copied]: Map<string, Tables[Name]> } = {
    summaries: new Map(),
    notes: new Map(),
    settings: new Map(),
  };
  /** How many changes to each row are shown but not yet stored. */
  private readonly unsettled = new Map<string, number>();
  private sorted: Summary[] | undefined;
  /** The game that is being looked at. */
  private opened: { id: string; entry?: Entry | undefined } | undefined;

  async load(): Promise<void> {
    await this.database.open();
    this.otherTabs.onmessage = ({ data }: MessageEvent<[Table, string][]>) => void this.readAgain(data);
    // A page that was kept for Back has heard nothing in the meantime.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    const [summaries, notes, settings] = await Promise.all([
      this.database.all("summaries"),
      this.database.all("notes"),
      this.database.all("settings"),
    ]);
    Object.assign(this.copies, { summaries, notes, settings });
    this.sorted = undefined;
  }

  /** The newest first. It is another array after every change. */
  get games(): readonly Summary[] {
    return (this.sorted ??= [...this.copies.summaries.values()].sort((a, b) => (a.order < b.order ? 1 : -1)));
  }

  get allNotes(): ReadonlyMap<string, Notes> {
    return this.copies.notes;
  }

  summary(id: string): Summary | undefined {
    return this.copies.summaries.get(id);
  }

  /** A game in full, or nothing while it is being read. */
  open(id: string): Entry | undefined {
    if (this.opened?.id !== id) {
      this.opened = { id };
      void this.readAgain([["games", id]]);
    }
    return this.opened.entry;
  }

  notes(key: string): Notes {
    return this.copies.notes.get(key) ?? NO_NOTES;
  }

  setting<Name extends keyof Settings>(name: Name): Settings[Name] | undefined {
    return this.copies.settings.get(name) as Settings[Name] | undefined;
  }

  editNotes(key: string, edit: Edit): Promise<void> {
    return this.update("notes", key, (old = NO_NOTES) => {
      const notes = edit(old);
      return Object.keys(notes).length > 0 ? notes : undefined;
    });
  }

  changeSetting<Name extends keyof Settings>(
    name: Name,
    change: (old: Settings[Name] | undefined) => Settings[Name] | undefined,
  ): Promise<void> {
    return this.update("settings", name, (old) => change(old as Settings[Name] | undefined));
  }

  async transact(work: (transaction: Transaction) => Promise<void> | void): Promise<void> {
    const writes = await this.database.transact(work);
    for (const write of writes) this.copy(...(write as [Table, string, never]));
    if (writes.length > 0) this.otherTabs.postMessage(writes.map(([table, key]) => [table, key]));
    this.announce(writes);
  }

  /** The change is shown at once, and is then made to whatever the database holds. */
  private async update<Name extends Copied>(
    table: Name,
    key: string,
    change: (old: Tables[Name] | undefined) => Tables[Name] | undefined,
  ): Promise<void> {
    const row = `${table} ${key}`;
    this.setCopy(table, key, change(this.copies[table].get(key)));
    this.unsettled.set(row, (this.unsettled.get(row) ?? 0) + 1);
    redraw();
    await this.transact(async (transaction) => {
      transaction.put(table, key, change(await transaction.get(table, key)));
    });
    this.unsettled.set(row, (this.unsettled.get(row) ?? 1) - 1);
    await this.readAgain([[table, key]]);
  }

  private async readAgain(rows: [Table, string][]): Promise<void> {
    const needed = rows.filter(
      ([table, key]) => table in this.copies || (table === "games" && key === this.opened?.id),
    );
    await Promise.all(needed.map(async ([table, key]) => this.copy(table, key, await this.database.get(table, key))));
    this.announce(rows);
    if (needed.some(([table]) => table === "games")) redraw();
  }

  private copy<Name extends Table>(table: Name, key: string, value: Tables[Name] | undefined): void {
    if (table === "games") {
      if (this.opened?.id === key) this.opened.entry = value as Entry | undefined;
    } else if (table in this.copies && !this.unsettled.get(`${table} ${key}`)) {
      this.setCopy(table as Copied, key, value as never);
    }
  }

  private setCopy<Name extends Copied>(table: Name, key: string, value: Tables[Name] | undefined): void {
    if (value === undefined) this.copies[table].delete(key);
    else this.copies[table].set(key, value);
    if (table === "summaries") this.sorted = undefined;
  }

  private announce(rows: readonly [Table, ...unknown[]][]): void {
    if (rows.some(([table]) => table === "summaries")) this.dispatchEvent(new Event("games"));
    redrawSoon();
  }
}

export const store = new Store();
