// Games from Lichess and Chess.com. `crates/lucena-coach/src/sites` does the same for the command and Python.

import { checkOptions } from "./options.js";

export interface ImportOptions {
  /** The first day, as `2024-10-05` or `2024-10`, or a time in milliseconds since 1970. */
  since?: string | number;
  /** Only this many of an account's latest games. */
  last?: number;
  signal?: AbortSignal;
  /** Hears of waits, and of the games that are left out. The default is `console.warn`. */
  onWarning?: (warning: string) => void;
  /** Other addresses for the sites. In Node the defaults are `LUCENA_LICHESS_URL` and `LUCENA_CHESSCOM_URL`. */
  urls?: { lichess?: string; chesscom?: string };
}

const SITES = {
  lichess: { name: "Lichess", address: "https://lichess.org", variable: "LUCENA_LICHESS_URL" },
  chesscom: { name: "Chess.com", address: "https://api.chess.com", variable: "LUCENA_CHESSCOM_URL" },
};
const PGN = "application/x-chess-pgn";
/** Lichess asks for a full minute after a 429. */
const USUAL_WAIT_SECONDS = 60;
const LONGEST_WAIT_SECONDS = 600;
const MOST_WAITS = 3;
/** Lichess refuses an earlier time. */
const EARLIEST = 1356998400070;
const LICHESS_VARIANTS = ["Standard", "Chess960", "From Position"];
const CHESSCOM_RULES = ["chess", "chess960", "oddschess"];

/** A game's PGN, or `null` for a game by other rules. */
type Sent = string | null;

function sleep(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, seconds * 1000);
    signal?.addEventListener("abort", wake);
  });
}

/** Makes requests as both sites ask for them: one at a time, and waiting when told to. */
class Site {
  readonly name: string;
  private readonly address: string;
  /** A browser sends its own User-Agent, and setting one would need the site's permission. */
  private readonly headers: Record<string, string>;

  constructor(
    site: keyof typeof SITES,
    private readonly options: ImportOptions,
  ) {
    const { name, address, variable } = SITES[site];
    const environment = (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env;
    this.name = name;
    this.address = (options.urls?.[site] || environment?.[variable] || address).replace(/\/+$/, "");
    this.headers = "location" in globalThis ? {} : { "User-Agent": "Lucena (chess coach)" };
  }

  /** `missing` is what the site lacks if it answers 404. */
  async get(path: string, accept: string, missing: string): Promise<Response> {
    const { signal, onWarning = console.warn } = this.options;
    const headers = { ...this.headers, Accept: accept };
    for (let waits = 0; ; waits++) {
      const reply = await this.guard(
        fetch(this.address + path, { headers, signal, credentials: "omit", referrerPolicy: "no-referrer" }),
        `cannot reach ${this.name}; check the network connection`,
      );
      if (reply.status === 200) return reply;
      await reply.body?.cancel();
      if ([404, 410].includes(reply.status)) throw new Error(`${this.name} has no ${missing}`);
      if ([401, 403].includes(reply.status)) throw new Error(`${this.name} will not show it; it may be private`);
      if (reply.status !== 429) throw new Error(`${this.name} answered ${reply.status}; try again later`);
      const retryAfter = reply.headers.get("Retry-After") ?? "";
      const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) : USUAL_WAIT_SECONDS;
      if (waits === MOST_WAITS || wait > LONGEST_WAIT_SECONDS)
        throw new Error(`${this.name} has had too many requests; try again later`);
      onWarning(`${this.name} asks for a pause; waiting ${wait} s`);
      await sleep(wait, signal);
    }
  }

  /** The list called `field` in a reply of JSON. */
  async list<T>(path: string, field: string, missing: string): Promise<T[]> {
    const reply = await this.get(path, "application/json", missing);
    const text = await this.guard(reply.text(), this.cutOff);
    const parsed = Promise.resolve(text).then((json) => (JSON.parse(json) as Record<string, unknown>)[field]);
    const list = await this.guard(parsed, this.unexpected);
    if (!Array.isArray(list)) throw new Error(this.unexpected);
    return list as T[];
  }

  /** Gives a failure words that a player can act on. */
  async guard<T>(work: Promise<T>, words: string): Promise<T> {
    try {
      return await work;
    } catch (cause) {
      this.options.signal?.throwIfAborted();
      throw new Error(words, { cause });
    }
  }

  get cutOff(): string {
    return `the connection to ${this.name} was cut off`;
  }

  get unexpected(): string {
    return `the reply from ${this.name} is not games`;
  }
}

