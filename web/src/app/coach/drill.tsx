// A drill on the board.

import { ArrowRight, Eye, Lightbulb, RotateCcw, SkipForward, Swords } from "lucide-static";

import { type Arrow, arrowFor, arrowsFrom } from "../../board/arrows";
import type { Scene } from "../../board/board";
import { Stage, Steps } from "../../board/stage";
import type { ReviewedMove } from "../../model";
import { play, turnOf } from "../../rules";
import { consequenceArrows, lineArrows, linesOf } from "../../study/lines";
import { Lines } from "../../study/verdict";
import { visit } from "../../ui/address";
import { Button, Working } from "../../ui/widgets";
import { capital } from "../../words";
import type { Asking } from "./asking";
import { placeInGame } from "./subject";

const TITLES = {
  better_move: "Find a better move",
  threat: "Find the threat",
  safety: "Is it safe?",
  convert: "Win it",
  hold: "Hold it",
  repertoire: "Your repertoire",
};

/** The verdict whose lines are shown: the game's error once the drill is over, and until then a wrong try's. */
const verdictOf = ({ isOver, isWrong, drill, feedback }: Asking): ReviewedMove | undefined =>
  (isOver ? drill.mistake : isWrong ? feedback?.move : undefined) ?? undefined;

function arrowsOf(asking: Asking): Arrow[] {
  const { drill, tried, viewing, moves } = asking;
  const verdict = verdictOf(asking);
  if (viewing && verdict) return lineArrows(verdict, viewing.line, viewing.index);
  if (tried) return verdict && !asking.isOver ? consequenceArrows(verdict) : [];
  if (moves.length > 0) return [];
  return [
    ...arrowFor(drill.candidate, "yellow"),
    ...arrowFor(drill.kind === "better_move" ? drill.mistake : undefined, "red"),
    ...arrowFor(
      asking.isRevealed ? play(drill.fen, drill.accepted[0] ?? "") : undefined,
      drill.kind === "threat" ? "red" : "green",
    ),
    ...arrowsFrom(asking.hasHint && drill.hint_square ? [drill.hint_square.repeat(2)] : [], "green"),
  ];
}

function sceneOf(asking: Asking): Scene {
  const { drill, tried, viewing, feedback } = asking;
  const move = viewing?.line.moves[viewing.index] ?? tried ?? asking.moves.at(-1);
  const canMove = !tried && !asking.isOver && drill.kind !== "safety";
  return {
    fen: move?.fen ?? drill.fen,
    chess960: drill.chess960,
    orientation: drill.color,
    last: move ?? (drill.last_move ? { uci: drill.last_move, san: "", fen: drill.fen } : undefined),
    mark: tried && !viewing && !asking.isJudging && feedback?.outcome !== "continue" ? feedback?.outcome : undefined,
    arrows: arrowsOf(asking),
    onMove: canMove ? (answer) => void asking.answer(answer) : undefined,
  };
}

function Note({ asking }: { asking: Asking }) {
  const { drill, feedback, viewing, isOver, isWrong } = asking;
  if (asking.isJudging) return <Working text={`Judging ${asking.tried?.san ?? "your answer"}…`} />;
  const isRight = feedback?.outcome === "right";
  const heading = isRight ? "Well done" : isWrong ? "Not that" : isOver ? "The answer" : TITLES[drill.kind];
  return (
    <>
      <div class="heading">
        <h2 class={isRight ? "right" : isWrong ? "wrong" : undefined}>{heading}</h2>
        {!isOver && !isWrong && <span class="tag">{capital(turnOf(drill.fen))} to play</span>}
        {isOver && <small class="faint">{drill.habit_title}</small>}
      </div>
      <p>{feedback?.text ?? (isOver ? drill.solution : drill.prompt)}</p>
      {asking.hasHint && !feedback && !isOver && <p class="comment own">{drill.hint}</p>}
      <Lines
        verdict={verdictOf(asking)}
        hidesAnswer={!isOver}
        current={viewing}
        open={(line, index) => (asking.viewing = { line, index })}
      />
    </>
  );
}

function LineSteps({ asking }: { asking: Asking }) {
  const { viewing, isOver } = asking;
  const lines = linesOf(verdictOf(asking)).filter(({ isAfterMove }) => isAfterMove || isOver);
  const line = viewing?.line ?? lines.find(({ moves }) => moves[0]?.san === asking.tried?.san) ?? lines[0];
  const first = Number(line?.isAfterMove);
  const index = viewing?.index ?? first - 1;
  const show = (next: number) => () => (asking.viewing = line && next >= first ? { line, index: next } : undefined);
  return <Steps back={viewing && show(index - 1)} forward={line && index + 1 < line.moves.length && show(index + 1)} />;
}

function Controls({ asking, next }: { asking: Asking; next: () => void }) {
  if (asking.isOver)
    return [
      <LineSteps asking={asking} />,
      <Button class="primary wide" icon={ArrowRight} shortcut="n" act={next}>
        Next
      </Button>,
    ];
  if (asking.isWrong) {
    return [
      <Button icon={Eye} label="Show the answer" shortcut="s" act={() => asking.reveal()} />,
      <LineSteps asking={asking} />,
      <Button class="primary wide" icon={RotateCcw} shortcut="r" act={() => asking.tryAgain()}>
        Try again
      </Button>,
    ];
  }
  const hint = (
    <Button
      icon={Lightbulb}
      shortcut="h"
      isDisabled={asking.hasHint || asking.moves.length > 0}
      act={() => (asking.hasHint = true)}
    >
      Hint
    </Button>
  );
  if (asking.drill.kind !== "safety")
    return [
      hint,
      <Button class="wide" shortcut="s" isDisabled={asking.isJudging} act={() => asking.reveal()}>
        Show the answer
      </Button>,
    ];
  return [
    hint,
    <Button class="primary wide" act={() => asking.answer("safe")}>
      Safe
    </Button>,
    <Button class="primary wide" act={() => asking.answer("unsafe")}>
      Unsafe
    </Button>,
  ];
}

export function DrillBoard({ asking, title, next }: { asking: Asking; title: string; next: () => void }) {
  const { id, game, game_id, ply } = asking.drill;
  return (
    <Stage
      title={title}
      subtitle={game ?? undefined}
      back={{ to: { tab: "practice" }, label: "Back to the practice" }}
      menu={[
        game_id !== null && {
          name: "Open its game",
          icon: Swords,
          act: () => visit(placeInGame("drills", game_id, ply)),
        },
        { name: "Skip it", icon: SkipForward, act: next },
      ]}
      scene={sceneOf(asking)}
      topic={`${id} ${asking.feedback?.text ?? ""}`}
      note={<Note asking={asking} />}
      controls={<Controls asking={asking} next={next} />}
    />
  );
}
