// The engine beside the board. It is never kept waiting by reviews, which have engines of their own.

import type { Lucena } from "../../../bindings/wasm/js/index";
import type { Analysis, Move, ReviewedMove } from "../model";
import type { Assistant, Position } from "../study/study";
import { complain } from "../ui/overlays";
import { redraw, redrawSoon } from "../ui/redraw";
import { Engine } from "./engine";
import { store } from "./store";

const LINES = 3;
/** A page that is left open must not drain the battery. */
const SECONDS = 20;
const NODES_TO_DESCRIBE = 100_000;

interface Search {
  key: string;
  abort?: AbortController | undefined;
  analysis?: Analysis;
}

class LiveAssistant implements Assistant {
  private readonly engine = new Engine();
  private search: Search | undefined;
  private isWatched = false;
  private questions = 0;

  get showsLines(): boolean {
    return store.setting("showsLines") ?? false;
  }

  set showsLines(isOn: boolean) {
    void store.changeSetting("showsLines", () => isOn);
  }

  watch(position: Position): Analysis | undefined {
    const key = JSON.stringify(position);
    this.isWatched = true;
    if (key !== this.search?.key) {
      this.search?.abort?.abort();
      this.search = { key };
    }
    if (!this.search.abort && this.questions === 0) this.start(this.search, position);
    return this.search.analysis;
  }

  /** To be called after each redraw. */
  restUnlessWatched(): void {
    if (!this.isWatched) {
      this.search?.abort?.abort();
      this.search = undefined;
    }
    this.isWatched = false;
  }

  why(position: Position, move: Move): Promise<ReviewedMove> {
    return this.ask((engine) => engine.why(move.san, position));
  }

  describe(position: Position, rivals?: Move[]): Promise<Analysis> {
    const question = rivals ? { why: rivals.map(({ san }) => san) } : { plans: true };
    return this.ask((engine) => engine.analyse({ ...position, ...question, nodes: NODES_TO_DESCRIBE }));
  }

  /** A question interrupts the search, which starts again at the next redraw after it. */
  async ask<Answer>(question: (engine: Lucena) => Promise<Answer>): Promise<Answer> {
    this.search?.abort?.abort();
    if (this.search) this.search.abort = undefined;
    this.questions++;
    try {
      return await this.engine.use(question);
    } finally {
      this.questions--;
      redrawSoon();
    }
  }

  private start(search: Search, position: Position): void {
    const { signal } = (search.abort = new AbortController());
    const onProgress = (analysis: Analysis) => {
      // A search that has started again is shown once it has caught up.
      if ((analysis.lines[0]?.depth ?? 0) >= (search.analysis?.lines[0]?.depth ?? 0)) search.analysis = analysis;
      redrawSoon();
    };
    this.engine
      .use((engine) => engine.analyse({ ...position, lines: LINES, time: SECONDS, signal, onProgress }))
      .then(onProgress, (error: unknown) => signal.aborted || complain(error))
      .finally(redraw);
  }
}

export const assistant = new LiveAssistant();
