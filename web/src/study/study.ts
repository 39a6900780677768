// The state of the board that games, analysis and examples are studied on. Most of it is in the address:
//
//   at      the path of the position          flip   the board is the other way up
//   retry   the error at `at` is being asked  task   the error that has just been answered, by the move `try` if any
//   guide   the turning points are being gone through, or are `done`

import type { Analysis, Assessment, Color, Game, Move, ReviewedMove } from "../model";
import { isMate, isSame, moverOf, opposite, play, playAll } from "../rules";
import { type Place, amend, place } from "../ui/address";
import { memo } from "../ui/memo";
import { type Action, messageOf, tell } from "../ui/overlays";
import { redraw } from "../ui/redraw";
import type { WayBack } from "../ui/widgets";
import { type Edit, keep, outsideLines } from "./notes";
import {
  type Notes,
  type Tree,
  type TreeNode,
  find,
  homeOf,
  isError,
  isReviewed,
  makeTree,
  nodeAfter,
  nodesTo,
} from "./tree";

/** A position as the engine is told of it, with the moves that it needs to see a repetition. */
export interface Position {
  fen: string;
  moves: string[];
}

/** An engine, where the page has one. */
export interface Assistant {
  /** The best lines so far. It goes on searching for as long as each redraw asks for the same position. */
  watch(position: Position): Analysis | undefined;
  why(position: Position, move: Move): Promise<ReviewedMove>;
  /** The threat and the plans, or with two moves why one is better. */
  describe(position: Position, rivals?: Move[]): Promise<Analysis>;
  showsLines: boolean;
}

/** A review that is under way. */
export interface Pending {
  text: string;
  share?: number | undefined;
  /** Of the start and of the position after each move, as far as they have been searched. */
  assessments?: (Assessment | undefined)[] | undefined;
  /** On the moves that have been judged. */
  verdicts?: ReviewedMove[] | undefined;
}

export interface Subject {
  game: Game & { pgn?: string };
  notes: Notes;
  edit: (edit: Edit) => void;
  title: string;
  subtitle?: string;
  back?: WayBack | undefined;
  /** The user's side, if they played the game. */
  side?: Color | undefined;
  assistant?: Assistant | undefined;
  pending?: Pending | undefined;
  /** Buttons beside the title. */
  tools?: (node: TreeNode) => Action[];
  /** More for the menu. */
  actions?: (node: TreeNode) => (Action | false | undefined)[];
  /** Where to go when the guided review is over. */
  onward?: Action;
}

export interface Exercise {
  error: TreeNode;
  /** The position after the user's try. */
  tried?: TreeNode;
  state: "asking" | "judging" | "best" | "good" | "wrong" | "unjudged" | "shown";
}

/** Something that the engine has been asked. */
export interface Question<Answer> {
  answer?: Answer;
  failure?: string;
}

const NO_EXERCISE = { retry: undefined, task: undefined, try: undefined };

export function positionAt(node: TreeNode): Position {
  const nodes = nodesTo(node);
  const lastPass = nodes.findLastIndex(({ move }) => move?.uci === "0000");
  const start = nodes[lastPass] ?? nodes[0]?.parent ?? node;
  return { fen: start.fen, moves: nodes.slice(lastPass + 1).map(({ move }) => move?.san ?? "") };
}

function ask<Answer>(questions: Map<string, Question<Answer>>, key: string, work: () => Promise<Answer>): void {
  if (questions.has(key) && !questions.get(key)?.failure) return;
  const question: Question<Answer> = {};
  questions.set(key, question);
  work()
    .then((answer) => (question.answer = answer))
    .catch((error: unknown) => (question.failure = messageOf(error)))
    .finally(redraw);
}

const treeOf = memo(makeTree);
const verdicts = new Map<string, Question<ReviewedMove>>();
const descriptions = new Map<string, Question<Analysis>>();
/** The errors at which the user has found a good move. */
const solved = new Set<string>();
let lastPlace: Place | undefined;

