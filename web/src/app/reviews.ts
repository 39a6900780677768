// Games are reviewed in the background, on as many workers as the device can spare.

import { isCurrentDigest } from "../../../bindings/wasm/js/index";
import type { Assessment, Progress, ReviewedMove } from "../model";
import type { Pending } from "../study/study";
import { messageOf } from "../ui/overlays";
import { redrawSoon } from "../ui/redraw";
import { BUILD, Engine, collect } from "./engine";
import { changeEntry } from "./library";
import { withLock } from "./locks";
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

/** An older review is still shown, but only one with a digest that the engine can read is summed up. */
export const isDigested = (game: Summary) => isCurrentDigest(game.digestStart);

interface Running {
  abort: AbortController;
  share?: number;
  assessments: Assessment[];
  verdicts: ReviewedMove[];
}

class Reviews {
  private readonly idle = Array.from({ length: workersToSpare() }, (_, number) => ({ number, engine: new Engine() }));
  private readonly running = new Map<string, Running>();
  /** The games that the user wants reviewed again. */
  private readonly asked = new Set<string>();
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

  again(id: string): void {
    this.failures.delete(id);
    this.asked.add(id);
    this.schedule();
  }

  /** How many games are still to be reviewed. */
  get waiting(): number {
    return store.games.reduce((count, game) => count + Number(this.needsReview(game)), 0);
  }

  /** The games that are under way, counted by how far they have come. */
  get partlyFinished(): number {
    return [...this.running.values()].reduce((sum, { share = 0 }) => sum + share, 0);
  }

  /** What is happening to a game that has no review. */
  pending(id: string): Pending | undefined {
    if (store.summary(id)?.reviewedBy && !this.asked.has(id)) return undefined;
    const failure = this.failures.get(id);
    const { share, assessments, verdicts } = this.running.get(id) ?? {};
    if (failure) return { text: `The review failed: ${failure}`, share: 0 };
    if (share !== undefined) return { text: `Reviewing: ${Math.round(100 * share)}%`, share, assessments, verdicts };
    if (this.elsewhere.has(id)) return { text: "Being reviewed in another tab" };
    return { text: this.running.has(id) ? "Starting the review" : "Waiting for its review", share: 0 };
  }

  private needsReview(game: Summary): boolean {
    return (!isDigested(game) || this.asked.has(game.id)) && !this.failures.has(game.id);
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

    if (this.running.size + this.elsewhere.size === 0 && !this.isPaused) this.finished = 0;
    redrawSoon();
  }

  private async run(id: string, worker: { number: number; engine: Engine }): Promise<void> {
    const abort = new AbortController();
    const { signal } = abort;
    const running: Running = { abort, assessments: [], verdicts: [] };
    this.running.set(id, running);
    const reviewUnlessTaken = async (isOurs: boolean) => {
      if (isOurs) return this.review(id, worker.engine, running);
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

  private async review(id: string, engine: Engine, running: Running): Promise<void> {
    const { signal } = running.abort;
    const [entry, summary] = await Promise.all([store.database.get("games", id), store.database.get("summaries", id)]);
    if (!entry) throw new Error("the game is no longer in the store");
    if (summary && !this.needsReview(summary)) return;
    const onProgress = ({ share, ply, eval: assessment, move }: Progress) => {
      running.share = share;
      if (assessment && ply !== undefined) running.assessments[ply] = assessment;
      if (move) running.verdicts = [...running.verdicts, move];
      redrawSoon();
    };
    const source = { pgn: entry.pgn, searches: entry.game.searches };
    const [review] = await engine.use((lucena) => collect(lucena.review([source], { signal, onProgress })));
    if (!review || "error" in review) throw new Error(review?.error);
    await changeEntry(id, (old) => ({ ...old, game: { ...review, warnings: old.game.warnings } }), BUILD);
    this.asked.delete(id);
    this.finished++;
  }
}

export const reviews = new Reviews();
