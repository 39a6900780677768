// The study board: a game or a tree of analysis, with all that is known about it.

import { ArrowRight, ArrowUpDown, ChevronsLeft, ChevronsRight, Cpu, List } from "lucide-static";

import { type Arrow, arrowFor, arrowsIn } from "../board/arrows";
import type { Scene } from "../board/board";
import { LineOfMoves, PlayerName, Stage, Steps } from "../board/stage";
import type { Analysis, Assessment, Color, Judgement } from "../model";
import { moverOf } from "../rules";
import { amend, place } from "../ui/address";
import { shortcut } from "../ui/keys";
import { Button } from "../ui/widgets";
import { SIGNS, capital, clock, nameOf, percent, ratingOf, score } from "../words";
import { ExerciseControls, ExerciseNote, GuideEnd, isUnsolved, markOf } from "./exercise";
import { Graph } from "./graph";
import { Handout, isPrinting } from "./handout";
import { consequenceArrows, lineArrows } from "./lines";
import { flip, menuOf, writeComment } from "./menu";
import { MoveList } from "./moves";
import { ERRORS, PositionNote, countOf } from "./note";
import { outsideLines, toggleArrow } from "./notes";
import { planArrows } from "./plans";
import { Study, type Subject, positionAt } from "./study";
import { endOfLine, isError, isReviewed, nodesTo } from "./tree";

const ENGINE_LINES = 3;
const MOVES_IN_ENGINE_LINE = 10;

/** On a small screen, the moves take the note's place. */
let showsMoves = false;

function arrowsOf(study: Study, analysis: Analysis | undefined): Arrow[] {
  const { node, exercise } = study;
  if (exercise?.state === "asking") return arrowFor(node.move, "red");
  if (!exercise && study.description?.answer?.plans) return planArrows(study.description.answer);
  const verdict = study.verdictOf(node.within?.owner ?? node);
  if (node.within) return verdict ? lineArrows(verdict, node.within.line, node.within.index) : [];
  const consequences = verdict ? consequenceArrows(verdict) : [];
  if (exercise && isUnsolved(exercise)) return consequences;
  const suggested = isError(verdict)
    ? arrowFor(verdict?.best, "green")
    : arrowFor(analysis?.lines[0]?.moves[0], "blue");
  return [...suggested, ...consequences, ...arrowsIn(node.comments), ...(node.note?.arrows ?? [])];
}

function sceneOf(study: Study, analysis: Analysis | undefined): Scene {
  const { shown, exercise, subject } = study;
  const isTry = exercise?.tried?.fen === shown.fen;
  const isFrozen = exercise && exercise.state !== "asking" && isUnsolved(exercise);
  return {
    fen: shown.fen,
    chess960: subject.game.chess960,
    orientation: study.orientation,
    last: shown.move,
    mark: exercise && isTry ? markOf(exercise) : shown.within ? undefined : study.verdictOf(shown)?.judgement,
    arrows: arrowsOf(study, analysis),
    onMove: isFrozen ? undefined : (move) => study.play(move),
    onArrow: exercise || shown.within ? undefined : (arrow) => subject.edit(toggleArrow(outsideLines(shown), arrow)),
  };
}

function Player({ study, side }: { study: Study; side: Color }) {
  const { game } = study.subject;
  const timed = study.tree.mainLine.filter(({ move, clock }) => move && moverOf(move) === side && clock !== undefined);
  const ply = study.shown.origin === "game" ? study.shown.ply : study.home.ply;
  const seconds = (timed.findLast((node) => node.ply <= ply) ?? timed[0])?.clock;
  const tally = (judgement: Judgement) => {
    const count = isReviewed(game) ? countOf(game, side, judgement) : 0;
    return (
      count > 0 && (
        <span class={`count ${judgement}`} title={`${capital(judgement)}: ${count}`}>
          {count}
          {SIGNS[judgement]}
        </span>
      )
    );
  };
  return (
    <>
      <PlayerName side={side} name={nameOf(game.tags, side)} rating={ratingOf(game.tags, side)} />
      {(Object.keys(ERRORS) as Judgement[]).map(tally)}
      {isReviewed(game) && (
        <span class="accuracy" title="Accuracy">
          {percent(game.accuracy[side])}
        </span>
      )}
      {seconds !== undefined && <time>{clock(seconds)}</time>}
    </>
  );
}

function EngineLines({ study, analysis }: { study: Study; analysis: Analysis | undefined }) {
  const depth = analysis?.lines[0]?.depth;
  // Every row is always there, so that what is below does not jump as the lines come in.
  const rows = Array.from({ length: ENGINE_LINES }, (_, index) => analysis?.lines[index]);
  return (
    <section class="engine" aria-label="The engine's lines">
      <p class="faint">{analysis?.ending ? capital(analysis.ending.text) : depth ? `Depth ${depth}` : "Searching…"}</p>
      {rows.map((line) => (
        <LineOfMoves
          name={line && <b>{score(line.eval)}</b>}
          moves={line?.moves.slice(0, MOVES_IN_ENGINE_LINE) ?? []}
          open={(index) => study.follow(study.node, line?.moves.slice(0, index + 1) ?? [], index)}
        />
      ))}
    </section>
  );
}

