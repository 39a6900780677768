// The typed API, which is the same in a browser and in Node.

import { Channel, type Connect, type Watch } from "./channel.js";
import type { Analysis, BadGame, Game, Insights, Puzzle, Review, ReviewedMove, Saved } from "./model.js";

export type { Watch };

/** PGN as text or as a file's bytes, or games that `read` or `review` has given. */
export type Games = string | Uint8Array | readonly (Saved | BadGame)[];

export interface Limits {
  depth?: number;
  nodes?: number;
  /** In seconds. */
  time?: number;
}

/** A FEN, by default the start of a game, and moves to play from it in SAN or UCI. */
export interface Position {
  fen?: string;
  moves?: readonly string[];
}

/** `done` of the `games` are finished, and `share` of the next, from 0 to 1. */
export interface Progress {
  done: number;
  games: number;
  share: number;
}

/** The limit is for each position, and there may be only one. */
export type GameOptions = Limits & Watch<Progress>;

const MOST_BYTES = 32 << 20;

function base64(text: string | Uint8Array): string {
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
  if (bytes.length > MOST_BYTES)
    throw new RangeError(`cannot read the text: it is longer than the limit of ${MOST_BYTES >> 20} MiB`);
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

function isListOfGames(games: unknown): boolean {
  const isGame = (it: unknown) => typeof it === "object" && it !== null && ("pgn" in it || "error" in it);
  return Array.isArray(games) && games.every(isGame);
}

function work(games: Games, { depth, nodes, time, player }: Limits & { player?: string }): object {
  const isText = typeof games === "string" || games instanceof Uint8Array;
  if (!isText && !isListOfGames(games))
    throw new TypeError("games must be PGN as a string or a Uint8Array, or a list of results of read or review");
  // Earlier searches were made with another effort, for all that is known.
  const keeps = [depth, nodes, time].every((limit) => limit === undefined);
  const saved = (game: Saved | BadGame) =>
    "error" in game ? [] : [{ bytes: base64(game.pgn), searches: keeps ? game.searches : undefined }];
  const sources = isText ? [{ bytes: base64(games) }] : games.flatMap(saved);
  return { sources, depth, nodes, time, player };
}

async function only<Item>(items: AsyncIterable<Item>): Promise<Item> {
  let last: Item | undefined;
  for await (const item of items) last = item;
  return last as Item;
}

/** An engine on a thread of its own. It does one thing at a time, in the order asked. */
export class Client {
  private readonly channel: Channel;

  protected constructor(connect: Connect) {
    this.channel = new Channel(connect);
  }

  /** Searches until a limit is reached, or with none until it is aborted. With `elo` it errs as a player of that rating does. */
  analyse(options: Position & Limits & Watch<Analysis> & { lines?: number; elo?: number } = {}): Promise<Analysis> {
    const { fen, moves, depth, nodes, time, lines, elo } = options;
    return only(
      this.channel.ask<Analysis, Analysis>({ analyse: { fen, moves, depth, nodes, time, lines, elo } }, options),
    );
  }

  /** Judges a move against the best, with a reason whenever they differ. */
  why(move: string, options: Position & Limits & { signal?: AbortSignal } = {}): Promise<ReviewedMove> {
    const { fen, moves, depth, nodes, time } = options;
    return only(this.channel.ask<ReviewedMove, never>({ why: { move, fen, moves, depth, nodes, time } }, options));
  }

  /** Reads games without reviewing them. */
  async *read(games: Games): AsyncGenerator<(Game & Saved) | BadGame, void> {
    yield* this.channel.ask({ read: work(games, {}) }, {});
  }

  /** Yields each game as it is finished. Its `pgn` has the review's notes. */
  async *review(games: Games, options: GameOptions = {}): AsyncGenerator<(Review & Saved) | BadGame, void> {
    yield* this.channel.ask({ review: work(games, options) }, options);
  }

  /** Puzzles from one player's errors, or from everyone's. */
  async *puzzles(games: Games, options: GameOptions & { player?: string } = {}): AsyncGenerator<Puzzle, void> {
    yield* this.channel.ask({ puzzles: work(games, options) }, options);
  }

  /** What keeps going wrong for a player, by default the one who is in all the games. */
  async insights(games: Games, options: GameOptions & { player?: string } = {}): Promise<Insights> {
    return only(this.channel.ask<Insights, Progress>({ insights: work(games, options) }, options));
  }

  /** Ends the thread. Calls that are under way are rejected. */
  close(): void {
    this.channel.close();
  }
}
