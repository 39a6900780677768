// A board with no game on it, from the start or from any FEN.

import type { Lucena } from "../../../bindings/wasm/js/index";
import { type Place, type View, refresh, visit } from "../address";
import { fill, html } from "../dom";
import type { Game } from "../model";
import { type Assistant, ReviewView } from "../review/view";
import { START } from "../rules";

function gameFrom(fen: string): Game {
  const chess960 = /[a-h]/i.test(fen.split(" ")[2] ?? "");
  return {
    number: 1,
    id: "",
    tags: {},
    player_ids: { white: null, black: null },
    result: "*",
    chess960,
    opening: null,
    warnings: [],
    fen,
    written: { foreword: [], moves: [], afterword: [] },
  };
}

export class AnalysisView implements View {
  private readonly input = html("input", { "aria-label": "FEN", placeholder: "Move the pieces, or paste a FEN" });
  private readonly review: ReviewView;
  readonly element: HTMLElement;
  private fen = START;

  constructor(engine: Lucena, assistant: Assistant, report: (trouble?: string) => void) {
    this.review = new ReviewView(gameFrom(START), assistant);
    this.element = this.review.element;
    this.element.classList.add("analysing");
    fill(this.review.stage.heading, this.input);
    this.input.addEventListener("change", () => {
      assistant.attend();
      engine.analyse({ fen: this.input.value, depth: 1 }).then(
        ({ fen }) => {
          report();
          this.input.blur();
          visit({ tab: "analyse", fen });
        },
        (error: unknown) => {
          report((error as Error).message);
          refresh();
        },
      );
    });
  }

  show(place: Place): void {
    document.title = "Analysis";
    const { fen = START } = place;
    if (fen !== this.fen) {
      this.review.setGame(gameFrom((this.fen = fen)));
      this.input.value = place.fen ?? "";
    }
    this.review.show(place);
  }

  press(key: string): boolean {
    return this.review.press(key);
  }

  leave(): void {
    this.review.leave();
  }
}
