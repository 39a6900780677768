// The board of a game against the engine. `at` in the address looks back at an earlier move.

import { ArrowUpDown, Flag, GraduationCap, Plus, Undo2, Volume2, VolumeX } from "lucide-static";

import { LineOfMoves, PlayerName, Stage, Steps } from "../../board/stage";
import type { Color } from "../../model";
import { START, opposite, playAll, turnOf } from "../../rules";
import { flip } from "../../study/menu";
import { type Place, amend, numberIn, place, visit } from "../../ui/address";
import { shortcut } from "../../ui/keys";
import { memo } from "../../ui/memo";
import { complain, confirm } from "../../ui/overlays";
import { Button, classes } from "../../ui/widgets";
import { capital, clock, resultOf } from "../../words";
import { OWN_NAME } from "../player";
import type { Match } from "../records";
import { store } from "../store";
import {
  LEVELS,
  attend,
  engineName,
  fenOf,
  isClockRunning,
  lastOwnPly,
  movesOf,
  playMove,
  resign,
  secondsLeft,
  startMatch,
  takeBack,
  winFor,
} from "./match";
import { StartScreen } from "./start";

const LOW_SECONDS = 20;

/** An address may hold a whole game, as `level`, `side` and `moves`. */
const takeUpAddress = memo(({ level, side, moves = "" }: Place) => {
  const terms = {
    level: LEVELS.find((known) => known === level) ?? "1500",
    side: side === "black" ? side : "white",
    fen: START,
    chess960: false,
  } as const;
  startMatch(
    terms,
    playAll(START, moves.split("-")).map(({ uci }) => uci),
  ).then(() => amend({ level: undefined, side: undefined, moves: undefined }), complain);
});

function Player({ match, side }: { match: Match; side: Color }) {
  const seconds = secondsLeft(match, side);
  const isRunning = !match.ending && isClockRunning(match, side);
  return (
    <>
      <PlayerName side={side} name={side === match.side ? OWN_NAME : engineName(match.level)} />
      {match.timeControl && (
        <time class={classes(isRunning && "running", seconds < LOW_SECONDS && "low")}>{clock(Math.ceil(seconds))}</time>
      )}
    </>
  );
}

function State({ match }: { match: Match }) {
  const { ending, side, savedAs } = match;
  if (!ending)
    return (
      <div class="heading">
        <h2>{turnOf(fenOf(match)) === side ? "Your move" : "Lucena is thinking…"}</h2>
      </div>
    );
  const outcome =
    ending.result === winFor(side) ? "You won" : ending.result === winFor(opposite(side)) ? "You lost" : "A draw";
  return (
    <>
      <div class="heading">
        <h2>{outcome}</h2>
        <span class="tag">{resultOf(ending.result)}</span>
      </div>
      <p>
        {capital(ending.text)}. {savedAs !== undefined && "The game is kept among your games."}
      </p>
    </>
  );
}

function MatchBoard({ match }: { match: Match }) {
  attend(match);
  const { side, ending, savedAs } = match;
  const moves = movesOf(match);
  const at = numberIn(place.at ?? String(moves.length), 0, moves.length);
  const show = (ply: number) => amend({ at: ply < moves.length ? String(ply) : undefined });
  const isLive = at === moves.length && !ending;
  const isSilent = store.setting("isSilent") ?? false;
  const newGame = () => visit({ tab: "play", new: "1" });
  const askToResign = () =>
    confirm("Resign the game?", "It is kept among your games, as a loss.", {
      name: "Resign",
      act: () => resign(store.setting("match") ?? match),
    });
  shortcut("f", flip);
  shortcut("Home", () => show(0));
  shortcut("End", () => show(moves.length));
  return (
    <Stage
      title="Play Lucena"
      subtitle={match.chess960 ? "Chess960" : undefined}
      back={{ to: { tab: "games" }, label: "Back to the games" }}
      menu={[
        { name: "New game", icon: Plus, act: newGame },
        { name: "Flip the board", icon: ArrowUpDown, act: flip },
        {
          name: isSilent ? "Turn sounds on" : "Turn sounds off",
          icon: isSilent ? Volume2 : VolumeX,
          act: () => store.changeSetting("isSilent", () => !isSilent),
        },
      ]}
      scene={{
        fen: moves[at - 1]?.fen ?? match.fen,
        chess960: match.chess960,
        orientation: place.flip ? opposite(side) : side,
        last: moves[at - 1],
        onMove: isLive && turnOf(fenOf(match)) === side ? (move) => void playMove(match, move) : undefined,
        premover: isLive ? side : undefined,
      }}
      player={(color) => <Player match={match} side={color} />}
      topic={match.id}
      note={<State match={match} />}
      controls={[
        ending && <Button icon={Plus} label="New game" act={newGame} />,
        <Steps back={at > 0 && (() => show(at - 1))} forward={at < moves.length && (() => show(at + 1))} />,
        ending ? (
          <Button
            class="primary wide"
            icon={GraduationCap}
            isDisabled={savedAs === undefined}
            act={() => visit({ game: savedAs })}
          >
            Review it
          </Button>
        ) : (
          [
            <Button class="wide" icon={Undo2} isDisabled={lastOwnPly(match) < 0} act={() => takeBack(match)}>
              Take back
            </Button>,
            <Button icon={Flag} label="Resign" act={askToResign} />,
          ]
        ),
      ]}
    >
      <div class="score-sheet">
        <LineOfMoves moves={moves} current={at - 1} open={(ply) => show(ply + 1)} />
      </div>
    </Stage>
  );
}

export function PlayScreen() {
  const match = store.setting("match");
  if (place.moves !== undefined) {
    takeUpAddress(place);
    return undefined;
  }
  const wantsAnother = [place.new, place.fen, place.level, place.side].some((choice) => choice !== undefined);
  return match && !wantsAnother ? <MatchBoard match={match} /> : <StartScreen />;
}
