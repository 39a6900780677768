// One asking of one drill. The engine judges each answer, and decides when the drill comes back.

import type { Grade } from "../../../../bindings/wasm/js/index";
import type { Drill, Feedback, Move } from "../../model";
import type { ReasonLine } from "../../study/lines";
import { complain } from "../../ui/overlays";
import { redraw } from "../../ui/redraw";
import { assistant } from "../assistant";
import { recordAnswer } from "../progress";

export class Asking {
  /** In a game against the engine, the moves so far. */
  moves: Move[] = [];
  /** The move that is being judged, or has just been. */
  tried: Move | undefined;
  feedback: Feedback | undefined;
  isJudging = false;
  hasHint = false;
  isRevealed = false;
  /** Only the first outcome counts. */
  grade: Grade | undefined;
  /** The move of a reason's line that is on the board. */
  viewing: { line: ReasonLine; index: number } | undefined;

  constructor(readonly drill: Drill) {}

  /** A question with two answers cannot be tried again. */
  get isOver(): boolean {
    return (
      this.isRevealed ||
      this.feedback?.outcome === "right" ||
      (this.drill.kind === "safety" && this.feedback !== undefined)
    );
  }

  get isWrong(): boolean {
    return this.feedback?.outcome === "wrong";
  }

  async answer(answer: Move | "safe" | "unsafe"): Promise<void> {
    if (this.isJudging) return;
    const tried = (this.tried = typeof answer === "string" ? undefined : answer);
    const given = tried ? [...this.moves, tried].map(({ san }) => san) : (answer as string);
    this.isJudging = true;
    try {
      const { outcome, reply } = (this.feedback = await assistant.ask((engine) => engine.answer(this.drill, given)));
      if (outcome === "continue" && tried && reply) {
        this.moves.push(tried, reply);
        this.tried = undefined;
      } else {
        this.record(outcome === "wrong" ? "again" : this.hasHint ? "hard" : "good");
      }
    } catch (error) {
      complain(error);
      this.tryAgain();
    }
    this.isJudging = false;
    redraw();
  }

  tryAgain(): void {
    this.tried = this.feedback = this.viewing = undefined;
  }

  reveal(): void {
    this.tryAgain();
    this.moves = [];
    this.isRevealed = true;
    this.record("again");
  }

  private record(grade: Grade): void {
    if (!this.grade) recordAnswer(this.drill.id, grade).catch(complain);
    this.grade ??= grade;
  }
}
