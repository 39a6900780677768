// The user's games, which are reviewed one after another in the background.

import type { Games, Lucena } from "../../../bindings/wasm/js/index";
import type { Color, Puzzle } from "../model";
import { isReviewed } from "../review/lines";
import type { Entry, Store } from "./store";

export function sideOf(player: string, { game }: Entry): Color | undefined {
  const isNamed = (name = "") => name.trim().toLowerCase() === player.toLowerCase();
  return isNamed(game.tags.White) ? "white" : isNamed(game.tags.Black) ? "black" : undefined;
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

  /** The names in the games, the commonest first. */
  players(): string[] {
    const games = new Map<string, number>();
    for (const name of this.entries.flatMap(({ game }) => [game.tags.White, game.tags.Black]).map((it) => it?.trim())) {
      if (name && name !== "?") games.set(name, (games.get(name) ?? 0) + 1);
    }
    return [...games].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  }

  /** Adds the games that `reader` can read and that are new. Returns their places, and what is wrong with the rest. */
  async add(reader: Lucena, games: Games): Promise<{ places: number[]; faults: string[] }> {
    const [places, faults] = [[] as number[], [] as string[]];
    const known = new Map(
      this.entries.flatMap(({ pgn, game }, place) => [[pgn, place] as const, [game.pgn, place] as const]),
    );
    try {
      for await (const game of reader.read(games)) {
        if ("error" in game) {
          faults.push(`game ${game.number}, ${game.error}`);
          continue;
        }
        if (!known.has(game.pgn)) {
          const id = `${new Date().toISOString()} ${String(this.entries.length).padStart(8, "0")}`;
          const entry = { id, pgn: game.pgn, game, puzzles: {} };
          known.set(game.pgn, this.entries.push(entry) - 1);
          await this.store.put(entry);
        }
        places.push(known.get(game.pgn) ?? 0);
      }
    } catch (error) {
      faults.push((error as Error).message);
    }
    this.wanted = this.entries[places[0] ?? -1];
    void this.work();
    this.dispatchEvent(new Event("change"));
    return { places, faults };
  }

  async remove(entries: Entry[]): Promise<void> {
    const gone = new Set(entries);
    this.entries = this.entries.filter((entry) => !gone.has(entry));
    if (this.reviewing && gone.has(this.reviewing.entry)) this.reviewing.abort.abort();
    await Promise.all(entries.map((entry) => this.store.delete(entry)));
    this.dispatchEvent(new Event("change"));
  }

  async puzzles(entry: Entry, player: string, signal: AbortSignal): Promise<Puzzle[]> {
    const side = sideOf(player, entry);
    if (side && !entry.puzzles[side]) {
      const found = [];
      for await (const puzzle of this.engine.puzzles([entry.game], { player, signal })) found.push(puzzle);
      entry.puzzles[side] = found;
      await this.keep(entry);
    }
    return (side && entry.puzzles[side]) ?? [];
  }

  private async keep(entry: Entry): Promise<void> {
    if (this.entries.includes(entry)) await this.store.put(entry);
  }

  private next(): Entry | undefined {
    const waiting = this.entries.filter((entry) => !isReviewed(entry.game));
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
        await this.keep(Object.assign(entry, { game }));
      }
    } catch (error) {
      if (!signal.aborted) {
        this.reviewing = undefined;
        this.report(`The review has stopped: ${(error as Error).message}`);
        return;
      }
    }
    this.reviewing = undefined;
    void this.work();
    this.dispatchEvent(new Event("change"));
  }
}
