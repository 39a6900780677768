// The user's games, which are reviewed one after another in the background.

import type { Games, Lucena } from "../../../bindings/wasm/js/index";
import type { Color, Puzzle } from "../model";
import { isReviewed } from "../review/lines";
import { titleOf } from "../words";
import type { Entry, Store } from "./store";

/** The games of one file, and what is wrong with the rest of it. */
export interface Added {
  entries: Entry[];
  faults: string[];
}

/** A game that an earlier release stored has no `id` and no usable searches, until it is reviewed again. */
const isCurrent = ({ game }: Entry) => "id" in (game as object);

const SIDES = [
  ["white", "White"],
  ["black", "Black"],
] as const;

/** Each side that has a name, with the engine's id for that name. */
function playersOf(entry: Entry): { side: Color; id: string; name: string }[] {
  return SIDES.flatMap(([side, tag]) => {
    const id = isCurrent(entry) ? entry.game.player_ids[side] : null;
    return id === null ? [] : [{ side, id, name: entry.game.tags[tag]?.trim() ?? id }];
  });
}

/** It dispatches `change` when games come, go or get a review, and `progress` in between. */
export class Library extends EventTarget {
  entries: Entry[] = [];
  /** The game to review next, since it is being looked at. */
  wanted: Entry | undefined;
  reviewing: { entry: Entry; share: number; abort: AbortController } | undefined;

  constructor(
    readonly engine: Lucena,
    private readonly store: Store,
    private readonly report: (trouble: string) => void,
  ) {
    super();
  }

  async load(): Promise<void> {
    this.entries = await this.store.load();
    void this.work();
  }

  /** One name for each player in the games, the commonest first. */
  players(): string[] {
    const players = new Map<string, { name: string; games: number }>();
    for (const { id, name } of this.entries.flatMap(playersOf)) {
      const player = players.get(id) ?? { name, games: 0 };
      players.set(id, { ...player, games: player.games + 1 });
    }
    return [...players.values()].sort((a, b) => b.games - a.games).map(({ name }) => name);
  }

  /** The games of the player with this name, each with their side. */
  gamesOf(player: string): Map<Entry, Color> {
    const own = this.entries.flatMap(playersOf).find(({ name }) => name === player)?.id;
    const sides = this.entries.map((entry) => [entry, playersOf(entry).find(({ id }) => id === own)?.side] as const);
    return new Map(sides.flatMap(([entry, side]) => (side ? [[entry, side]] : [])));
  }

  /** Adds the games that `reader` can read and that are new. */
  async add(reader: Lucena, games: Games): Promise<Added> {
    const { entries, faults }: Added = { entries: [], faults: [] };
    const known = new Map(this.entries.flatMap((it) => [[it.pgn, it] as const, [it.game.pgn, it] as const]));
    const announce = () => {
      this.wanted = entries[0];
      void this.work();
      this.dispatchEvent(new Event("change"));
    };
    // A long file fills the list as it is read.
    const timer = setInterval(announce, 2000);
    try {
      for await (const game of reader.read(games)) {
        if ("error" in game) faults.push(`game ${game.number}, ${game.error}`);
        else {
          const entry = known.get(game.pgn) ?? (await this.append(game));
          known.set(game.pgn, entry);
          entries.push(entry);
        }
      }
    } catch (error) {
      faults.push((error as Error).message);
    }
    clearInterval(timer);
    announce();
    return { entries, faults };
  }

  async remove(entries: Entry[]): Promise<void> {
    const gone = new Set(entries);
    this.entries = this.entries.filter((entry) => !gone.has(entry));
    if (this.reviewing && gone.has(this.reviewing.entry)) this.reviewing.abort.abort();
    await Promise.all(entries.map((entry) => this.store.delete(entry)));
    this.dispatchEvent(new Event("change"));
  }

  async puzzles(entry: Entry, player: string, signal: AbortSignal): Promise<Puzzle[]> {
    const side = this.gamesOf(player).get(entry);
    if (side && !entry.puzzles[side]) {
      const found = [];
      for await (const puzzle of this.engine.puzzles([entry.game], { player, signal })) found.push(puzzle);
      entry.puzzles[side] = found;
      await this.store.update(entry);
    }
    return (side && entry.puzzles[side]) ?? [];
  }

  private async append(game: Entry["game"]): Promise<Entry> {
    const id = `${new Date().toISOString()}-${String(this.entries.length).padStart(8, "0")}`;
    const entry = { id, pgn: game.pgn, game, puzzles: {} };
    this.entries.push(entry);
    await this.store.add(entry);
    return entry;
  }

  private next(): Entry | undefined {
    const waiting = this.entries.filter((entry) => !isReviewed(entry.game) || !isCurrent(entry));
    return waiting.find((entry) => entry === this.wanted) ?? waiting[0];
  }

  private async work(): Promise<void> {
    const entry = this.reviewing ? undefined : this.next();
    if (!entry) return;
    const reviewing = (this.reviewing = { entry, share: 0, abort: new AbortController() });
    const { signal } = reviewing.abort;
    const onProgress = ({ share }: { share: number }) => {
      reviewing.share = share;
      this.dispatchEvent(new Event("progress"));
    };
    try {
      for await (const review of this.engine.review(entry.pgn, { signal, onProgress })) {
        if ("error" in review) throw new Error(review.error);
        const game = { ...review, warnings: entry.game.warnings };
        await this.store.update(Object.assign(entry, { game }));
      }
    } catch (error) {
      if (!signal.aborted) {
        this.reviewing = undefined;
        this.report(`Reviews have stopped at ${titleOf(entry.game)}: ${(error as Error).message}. Reload to go on.`);
        this.dispatchEvent(new Event("change"));
        return;
      }
    }
    this.reviewing = undefined;
    void this.work();
    this.dispatchEvent(new Event("change"));
  }
}
