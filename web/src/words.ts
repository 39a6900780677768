// How moves, scores and games are named.

import type { Assessment, Color, Judgement, Move, Opening, Tags } from "./model";
import { moverOf } from "./rules";

export const SIGNS: Record<Judgement, string> = {
  only_move: "!",
  sound: "",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

// prettier-ignore
const GLYPHS: Record<number, string> = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: " =", 13: " ∞", 14: " ⩲", 15: " ⩱", 16: " ±",
  17: " ∓", 18: " +−", 19: " −+", 22: " ⨀", 23: " ⨀", 32: " ⟳", 33: " ⟳", 36: " ↑", 37: " ↑", 40: " →", 41: " →",
  44: " =∞", 45: " =∞", 132: " ⇆", 133: " ⇆", 138: " ⊕", 139: " ⊕", 140: " ∆", 146: " N",
};

export const glyphsOf = (glyphs: number[] = []) => glyphs.map((glyph) => GLYPHS[glyph] ?? ` $${glyph}`).join("");
export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
export const plural = (count: number, noun: string, nouns = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
export const percent = (value: number | null) => (value === null ? "–" : `${Math.round(value)}%`);
export const numberOf = (move: Move) => Number(move.fen.split(" ")[5]) - (moverOf(move) === "black" ? 1 : 0);
export const numbered = (move: Move) => `${numberOf(move)}${moverOf(move) === "black" ? "…" : "."} ${move.san}`;

/** A move within a line, where only White's moves and the first have numbers. */
export const inLine = (move: Move, index: number) =>
  index === 0 || moverOf(move) === "white" ? numbered(move) : move.san;

export function score({ cp = 0, mate }: Assessment): string {
  if (mate === undefined) return (cp > 0 ? "+" : "") + (cp / 100).toFixed(2).replace("-", "−");
  return mate === 0 ? "Mate" : `#${mate}`.replace("-", "−");
}

export function clock(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (value = 0) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : String(minutes)}:${padded(rest)}`;
}

/** Comments without their commands, such as [%clk 0:03:00], which are for programs. */
export const readable = (comments: string[] = []) =>
  comments.map((text) => text.replace(/\[%[^\]]*\]/g, "").trim()).filter(Boolean);

/** A tag's value, or nothing if it stands for "unknown". */
export const known = (text = "") => (/^(\?|-$)/.test(text) ? "" : text.replace(/(\.\?\?)+$/, ""));
export const listed = (parts: (string | false | null | undefined)[], separator = ", ") =>
  parts.filter(Boolean).join(separator);

export const nameOf = (tags: Tags, side: Color) => known(tags[capital(side)]) || capital(side);
export const ratingOf = (tags: Tags, side: Color) => known(tags[`${capital(side)}Elo`]);
export const players = (tags: Tags) => `${nameOf(tags, "white")} – ${nameOf(tags, "black")}`;
export const resultOf = (result = "*") => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));

export function titleOf({ tags, result }: { tags: Tags; result?: string }): string {
  const round = known(tags.Round);
  return listed([players(tags), resultOf(result), known(tags.Date), round && `round ${round}`]);
}

export const occasionOf = ({ tags, opening }: { tags: Tags; opening?: Opening | null }) =>
  listed([opening ? `${opening.eco} ${opening.name}` : "", known(tags.Event)]);

/** "backRankMate" as "back rank mate". */
export const inWords = (theme: string) => theme.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`);
