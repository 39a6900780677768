// What the app stores. Any change here needs a higher version in database.ts, and a step there from each earlier one.

import type { Heading } from "../games";
import type { Color, Game, Puzzle, Review, Saved } from "../model";
import type { PuzzleProgress } from "../puzzles";
import { type Notes, isReviewed } from "../study/tree";

/** A game in full. It is read only when it is needed. */
export interface Entry {
  /** The game's identity when it was added. In version 1 it was the time of adding. */
  id: string;
  /** The game as it was added. */
  pgn: string;
  game: (Game | Review) & Saved;
  /** From the errors of each side, once they have been looked for. */
  puzzles: Partial<Record<Color, Puzzle[]>>;
}

/** What is always at hand of every game. */
export interface Summary extends Heading {
  id: string;
  /** Lists go by this, the highest first. */
  order: string;
  /** A game from version 1 lacks these two until it has been read again. */
  identity?: string;
  playerIds?: Game["player_ids"];
  /** The build of the engine that made its review, if it has one. */
  reviewedBy?: string;
  /** The start of its digest, which is enough to tell the version. */
  digestStart?: string | undefined;
  puzzleCounts: Partial<Record<Color, number>>;
}

export interface TimeControl {
  minutes: number;
  /** In seconds. */
  increment: number;
}

export interface MatchTerms {
  /** A rating, or `full`. */
  level: string;
  side: Color;
  fen: string;
  chess960: boolean;
  timeControl?: TimeControl | undefined;
}

/** A game against the engine. Its terms never change. */
export interface Match extends MatchTerms {
  /** When it began, in ISO 8601. */
  id: string;
  /** In UCI. */
  moves: string[];
  /** The milliseconds that each move took. */
  times: number[];
  /** Those that the next one has taken, up to when the board was last left. */
  spent: number;
  ending?: { result: string; text: string };
  /** Its id among the games, once it has ended and is there. */
  savedAs?: string;
}

export type Site = "lichess" | "chesscom";

export interface Account {
  site: Site;
  name: string;
  /** Where the next fetch starts, in milliseconds since 1970. */
  since?: number | undefined;
  /** How many games the first fetch takes. */
  last?: number | undefined;
}

export interface Settings {
  /** The names of the person whose games are summed up. */
  player: string[];
  accounts: Account[];
  isSilent: boolean;
  showsLines: boolean;
  match: Match;
  puzzles: PuzzleProgress;
  /** In the drills, as the text of the command's file. */
  progress: string;
  /** As PGN. */
  repertoire: string;
}

export interface Tables {
  games: Entry;
  summaries: Summary;
  /** What insights, drills and openings need of each reviewed game. */
  digests: string;
  /** By a game's id, or for analysis by "board " and the FEN that it starts from. */
  notes: Notes;
  settings: Settings[keyof Settings];
}

const DIGEST_START_LENGTH = 32;
const LISTED_TAGS = ["White", "Black", "WhiteElo", "BlackElo", "Date", "Round", "Event"];

/** `added` is when it came, in ISO 8601. Games without a date go by that. */
export function summarise({ id, game, puzzles }: Entry, added: string, reviewedBy: string): Summary {
  const { tags, result, opening } = game;
  const date = [tags.UTCDate, tags.Date].find((text) => /^\d{4}/.test(text ?? ""))?.replaceAll("?", "0");
  return {
    id,
    order: `${date ?? added.slice(0, 10).replaceAll("-", ".")} ${tags.UTCTime ?? ""} ${added}`,
    identity: game.id,
    playerIds: game.player_ids,
    tags: Object.fromEntries(Object.entries(tags).filter(([name]) => LISTED_TAGS.includes(name))),
    result,
    opening,
    ...(isReviewed(game) && { accuracy: game.accuracy, reviewedBy }),
    digestStart: game.digest?.slice(0, DIGEST_START_LENGTH),
    puzzleCounts: { white: puzzles.white?.length, black: puzzles.black?.length },
  };
}
