// Games are reviewed in the background, on as many workers as the device can spare.

import type { Progress } from "../model";
import type { Pending } from "../study/study";
import { messageOf } from "../ui/overlays";
import { redrawSoon } from "../ui/redraw";
import { BUILD, Engine, collect } from "./engine";
import { changeEntry } from "./library";
import type { Summary } from "./records";
import { store } from "./store";

const MOST_WORKERS = 6;
const GIGABYTES_FOR_A_WORKER = 1;
/** How soon to look again at a game that another tab is reviewing. */
const RETRY_MILLISECONDS = 3000;

/** One core is left for the screen and the board's own engine. Only Chromium tells the memory. */
function workersToSpare(): number {
  const { hardwareConcurrency, deviceMemory = 4 } = navigator as Navigator & { deviceMemory?: number };
  return Math.max(
    1,
    Math.min(hardwareConcurrency - 1, Math.floor(deviceMemory / GIGABYTES_FOR_A_WORKER), MOST_WORKERS),
  );
}

/** Locks are shared by all tabs, and a page that is not served securely has none. */
async function withLock(name: string, options: LockOptions, work: (isHeld: boolean) => Promise<void>): Promise<void> {
  await (isSecureContext
    ? navigator.locks.request(`lucena ${name}`, options, (lock) => work(lock !== null))
    : work(true));
}

class Reviews {
  private readonly idle = Array.from({ length: workersToSpare() }, (_, number) => ({ number, engine: new Engine() }));
  private readonly running = new Map<string, { abort: AbortController; progress?: Progress }>();
  private readonly elsewhere = new Set<string>();
  readonly failures = new Map<string, string>();
  /** The game that is being looked at goes first. */
  private wanted: string | undefined;
  isPaused = false;
  /** Since there was last nothing to do. */
  finished = 0;

  start(): void {
    store.addEventListener("games", () => this.schedule());
    this.schedule();
  }

  want(id: string): void {
    if (id === this.wanted) return;
    this.wanted = id;
    // Bringing an old review up to date can wait.
    const refresh = [...this.running].find(([other]) => store.summary(other)?.reviewedBy);
    if (!store.summary(id)?.reviewedBy) refresh?.[1].abort.abort();
    this.schedule();
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.schedule();
  }

  retry(id: string): void {
    this.failures.delete(id);
    this.schedule();
  }

  /** How many games have no review by this engine yet. */
  get waiting(): number {
    return store.games.reduce((count, game) => count + Number(this.needsReview(game)), 0);
  }

  /** The games that are under way, counted by how far they have come. */
  get partlyFinished(): number {
    return [...this.running.values()].reduce((sum, { progress }) => sum + (progress?.share ?? 0), 0);
  }

  /** What is happening to a game that has no review. */
  pending(id: string): Pending | undefined {
    if (store.summary(id)?.reviewedBy) return undefined;
    const failure = this.failures.get(id);
    const progress = this.running.get(id)?.progress;
    if (failure) return { text: `The review failed: ${failure}`, share: 0 };
    if (progress) return { text: `Reviewing: ${Math.round(100 * progress.share)}%`, share: progress.share };
    if (this.elsewhere.has(id)) return { text: "Being reviewed in another tab" };
    return { text: this.running.has(id) ? "Starting the review" : "Waiting for its review", share: 0 };
  }

  private needsReview({ id, reviewedBy }: Summary): boolean {
    return reviewedBy !== BUILD && !this.failures.has(id);
  }

  private next(): Summary | undefined {
    const isFree = (game: Summary) =>
      this.needsReview(game) && !this.running.has(game.id) && !this.elsewhere.has(game.id);
    const wanted = store.summary(this.wanted ?? "");
    if (wanted && isFree(wanted)) return wanted;
    return this.isPaused
      ? undefined
      : (store.games.find((game) => !game.reviewedBy && isFree(game)) ?? store.games.find(isFree));
  }

  private schedule(): void {
    for (const [id, { abort }] of this.running)
      if (!store.summary(id) || (this.isPaused && id !== this.wanted)) abort.abort();
    for (let game = this.next(); game; game = this.next()) {
      const worker = this.idle.shift();
      if (!worker) break;
      void this.run(game.id, worker);
    }
    for (const { engine } of this.idle) engine.close();
    if (this.running.size + this.elsewhere.size === 0 && !this.isPaused) this.finished = 0;
    redrawSoon();
  }

  private async run(id: string, worker: { number: number; engine: Engine }): Promise<void> {
    const abort = new AbortController();
    const { signal } = abort;
    this.running.set(id, { abort });
    const reviewUnlessTaken = async (isOurs: boolean) => {
      if (isOurs) return this.review(id, worker.engine, signal);
      this.elsewhere.add(id);
      setTimeout(() => this.elsewhere.delete(id) && this.schedule(), RETRY_MILLISECONDS);
    };
    try {
      // Tabs take turns at each worker's place, so that two of them use no more cores than one.
      await withLock(`worker ${worker.number}`, { signal }, () =>
        withLock(`review ${id}`, { ifAvailable: true }, reviewUnlessTaken),
      );
    } catch (error) {
      if (!signal.aborted) this.failures.set(id, messageOf(error));
    }
    this.running.delete(id);
    this.idle.unshift(worker);
    this.schedule();
  }

  private async review(id: string, engine: Engine, signal: AbortSignal): Promise<void> {
    const [entry, summary] = await Promise.all([store.database.get("games", id), store.database.get("summaries", id)]);
    if (!entry) throw new Error("the game is no longer in the store");
    if (summary?.reviewedBy === BUILD) return;
    const onProgress = (progress: Progress) => {
      Object.assign(this.running.get(id) ?? {}, { progress });
      redrawSoon();
    };
    const source = { pgn: entry.pgn, searches: entry.game.searches };
    const [review] = await engine.use((lucena) => collect(lucena.review([source], { signal, onProgress })));
    if (!review || "error" in review) throw new Error(review?.error);
    await changeEntry(id, (old) => ({ ...old, game: { ...review, warnings: old.game.warnings } }), BUILD);
    this.finished++;
  }
}

export const reviews = new Reviews();
