// A game against the engine. It is in the store from its first moment, and goes among the games when it is over.

import type { Color, Move } from "../../model";
import { canStillMate, moverOf, opposite, playAll, turnOf } from "../../rules";
import { NO_NOTES } from "../../study/notes";
import { pgnOf } from "../../study/pgn";
import { blankGame } from "../../study/tree";
import { memo } from "../../ui/memo";
import { complain } from "../../ui/overlays";
import { redraw } from "../../ui/redraw";
import { capital, clock } from "../../words";
import { assistant } from "../assistant";
import { addGames } from "../library";
import { OWN_NAME } from "../player";
import type { Match, MatchTerms } from "../records";
import { store } from "../store";
import { sound } from "./sounds";

/** A reply that comes at once is hard to follow. */
const LEAST_REPLY_MILLISECONDS = 300;
const MOST_THINKING_SECONDS = 1;
const TICK_MILLISECONDS = 200;
/** The clocks start after each side's first move. */
const FREE_PLIES = 2;

export const LEVELS = ["600", "900", "1200", "1500", "1800", "2100", "2400", "2700", "3000", "full"];
export const engineName = (level: string) => (level === "full" ? "Lucena, full strength" : `Lucena, level ${level}`);
export const winFor = (side: Color) => (side === "white" ? "1-0" : "0-1");

const replay = memo((fen: string, moves: string) => playAll(fen, moves.split(" ")));
export const movesOf = (match: Match): Move[] => replay(match.fen, match.moves.join(" "));
export const fenOf = (match: Match) => movesOf(match).at(-1)?.fen ?? match.fen;

/** The turn that is being played in this tab. Clocks run only while the board is in view. */
let turn: { key: string; match: Match; since: number; abort: AbortController; ticker: number } | undefined;
let isAttended = false;

const keyOf = ({ id, moves, ending }: Match) => JSON.stringify([id, moves, ending]);
const spentOnTurn = (match: Match) =>
  turn?.key === keyOf(match) && !match.ending ? turn.match.spent + performance.now() - turn.since : match.spent;

/** The seconds that a side had after the first `plies` half-moves. */
function secondsAfter(match: Match, side: Color, plies: number): number {
  const { minutes = 0, increment = 0 } = match.timeControl ?? {};
  const change = (move: Move, ply: number) =>
    moverOf(move) === side && ply >= FREE_PLIES ? increment - (match.times[ply] ?? 0) / 1000 : 0;
  return movesOf(match)
    .slice(0, plies)
    .reduce((left, move, ply) => left + change(move, ply), 60 * minutes);
}

export const isClockRunning = (match: Match, side: Color) =>
  match.moves.length >= FREE_PLIES && turnOf(fenOf(match)) === side;

export function secondsLeft(match: Match, side: Color): number {
  const spent = isClockRunning(match, side) ? spentOnTurn(match) / 1000 : 0;
  return Math.max(0, secondsAfter(match, side, match.moves.length) - spent);
}

/** Changes the match, unless another tab has moved it on. */
function change(match: Match, changes: Partial<Match>): Promise<void> {
  return store.changeSetting("match", (stored) =>
    stored && keyOf(stored) === keyOf(match) ? { ...stored, ...changes } : stored,
  );
}