function NextStep({ study }: { study: Study }) {
  const { game, onward } = study.subject;
  if (place.guide === "done") {
    return (
      <Button class="primary wide" shortcut="n" act={onward?.act ?? (() => study.leaveGuide())}>
        {onward?.name ?? "Done"}
      </Button>
    );
  }
  if (place.guide)
    return (
      <Button class="primary wide" icon={ArrowRight} shortcut="n" act={() => study.goOnWithGuide()}>
        Go on
      </Button>
    );
  if (study.node.ply === 0 && study.moments.length > 0) {
    return (
      <Button class="primary wide" act={() => study.startGuide()}>
        Guided review
      </Button>
    );
  }
  return (
    isReviewed(game) &&
    study.errors.length > 0 && (
      <Button class="primary wide" shortcut="n" act={() => study.openNextError()}>
        Next error
      </Button>
    )
  );
}

function Controls({ study }: { study: Study }) {
  const { previous, nextPath, node } = study;
  const { assistant, game } = study.subject;
  return (
    <>
      <Button
        class="narrow-only"
        icon={List}
        label="Moves"
        isPressed={showsMoves}
        act={() => (showsMoves = !showsMoves)}
      />
      {assistant && game.written.moves.length > 0 && (
        <Button
          icon={Cpu}
          label="Engine"
          shortcut="l"
          isPressed={assistant.showsLines}
          act={() => (assistant.showsLines = !assistant.showsLines)}
        />
      )}
      <Button
        class={game.written.moves.length > 0 && "wide-only"}
        icon={ArrowUpDown}
        label="Flip the board"
        shortcut="f"
        act={flip}
      />
      <Button
        class="wide-only"
        icon={ChevronsLeft}
        label="Start"
        shortcut="Home"
        isDisabled={!previous}
        act={() => study.open("0")}
      />
      <Steps
        back={previous && (() => study.open(previous.path))}
        forward={nextPath !== undefined && (() => study.open(nextPath))}
      />
      <Button
        class="wide-only"
        icon={ChevronsRight}
        label="End"
        shortcut="End"
        isDisabled={!nextPath}
        act={() => study.open(endOfLine(node).path)}
      />
      <NextStep study={study} />
    </>
  );
}

function declareShortcuts(study: Study): void {
  const toRival = (offset: number) => () => {
    const fork = nodesTo(study.node).findLast(({ parent }) => parent && parent.children.length > 1);
    const rivals = fork?.parent?.children ?? [];
    const rival = fork && rivals.at((rivals.indexOf(fork) + offset) % rivals.length);
    if (rival) study.open(rival.path);
  };
  shortcut("ArrowUp", toRival(-1));
  shortcut("ArrowDown", toRival(1));
  shortcut("f", flip);
  shortcut("p", () => study.describe());
  shortcut("c", () => writeComment(study));
  shortcut("n", () => study.openNextError());
  shortcut("r", () => study.retry());
  if (study.exercise) shortcut("s", () => study.showAnswer());
  if (place.guide) shortcut("Escape", () => amend({ guide: undefined }));
}

function assessmentsOf({ game, pending }: Subject): (Assessment | undefined)[] {
  return isReviewed(game) ? [game, ...game.moves].map((step) => step.eval) : (pending?.assessments ?? []);
}

export function StudyBoard({ subject }: { subject: Subject }) {
  const study = new Study(subject);
  const { node, shown, exercise, tree } = study;
  const { game, assistant } = subject;
  declareShortcuts(study);

  const hasMoves = game.written.moves.length > 0;
  const showsLines = assistant && !exercise && (assistant.showsLines || !hasMoves);
  // Off the game, the bar has nothing else to go by.
  const needsSearch = showsLines === true || (!exercise && node.origin !== "game" && !node.within);
  const analysis = needsSearch ? assistant?.watch(positionAt(node)) : undefined;
  const assessments = assessmentsOf(subject);
  const known =
    shown.origin === "game" ? assessments[shown.ply] : shown.within ? undefined : study.verdictOf(shown)?.eval;
  const inLine =
    shown.within &&
    (shown.within.line.isAfterMove
      ? study.verdictOf(shown.within.owner)?.eval
      : assessments[shown.within.owner.ply - 1]);
  const assessment = known ?? analysis?.lines[0]?.eval ?? inLine;
  const hidesMoves = exercise !== undefined && isUnsolved(exercise);

  const note = exercise ? (
    <ExerciseNote study={study} exercise={exercise} />
  ) : place.guide === "done" ? (
    <GuideEnd study={study} />
  ) : (
    <PositionNote study={study} assessment={assessment} />
  );
  return (
    <>
      <Stage
        title={subject.title}
        subtitle={subject.subtitle}
        back={subject.back}
        tools={subject.tools?.(shown)}
        menu={menuOf(study)}
        scene={sceneOf(study, showsLines ? analysis : undefined)}
        player={tree.mainLine.length > 2 ? (side) => <Player study={study} side={side} /> : undefined}
        assessment={assessment ?? null}
        note={note}
        topic={`${(node.within?.owner ?? node).path} ${exercise?.state ?? ""}`}
        isNoteFolded={showsMoves && !exercise}
        controls={exercise ? <ExerciseControls study={study} exercise={exercise} /> : <Controls study={study} />}
      >
        {showsLines && <EngineLines study={study} analysis={analysis} />}
        {tree.mainLine.length > 2 && !hidesMoves && (
          <Graph
            assessments={assessments}
            plies={tree.mainLine.length - 1}
            errors={study.errors}
            current={study.home.ply}
            open={(ply) => study.open(String(ply))}
          />
        )}
        {!hidesMoves && (
          <MoveList root={tree.root} current={node.within?.owner ?? node} open={(path) => study.open(path)} />
        )}
      </Stage>
      {isPrinting && isReviewed(game) && <Handout study={study} review={game} />}
    </>
  );
}
