// JavaScript callers have no compiler to check their arguments, and a wrong one could start a search with no end.

type Check = [description: string, isRight: (value: unknown) => boolean];

const isString = (value: unknown) => typeof value === "string";
const isStrings = (value: unknown) => Array.isArray(value) && value.every(isString);

const TEXT: Check = ["a string", isString];
const TEXTS: Check = ["a string or a list of strings", (value) => isString(value) || isStrings(value)];
const FLAG: Check = ["true or false", (value) => typeof value === "boolean"];
const NUMBER: Check = ["a number", (value) => typeof value === "number"];
const CALLBACK: Check = ["a function", (value) => typeof value === "function"];
const SIGNAL: Check = ["an AbortSignal", (value) => typeof value === "object" && "aborted" in Object(value)];

const SEARCH = { depth: NUMBER, nodes: NUMBER, time: NUMBER, signal: SIGNAL, onProgress: CALLBACK };
const POSITION = { fen: TEXT, moves: ["a list of strings", isStrings] as Check };
const READING = { language: TEXT, encoding: TEXT };
const GAMES = { ...SEARCH, ...READING, onWarning: CALLBACK };

const HISTORY = { ...GAMES, player: TEXTS, since: TEXT, until: TEXT, speed: TEXTS, last: NUMBER, color: TEXT };
const TIME: Check = ["a string or a number", (value) => isString(value) || typeof value === "number"];
const URLS: Check = ["an object", (value) => typeof value === "object"];

const OPTIONS = {
  analyse: { ...SEARCH, ...POSITION, lines: NUMBER, elo: NUMBER, why: TEXTS, plans: FLAG },
  why: { ...SEARCH, ...POSITION },
  read: READING,
  review: { ...GAMES, player: TEXTS, variations: FLAG },
  puzzles: { ...GAMES, player: TEXTS },
  insights: HISTORY,
  openings: { ...HISTORY, repertoire: TEXT, moves: NUMBER, trim: FLAG },
  drills: { ...HISTORY, habit: TEXT, repertoire: TEXT, progress: TEXT, now: NUMBER, limit: NUMBER, complete: FLAG },
  answer: SEARCH,
  record: { now: NUMBER },
  importGames: { since: TIME, last: NUMBER, signal: SIGNAL, onWarning: CALLBACK, urls: URLS },
};

/** Throws a TypeError unless `options` is an object with only the options of `method`, each of the right type. */
export function checkOptions(method: keyof typeof OPTIONS, options: unknown): void {
  const checks = new Map<string, Check>(Object.entries(OPTIONS[method]));
  const names = [...checks.keys()].join(", ");
  // A board from a chess library, or a promise that was not awaited, is an object too.
  const prototype: unknown = typeof options === "object" && options !== null && Object.getPrototypeOf(options);
  const isPlain = prototype === null || (prototype !== false && Object.getPrototypeOf(prototype) === null);
  if (!isPlain) throw new TypeError(`the options of ${method} must be a plain object, with any of: ${names}`);
  for (const [name, value] of Object.entries(options as object)) {
    const check = checks.get(name);
    if (!check) throw new TypeError(`${method} has no option "${name}"; it has: ${names}`);
    const [description, isRight] = check;
    if (value !== undefined && value !== null && !isRight(value)) throw new TypeError(`${name} must be ${description}`);
  }
}
