// White's winning chances, move by move.

import { fill, html, svg } from "../dom";
import type { Review } from "../model";
import { isError } from "./lines";

/** How far beside an error's dot, in pixels, a tap still means that error. */
const REACH = 14;

export class Graph {
  readonly element = html("div", {
    class: "graph",
    role: "img",
    "aria-label": "White's winning chances, move by move",
  });
  private readonly cursor = html("i", { class: "cursor" });
  private plies = 1;
  private errors: number[] = [];

  constructor(open: (ply: number) => void) {
    this.element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.element.getBoundingClientRect();
      const pixelsTo = (ply: number) => Math.abs(left + (width * ply) / this.plies - clientX);
      const near = this.errors.filter((ply) => pixelsTo(ply) <= REACH).sort((a, b) => pixelsTo(a) - pixelsTo(b));
      open(near[0] ?? Math.round(((clientX - left) / width) * this.plies));
    });
  }

  draw(review: Review): void {
    this.plies = Math.max(review.moves.length, 1);
    this.errors = review.moves.flatMap((move, index) => (isError(move) ? [index + 1] : []));
    const heights = [review, ...review.moves].map((it) => 92 - 0.84 * it.eval.chances);
    const outline = heights.map((height, ply) => `L${ply} ${height}`).join("");
    const dot = (ply: number) =>
      html("i", {
        class: `dot ${review.moves[ply - 1]?.judgement ?? ""}`,
        style: `left: ${this.across(ply)}; top: ${heights[ply] ?? 0}%`,
      });
    const area = svg("path", { d: `M0 100${outline}H${this.plies}V100z` });
    const plot = svg("svg", { viewBox: `0 0 ${this.plies} 100`, preserveAspectRatio: "none" }, area);
    fill(this.element, plot, html("i", { class: "level" }), this.cursor, ...this.errors.map(dot));
  }

  point(ply: number): void {
    this.cursor.style.left = this.across(ply);
  }

  private across(ply: number): string {
    return `${(100 * ply) / this.plies}%`;
  }
}
