// What is said and drawn about the spot on the board.

import type { Key } from "@lichess-org/chessground/types";

import { type Arrow, arrow } from "../board";
import { type Child, button, faint, html } from "../dom";
import type { Assessment, Game, ReviewedMove } from "../model";
import { moverOf } from "../rules";
import { SIGNS, clock, glyphsOf, inLine, numbered, percent, readable, score } from "../words";
import { type Line, type Spot, branch, inGame, isReviewed, moveAt, pathOf, verdictAt } from "./lines";

type Open = (path: string) => void;

const standing = (it: Assessment) => faint(` ${score(it)}, White's chances ${percent(it.chances)}`);

export function verdictWords(verdict: ReviewedMove): string {
  const words = [SIGNS[verdict.judgement] && verdict.judgement.replace("_", " "), verdict.missed_win && "missed win"];
  return [numbered(verdict) + SIGNS[verdict.judgement], ...words].filter(Boolean).join(" · ");
}

function lineRow(name: string, line: Line | undefined, current: Spot, open: Open): Child {
  const buttons = line?.moves.map((move, index) => {
    const path = pathOf({ line, depth: index + 1 });
    return button(inLine(move, index), open.bind(null, path), {
      class: "move",
      "aria-current": path === pathOf(current) && "step",
    });
  });
  return buttons && html("p", { class: line?.kind }, faint(name), ...buttons);
}

function heading(game: Game, spot: Spot, open: Open): Child {
  const [move, verdict, home] = [moveAt(spot), verdictAt(game, spot), inGame(spot)];
  const name = verdict ? verdictWords(verdict) : move ? numbered(move) + glyphsOf(move.glyphs) : "Start";
  const title = html("strong", { class: verdict?.judgement }, name);
  if (spot.line.kind === "game") {
    const assessment = verdict?.eval ?? (isReviewed(game) ? game.eval : undefined);
    return html(
      "p",
      {},
      title,
      assessment && standing(assessment),
      move?.clock !== undefined && faint(`, ${clock(move.clock)} left`),
    );
  }
  const replaced = spot.line.parent && moveAt(spot.line.parent);
  const other = replaced ? numbered(replaced) : "";
  const where = {
    then: `in what follows ${other}`,
    best: `in the best line, instead of ${other}`,
    variation: `in a variation on ${other}`,
    own: "in your line",
  };
  const back =
    game.written.moves.length > 0 &&
    button("Back to the game", open.bind(null, pathOf(home)), { class: "link", title: "Escape" });
  return html("p", {}, title, faint(` ${where[spot.line.kind]} `), back);
}

export function noteOn(game: Game, spot: Spot, open: Open): Child[] {
  const { line, depth } = spot;
  const origin = line.kind === "then" || line.kind === "best" ? inGame(spot) : spot;
  const verdict = verdictAt(game, origin);
  const text = (verdict?.reason ?? verdict?.praise)?.text;
  const written =
    depth === 0
      ? line.foreword
      : [...(depth === 1 && line.parent ? (line.foreword ?? []) : []), ...(moveAt(spot)?.comments ?? [])];
  return [
    heading(game, spot, open),
    text && html("p", {}, text),
    lineRow("Then", branch(game, origin, "then"), spot, open),
    lineRow("Best", branch(game, origin, "best"), spot, open),
    line.kind === "own" && lineRow("Yours", line, spot, open),
    ...readable(written).map((comment) => html("p", { class: "comment" }, comment)),
    ...(depth === 0 ? game.warnings : []).map((warning) => html("p", { class: "faint" }, warning)),
  ];
}

/** Green is for the side that could have done better, red for what its opponent does, and blue for a motif. */
export function arrowsAt(game: Game, spot: Spot): Arrow[] {
  const { line, depth } = spot;
  const verdict = verdictAt(game, inGame(spot));
  if (!verdict) return [];
  if (line.kind === "game")
    return [...arrow(verdict.reason?.better[0], "green"), ...arrow(verdict.reason?.line[1], "red")];
  if (line.kind !== "then" && line.kind !== "best") return [];
  const next = line.moves[depth];
  const facts =
    (verdict.reason ?? verdict.praise)?.facts.filter(
      (it) => it.moves[0] === line.moves[0]?.uci && it.ply === depth - 1,
    ) ?? [];
  return [
    ...arrow(next, next && moverOf(next) === moverOf(verdict) ? "green" : "red"),
    ...facts
      .flatMap((fact) => fact.arrows)
      .map((ends): Arrow => ({ squares: [ends.slice(0, 2) as Key, ends.slice(2) as Key], brush: "blue" })),
  ];
}