const moveKey = (node: TreeNode) => `${node.parent?.fen ?? ""} ${node.move?.san ?? ""}`;

/** It is made for each redraw, from the subject and the address. */
export class Study {
  readonly tree: Tree;
  readonly node: TreeNode;
  readonly exercise: Exercise | undefined;

  constructor(readonly subject: Subject) {
    this.tree = treeOf(subject.game, subject.notes, subject.pending?.verdicts);
    this.node = find(this.tree, place.at, this.verdictOf);
    this.exercise = this.findExercise();
    // Moves that come in an address are kept like any others.
    const isNewLine = this.node.origin === "passing" && !this.node.within && !this.exercise;
    if (isNewLine && place !== lastPlace) subject.edit(keep(outsideLines(this.node)));
    lastPlace = place;
  }

  readonly verdictOf = (node: TreeNode) => node.verdict ?? this.questionOn(node)?.answer;

  questionOn(node: TreeNode): Question<ReviewedMove> | undefined {
    return verdicts.get(moveKey(node));
  }

  get description(): Question<Analysis> | undefined {
    return descriptions.get(this.node.fen);
  }

  /** The position on the board, which while an error is being asked is the one before it. */
  get shown(): TreeNode {
    return (this.exercise?.state === "asking" && this.node.parent) || this.node;
  }

  get orientation(): Color {
    const side = this.subject.side ?? "white";
    return place.flip ? opposite(side) : side;
  }

  /** The move of the game that the user is at, or has turned aside from. */
  get home(): TreeNode {
    return this.exercise?.error ?? homeOf(this.tree, this.node);
  }

  get errors(): TreeNode[] {
    return this.tree.mainLine.filter(({ verdict }) => isError(verdict));
  }

  get turningPoints(): TreeNode[] {
    const { game } = this.subject;
    return isReviewed(game) ? game.turning_points.flatMap((index) => this.tree.mainLine[index + 1] ?? []) : [];
  }

  /** What the guided review asks: the turning points, and only the user's own if they have any. */
  get moments(): TreeNode[] {
    const own = this.turningPoints.filter(({ move }) => move && moverOf(move) === this.subject.side);
    return own.length > 0 ? own : this.turningPoints;
  }

  get solvedMoments(): number {
    return this.moments.filter((moment) => solved.has(moveKey(moment))).length;
  }

  /** Stepping back from the first move of a reason's line leads to the move that the reason is for. */
  get previous(): TreeNode | undefined {
    const { within, parent } = this.node;
    const { error, tried } = this.exercise ?? {};
    if (within) return within.index > Number(within.line.isAfterMove) ? parent : within.owner;
    return this.node.path === (tried ?? error)?.path ? undefined : parent;
  }

  /** The path of the next position. In an exercise that is the start of the reason's line. */
  get nextPath(): string | undefined {
    if (!this.exercise || this.node.within) return this.node.children[0]?.path;
    const verdict = this.exercise.state === "asking" ? undefined : this.verdictOf(this.node);
    return (verdict?.reason ?? verdict?.praise)?.line[1] && `${this.node.path}.then.2`;
  }

  /** Goes to a position, and leaves any exercise. */
  open(at: string): void {
    amend({ at, ...NO_EXERCISE, guide: place.guide === "done" ? undefined : place.guide });
  }

  play(move: Move): void {
    const node = nodeAfter(outsideLines(this.shown), move);
    if (this.exercise?.state === "asking") {
      const { error } = this.exercise;
      const isBest = isSame(move, error.verdict?.reason?.better[0]);
      amend({ at: isBest ? `${error.path}.best.1` : node.path, retry: undefined, task: error.path, try: move.uci });
    } else if (this.node.within && isSame(move, this.node.children[0]?.move)) {
      amend({ at: this.node.children[0]?.path });
    } else {
      if (node.origin === "passing") this.subject.edit(keep(node));
      this.open(node.path);
    }
  }