export function playMove(match: Match, move: Move): Promise<void> {
  sound(/[+#]/.test(move.san) ? "check" : move.san.includes("x") ? "capture" : "move");
  const time = Math.round(spentOnTurn(match));
  return change(match, { moves: [...match.moves, move.uci], times: [...match.times, time], spent: 0 });
}

export const lastOwnPly = (match: Match) => movesOf(match).findLastIndex((move) => moverOf(move) === match.side);

export function takeBack(match: Match): Promise<void> {
  const plies = lastOwnPly(match);
  return change(match, { moves: match.moves.slice(0, plies), times: match.times.slice(0, plies), spent: 0 });
}

function end(match: Match, ending: Match["ending"]): Promise<void> {
  sound("end");
  return change(match, { ending, spent: spentOnTurn(match) });
}

export const resign = (match: Match) =>
  end(match, { result: winFor(opposite(match.side)), text: `${capital(match.side)} resigned` });

function checkFlag(match: Match): void {
  const fen = fenOf(match);
  const side = turnOf(fen);
  if (secondsLeft(match, side) === 0) {
    const result = canStillMate(fen, opposite(side)) ? winFor(opposite(side)) : "1/2-1/2";
    void end(match, { result, text: `${capital(side)} ran out of time` });
  }
  redraw();
}

function asPgn(match: Match): string {
  const { id, side, level, timeControl, ending, chess960 } = match;
  const tags = {
    Event: "A game against Lucena",
    Date: new Date(id).toLocaleDateString("sv").replaceAll("-", "."),
    [capital(side)]: OWN_NAME,
    [capital(opposite(side))]: engineName(level),
    UTCDate: id.slice(0, 10).replaceAll("-", "."),
    UTCTime: id.slice(11, 19),
    ...(timeControl && { TimeControl: `${60 * timeControl.minutes}+${timeControl.increment}` }),
    ...(ending && { Termination: capital(ending.text) }),
  };
  const timed = (move: Move, ply: number) => {
    const seconds = secondsAfter(match, moverOf(move), ply + 1);
    return { ...move, comments: [`[%clk ${clock(seconds).padStart(7, "0:00:00")}]`] };
  };
  const written = { foreword: [], moves: timeControl ? movesOf(match).map(timed) : movesOf(match), afterword: [] };
  return pgnOf({ ...blankGame(match.fen), tags, chess960, result: ending?.result ?? "*", written }, NO_NOTES);
}

/** Puts it among the games, if the user has made a move in it. */
export async function keepMatch(match: Match): Promise<void> {
  if (match.savedAs !== undefined || lastOwnPly(match) < 0) return;
  const { ids, faults } = await addGames(asPgn(match));
  if (ids.length === 0) throw new Error(`The game could not be kept: ${faults.join(", ")}`);
  await change(match, { savedAs: ids[0] });
}

/** The game before it is kept first, finished or not. */
export async function startMatch(terms: MatchTerms, moves: string[] = []): Promise<void> {
  const old = store.setting("match");
  if (old) await keepMatch(old);
  const match = { ...terms, id: new Date().toISOString(), moves, times: moves.map(() => 0), spent: 0 };
  await store.changeSetting("match", () => match);
}

/** On the user's turn the search only tells whether the game has ended. */
async function think(match: Match, signal: AbortSignal): Promise<void> {
  const side = turnOf(fenOf(match));
  const isOwnTurn = side === match.side;
  const time = Math.max(
    0.01,
    Math.min(MOST_THINKING_SECONDS, match.timeControl ? secondsLeft(match, side) / 30 : Infinity),
  );
  const limits = isOwnTurn ? { depth: 1 } : { time, elo: match.level === "full" ? undefined : Number(match.level) };
  const position = { fen: match.fen, moves: movesOf(match).map(({ san }) => san) };
  const pause = new Promise((resolve) => setTimeout(resolve, Math.min(LEAST_REPLY_MILLISECONDS, 1000 * time)));
  const { ending, lines } = await assistant.ask((engine) => engine.analyse({ ...position, ...limits, signal }));
  const [reply] = playAll(fenOf(match), [lines[0]?.moves[0]?.san ?? ""]);
  if (ending) return end(match, ending);
  await pause;
  if (reply && !isOwnTurn && !signal.aborted) await playMove(match, reply);
}

function leaveTurn(): void {
  if (!turn) return;
  const { match, abort, ticker } = turn;
  const spent = spentOnTurn(match);
  abort.abort();
  clearInterval(ticker);
  turn = undefined;
  if (match.timeControl && !match.ending) void change(match, { spent });
}

/** Keeps the game going, for as long as each redraw calls it. */
export function attend(match: Match): void {
  isAttended = !document.hidden;
  if (!isAttended || turn?.key === keyOf(match)) return;
  leaveTurn();
  const abort = new AbortController();
  const ticker = match.timeControl && !match.ending ? setInterval(checkFlag, TICK_MILLISECONDS, match) : 0;
  turn = { key: keyOf(match), match, since: performance.now(), abort, ticker };
  (match.ending ? keepMatch(match) : think(match, abort.signal)).catch(
    (error: unknown) => abort.signal.aborted || complain(error),
  );
}

/** To be called after each redraw. */
export function restUnlessAttended(): void {
  if (!isAttended) leaveTurn();
  isAttended = false;
}

addEventListener("visibilitychange", redraw);
