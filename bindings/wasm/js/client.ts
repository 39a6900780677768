// The typed API, which is the same in a browser and in Node.

import { Channel, type Connect, type Watch } from "./channel.js";
import type { Analysis, BadGame, Game, Insights, Progress, Puzzle, Review, ReviewedMove, Saved } from "./model.js";
import { checkOptions } from "./options.js";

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

/** What to assume about a text, such as `german` and `windows-1250`. By default both are worked out. */
export interface Reading {
  language?: string;
  /** It applies only to bytes. */
  encoding?: string;
}

/** The limit is for each position, and there may be only one. */
export type GameOptions = Limits & Reading & Watch<Progress>;

/** `player` is a name, or the names of one person's accounts. */
export type PlayerOptions = GameOptions & { player?: string | readonly string[] };

/** With `player`, only that side gets remarks. `variations` reviews those of games with a result too. */
export type ReviewOptions = PlayerOptions & { variations?: boolean };

/**
 * With `elo` the engine errs as a player of that rating does. `why` is a move to judge, or two to compare.
 * With `plans` it also says what each side is playing for.
 */
export type AnalyseOptions = Position &
  Limits &
  Omit<Watch<Analysis>, "onWarning"> & {
    lines?: number;
    elo?: number;
    why?: string | readonly string[];
    plans?: boolean;
  };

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
  const isGame = (game: unknown) => typeof game === "object" && game !== null && ("pgn" in game || "error" in game);
  return Array.isArray(games) && games.every(isGame);
}

function work(games: Games, { depth, nodes, time, player, language, encoding }: PlayerOptions): object {
  const common = { depth, nodes, time, player: [player ?? []].flat() };
  if (typeof games === "string") return { ...common, language, sources: [{ bytes: base64(games) }] };
  if (games instanceof Uint8Array) return { ...common, language, encoding, sources: [{ bytes: base64(games) }] };
  if (!isListOfGames(games))
    throw new TypeError("games must be PGN as a string or a Uint8Array, or a list of results of read or review");
  const source = (game: (Saved & { number?: number }) | BadGame) =>
    "error" in game ? [] : [{ bytes: base64(game.pgn), searches: game.searches, number: game.number }];
  return { ...common, sources: games.flatMap(source) };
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

  /** Searches until a limit is reached, or with none until it is aborted. */
  async analyse(options: AnalyseOptions = {}): Promise<Analysis> {
    checkOptions("analyse", options);
    const { fen, moves, depth, nodes, time, lines, elo, why, plans } = options;
    const request = { analyse: { fen, moves, depth, nodes, time, lines, elo, why: [why ?? []].flat(), plans } };
    return only(this.channel.ask<Analysis, Analysis>(request, options));
  }

  /** Judges a move against the best, with a reason whenever they differ. */
  async why(move: string, options: Position & Limits & { signal?: AbortSignal } = {}): Promise<ReviewedMove> {
    if (typeof move !== "string") throw new TypeError("the move must be a string, in SAN or UCI");
    checkOptions("why", options);
    const { fen, moves, depth, nodes, time } = options;
    return only(this.channel.ask<ReviewedMove, never>({ why: { move, fen, moves, depth, nodes, time } }, options));
  }

  /** Reads games without reviewing them. */
  async *read(games: Games, options: Reading = {}): AsyncGenerator<(Game & Saved) | BadGame, void> {
    checkOptions("read", options);
    yield* this.channel.ask({ read: work(games, options) }, {});
  }

  /** Yields each game as it is finished. Its `pgn` has the review's notes. */
  async *review(games: Games, options: ReviewOptions = {}): AsyncGenerator<(Review & Saved) | BadGame, void> {
    checkOptions("review", options);
    yield* this.channel.ask({ review: { ...work(games, options), variations: options.variations } }, options);
  }

  /** Puzzles from one player's errors, or from everyone's. */
  async *puzzles(games: Games, options: PlayerOptions = {}): AsyncGenerator<Puzzle, void> {
    checkOptions("puzzles", options);
    yield* this.channel.ask({ puzzles: work(games, options) }, options);
  }

  /** What keeps going wrong for a player, by default the one who is in all the games. */
  async insights(games: Games, options: PlayerOptions = {}): Promise<Insights> {
    checkOptions("insights", options);
    return only(this.channel.ask<Insights, Progress>({ insights: work(games, options) }, options));
  }

  /** Ends the thread. Calls that are under way are rejected. */
  close(): void {
    this.channel.close();
  }
}
