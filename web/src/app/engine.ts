// Engines that start when they are first needed, and start again after a failure.

import { Lucena } from "../../../bindings/wasm/js/index";
import { announce, messageOf, withdraw } from "../ui/overlays";

/** A digest of the engine's files, which the build fills in. */
declare const ENGINE_BUILD: string;
export const BUILD = ENGINE_BUILD;

/** A worker holds tens of megabytes, so one that has had nothing to do for this long is ended. */
const IDLE_MILLISECONDS = 120_000;

let waitingToRetry: (() => void)[] = [];

function retry(): void {
  withdraw("engine");
  for (const resume of waitingToRetry) resume();
  waitingToRetry = [];
}

addEventListener("online", retry);

const check = (engine: Lucena) => engine.analyse({ depth: 1 });

/** It never fails, but waits for the user to try again. */
async function start(): Promise<Lucena> {
  for (;;) {
    const engine = new Lucena();
    try {
      await check(engine);
      return engine;
    } catch (error) {
      const text = `The engine could not be loaded: ${messageOf(error)}`;
      announce("engine", { text, isTrouble: true, action: { name: "Try again", act: retry } });
      await new Promise<void>((resume) => waitingToRetry.push(resume));
    }
  }
}

/** One worker, which does one thing at a time. */
export class Engine {
  private started: Promise<Lucena> | undefined;
  private users = 0;
  private idleTimer: number | undefined;

  async use<Result>(work: (engine: Lucena) => Promise<Result>): Promise<Result> {
    this.users++;
    clearTimeout(this.idleTimer);
    const started = (this.started ??= start());
    const engine = await started;
    try {
      return await work(engine);
    } catch (error) {
      const isAborted = error instanceof Error && error.name === "AbortError";
      // If it was the worker that failed, and not the request, the next use gets another.
      if (!isAborted) await check(engine).catch(() => this.started === started && this.close());
      throw error;
    } finally {
      if (--this.users === 0) this.idleTimer = setTimeout(() => this.close(), IDLE_MILLISECONDS);
    }
  }

  private close(): void {
    void this.started?.then((engine) => engine.close());
    this.started = undefined;
  }
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
