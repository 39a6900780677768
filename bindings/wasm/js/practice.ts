// The types of insights, drills and openings.

import type { Drill, DrillCounts } from "./model.js";

export type Speed = "bullet" | "blitz" | "rapid" | "classical" | "correspondence";

/** Which of a player's games to use. Dates are written as `2024-10-05` or `2024-10`. */
export interface Filter {
  since?: string;
  until?: string;
  speed?: Speed | readonly Speed[];
  /** Only this many of the latest games of those dates and speeds. */
  last?: number;
  color?: "white" | "black";
}

export interface DrillChoice {
  /** The `id` of a habit, or `time_trouble`, `repertoire` or `other`. */
  habit?: string;
  /** PGN with variations, whose lines are drilled too. */
  repertoire?: string;
  /** What `record` has given, or the command's file. */
  progress?: string;
  /** In milliseconds since 1970. By default it is the present. */
  now?: number;
  /** How many drills to give, by default 20. */
  limit?: number;
  /** Searches each drill, so that `accepted` has all its good moves. `answer` does not need that. */
  complete?: boolean;
}

export interface TreeChoice {
  /** PGN with variations, to compare the games with. */
  repertoire?: string;
  /** How many moves of each game, by default 15. */
  moves?: number;
  /** Ends each game one move after the last position that it shares with another. */
  trim?: boolean;
}

/** The counts of all the drills, and the first of those that are due or new. */
export interface DrillQueue extends DrillCounts {
  drills: Drill[];
}

/** `again` after a wrong try or the solution, `hard` if it was right after a hint, and otherwise `good`. */
export type Grade = "again" | "hard" | "good";

/** In Base64, the header of `crates/lucena-coach/src/digest/mod.rs`. */
const DIGEST_HEADER = btoa("LUCENADG\x01\0\0\0");

/** Whether this release can read a game's `digest`. If not, `review([game])` makes a new one. */
export function isCurrentDigest(digest: string | null | undefined): digest is string {
  return typeof digest === "string" && digest.startsWith(DIGEST_HEADER);
}