  judge(node: TreeNode): void {
    const { assistant } = this.subject;
    const { parent, move } = node;
    if (assistant && parent && move) ask(verdicts, moveKey(node), () => assistant.why(positionAt(parent), move));
  }

  describe(): void {
    const { assistant } = this.subject;
    if (assistant) ask(descriptions, this.node.fen, () => assistant.describe(positionAt(this.node)));
  }

  /** The move that the one on the board would be compared with. */
  get rival(): Move | undefined {
    return this.node.within ? undefined : this.node.parent?.children.find((other) => other !== this.node)?.move;
  }

  compare(): void {
    const { assistant } = this.subject;
    const {
      rival,
      node: { parent, move, fen },
    } = this;
    this.forgetDescription();
    if (assistant && parent && move && rival)
      ask(descriptions, fen, () => assistant.describe(positionAt(parent), [move, rival]));
  }

  /** Keeps a line of the engine's as a variation, and goes to one of its moves. */
  follow(start: TreeNode, moves: Move[], index: number): void {
    const line = playAll(
      start.fen,
      moves.map(({ san }) => san),
    );
    const end = line.reduce(nodeAfter, outsideLines(start));
    if (end.origin === "passing") this.subject.edit(keep(end));
    this.forgetDescription();
    this.open(nodesTo(end)[start.ply + index]?.path ?? end.path);
  }

  forgetDescription(): void {
    descriptions.delete(this.node.fen);
  }

  openNextError(): void {
    const next = this.errorFrom(this.home.ply + 1);
    if (next) this.open(next.path);
  }

  /** Asks the error that the user is at, or else the next one. */
  retry(error = this.errorFrom(this.home.ply)): void {
    if (error) amend({ ...NO_EXERCISE, at: error.path, retry: "1" });
  }

  showAnswer(): void {
    amend({ ...NO_EXERCISE, at: this.home.path, task: this.home.path });
  }

  startGuide(): void {
    amend({ guide: "1" });
    this.retry(this.moments[0]);
  }

  goOnWithGuide(): void {
    const next = this.moments.find(({ ply }) => ply > this.home.ply);
    if (next) this.retry(next);
    else amend({ ...NO_EXERCISE, at: this.home.path, guide: "done" });
  }

  leaveGuide(): void {
    amend({ ...NO_EXERCISE, at: this.home.path, guide: undefined });
  }

  private errorFrom(ply: number): TreeNode | undefined {
    const { errors } = this;
    const next = errors.find((error) => error.ply >= ply);
    if (errors.length === 0)
      tell(isReviewed(this.subject.game) ? "This game has no errors." : "The review is not ready yet.");
    else if (!next) tell("There is no later error, so here is the first.");
    return next ?? errors[0];
  }

  private findExercise(): Exercise | undefined {
    const error = place.retry ? this.node : place.task === undefined ? undefined : find(this.tree, place.task);
    if (!error?.parent || !isError(error.verdict)) return undefined;
    if (place.retry) return { error, state: "asking" };
    const move = play(error.parent.fen, place.try ?? "");
    if (!move) return { error, state: "shown" };
    const tried = nodeAfter(error.parent, move);
    const state = this.outcome(error, tried, move);
    if (state === "best" || state === "good") solved.add(moveKey(error));
    return { error, tried, state };
  }

  private outcome(error: TreeNode, tried: TreeNode, move: Move): Exercise["state"] {
    if (isSame(move, error.verdict?.best)) return "best";
    if (isMate(move)) return "good";
    if (!tried.verdict && !this.questionOn(tried)) this.judge(tried);
    const verdict = this.verdictOf(tried);
    if (verdict) return isError(verdict) ? "wrong" : "good";
    return this.subject.assistant && !this.questionOn(tried)?.failure ? "judging" : "unjudged";
  }
}