/** Yields each game as soon as its result has come. So a part of a game is never passed on. */
async function* lichessGames(site: Site, path: string, missing: string): AsyncGenerator<Sent, void> {
  const { body } = await site.get(path, PGN, missing);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  // A study's comment may have a line that ends like a game, but no game ends inside braces.
  const wholeGame = /^(?:\[.*\r?\n)+(?:[^{]|\{[^}]*\})*?\s(?:1-0|0-1|1\/2-1\/2|\*)[ \r]*\n/;
  let text = "";
  try {
    for (let isOver = !reader; reader && !isOver;) {
      const { done, value = "\n" } = await site.guard(reader.read(), site.cutOff);
      isOver = done;
      text = (text + value).trimStart();
      for (let game; (game = wholeGame.exec(text)?.[0]); text = text.slice(game.length).trimStart()) {
        const variant = /^\[Variant "(.*)"\]/m.exec(game)?.[1] ?? "Standard";
        yield LICHESS_VARIANTS.includes(variant) ? `${game}\n` : null;
      }
      if (text && !text.startsWith("[")) throw new Error(site.unexpected);
    }
    if (text) throw new Error(site.cutOff);
  } finally {
    await reader?.cancel().catch(() => undefined);
  }
}

async function* chesscomGames(site: Site, name: string, since: number): AsyncGenerator<Sent, void> {
  const path = `/pub/player/${name.toLowerCase()}/games`;
  const archives = await site.list<string>(`${path}/archives`, "archives", `player ${name}`);
  const first = new Date(since).toISOString().slice(0, 7).replace("-", "/");
  // Only the month is taken from each address, so no reply can send a request elsewhere.
  const months = archives.flatMap((address) => /\d{4}\/\d\d$/.exec(address) ?? []).filter((month) => month >= first);
  for (const month of months.sort().reverse()) {
    type Game = { pgn?: string; rules?: string; end_time?: number };
    const games = await site.list<Game>(`${path}/${month}`, "games", `games for ${month}`);
    games.sort((a, b) => (a.end_time ?? 0) - (b.end_time ?? 0));
    for (const { pgn, rules = "chess", end_time = Infinity } of games.reverse()) {
      if (end_time * 1000 < since) return;
      if (!CHESSCOM_RULES.includes(rules)) yield null;
      else if (pgn) yield `${pgn.trimEnd()}\n\n`;
    }
  }
}

function startOf(since: string | number = 0): number {
  const time = typeof since === "number" ? since : /^\d{4}(-\d\d){0,2}$/.test(since) ? Date.parse(since) : NaN;
  if (Number.isNaN(new Date(time).getTime())) throw new RangeError(`'${since}' is not a date such as 2024-10-05`);
  return Math.floor(time);
}

function open(source: string, options: ImportOptions): { games: AsyncGenerator<Sent, void>; isAccount: boolean } {
  const since = startOf(options.since ?? undefined);
  const text = source.trim().replace(/^https?:\/\/(www\.)?|[?#].*$/gi, "");
  const find = (pattern: RegExp) => pattern.exec(text)?.[1];
  const lichess = new Site("lichess", options);

  const chesscomName = find(/^chess\.?com:\s*@?([\w-]{1,50})$/i) ?? find(/^chess\.com\/member\/([\w-]{1,50})(\/|$)/);
  if (chesscomName)
    return { games: chesscomGames(new Site("chesscom", options), chesscomName, since), isAccount: true };
  const name = find(/^lichess:\s*@?([\w-]{1,50})$/i) ?? find(/^lichess\.org\/@\/([\w-]{1,50})(\/|$)/);
  if (name) {
    const path = `/api/games/user/${name}?clocks=true${since ? `&since=${Math.max(since, EARLIEST)}` : ""}`;
    return { games: lichessGames(lichess, path, `player ${name}`), isAccount: true };
  }
  const study = find(/^lichess\.org\/study((\/[a-zA-Z\d]{8}){1,2})\/?$/);
  if (study) {
    const path = `/api/study${study}.pgn?orientation=true`;
    return { games: lichessGames(lichess, path, `public study ${study.slice(1)}`), isAccount: false };
  }
  // A player's own link has four more letters, which are a secret.
  const id = find(/^lichess\.org\/([a-zA-Z\d]{8})([a-zA-Z\d]{4})?(\/white|\/black)?\/?$/);
  if (id)
    return {
      games: lichessGames(lichess, `/game/export/${id}?clocks=true&evals=false`, `game ${id}`),
      isAccount: false,
    };
  throw new Error(
    `'${source}' names no games that can be fetched; use lichess:NAME, chesscom:NAME, or a link to a Lichess game or study`,
  );
}

/**
 * Yields the PGN of each game of `lichess:NAME` or `chesscom:NAME`, the newest first, or of a link to a Lichess game
 * or study. Games of variants are left out and counted.
 */
export async function* importGames(source: string, options: ImportOptions = {}): AsyncGenerator<string, void> {
  if (typeof source !== "string") throw new TypeError("the source must be a string, such as lichess:NAME");
  checkOptions("importGames", options);
  const last = options.last ?? Infinity;
  if (last < 1 || Math.floor(last) !== last) throw new RangeError(`last is ${last}, but must be a whole number from 1`);
  const { games, isAccount } = open(source, options);
  let count = 0;
  let variants = 0;
  for await (const game of games) {
    options.signal?.throwIfAborted();
    if (game === null) variants++;
    else yield game;
    if (game !== null && ++count === last && isAccount) break;
  }
  const warn = options.onWarning ?? console.warn;
  if (variants) warn(`${source}: left out ${variants} game${variants === 1 ? "" : "s"} of chess variants`);
}
