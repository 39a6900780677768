// A game as a tree of positions, and the paths that name them in an address.
//
// "12" is the game after twelve half-moves, and "12.e2e4-e7e5.2" is two moves into a variation from there.
// "12.best.2" is two into a line that the verdict on the twelfth gives, and "12.v0.1" one into its first variation.

import type { Arrow } from "../board/arrows";
import type { Game, Move, Review, ReviewedMove, Written } from "../model";
import { isChess960, isSame, play } from "../rules";
import { numberIn } from "../ui/address";
import { type ReasonLine, linesOf } from "./lines";

/** What the user has added to a position. That there is one keeps the moves that lead there. */
export interface Note {
  comment?: string;
  arrows?: Arrow[];
  /** Of the user's moves from one position, that with the highest rank comes first. */
  rank?: number;
}

/** By path. */
export type Notes = Readonly<Record<string, Note>>;

export interface TreeNode {
  path: string;
  fen: string;
  /** The move that leads here. Only the root has none. */
  move?: Move;
  parent?: TreeNode;
  /** The main continuation is first. */
  children: TreeNode[];
  /** A `passing` node is shown but not kept, and is not among the children of a node that is. */
  origin: "game" | "author" | "user" | "passing";
  /** The half-moves from the root. */
  ply: number;
  /** The author's comments before the move, and after it. */
  foreword: string[];
  comments: string[];
  glyphs: number[];
  clock?: number | undefined;
  verdict?: ReviewedMove | undefined;
  note?: Note;
  /** The reason's line that it is in, and the move that the reason is for. */
  within?: { line: ReasonLine; owner: TreeNode; index: number };
}

export interface Tree {
  root: TreeNode;
  /** The root, and then the position after each move of the game. */
  mainLine: TreeNode[];
}

/** Verdicts may also come from an engine, after the tree has been made. */
export type VerdictOf = (node: TreeNode) => ReviewedMove | undefined;

export const isReviewed = (game: Game): game is Review => "moves" in game;
export const isError = (verdict?: ReviewedMove) =>
  verdict !== undefined && !["sound", "only_move"].includes(verdict.judgement);

/** The nodes after the root, up to this one. */
export function nodesTo(node: TreeNode): TreeNode[] {
  const nodes = [];
  for (let at = node; at.parent; at = at.parent) nodes.push(at);
  return nodes.reverse();
}

export function endOfLine(node: TreeNode): TreeNode {
  let end = node;
  while (end.children[0]) end = end.children[0];
  return end;
}

/** The path of the position after a move, by the moves since the game was left. */
export function pathAfter(parent: TreeNode, move: Move): string {
  const aside = nodesTo(parent).filter((node) => node.origin !== "game");
  const moves = [...aside.map((node) => node.move?.uci), move.uci];
  return `${parent.ply - aside.length}.${moves.join("-")}.${moves.length}`;
}

function makeNode(parent: TreeNode, move: Move, origin: TreeNode["origin"]): TreeNode {
  const ply = parent.ply + 1;
  const path = origin === "game" ? String(ply) : pathAfter(parent, move);
  return { path, fen: move.fen, move, parent, children: [], origin, ply, foreword: [], comments: [], glyphs: [] };
}

export const childFor = (parent: TreeNode, move: Move) => parent.children.find((child) => isSame(move, child.move));

/** The node after a move, which is a passing one if the tree lacks it. */
export function nodeAfter(parent: TreeNode, move: Move): TreeNode {
  const known = childFor(parent, move);
  if (known && !known.within) return known;
  const node = makeNode(parent, move, "passing");
  if (parent.origin === "passing" && !parent.within) parent.children.push(node);
  return node;
}

function addLine(start: TreeNode, line: Written, origin: "game" | "author", verdicts: ReviewedMove[] = []): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (const [index, move] of line.moves.entries()) {
    const parent = nodes.at(-1) ?? start;
    // A variation may begin with the same moves as another line.
    const node = childFor(parent, move) ?? makeNode(parent, move, origin);
    if (!parent.children.includes(node)) parent.children.push(node);
    node.comments.push(...(move.comments ?? []));
    node.glyphs = move.glyphs ?? node.glyphs;
    node.clock ??= move.clock;
    node.verdict ??= verdicts[index];
    nodes.push(node);
  }
  for (const [index, { variations = [] }] of line.moves.entries()) {
    const { variations: reviewed }: Partial<ReviewedMove> = verdicts[index] ?? {};
    variations.forEach((variation, place) =>
      addLine(nodes[index - 1] ?? start, variation, "author", reviewed?.[place]),
    );
  }
  (origin === "game" ? start.comments : nodes[0]?.foreword)?.push(...line.foreword);
  (nodes.at(-1) ?? start).comments.push(...line.afterword);
  return nodes;
}

/** `verdicts` may be those of a review that is still under way. */
export function makeTree(game: Game, notes: Notes, verdicts?: ReviewedMove[]): Tree {
  const root: TreeNode = {
    path: "0",
    fen: game.fen,
    children: [],
    origin: "game",
    ply: 0,
    foreword: [],
    comments: [],
    glyphs: [],
  };
  const tree = {
    root,
    mainLine: [root, ...addLine(root, game.written, "game", isReviewed(game) ? game.moves : verdicts)],
  };
  const rankOf = (node: TreeNode) => (node.origin === "user" ? (node.note?.rank ?? 0) : Number.MAX_SAFE_INTEGER);
  for (const [path, note] of Object.entries(notes)) {
    const node = find(tree, path);
    node.note = note;
    for (const step of nodesTo(node).filter(({ origin }) => origin === "passing")) {
      step.origin = "user";
      if (!step.parent?.children.includes(step)) step.parent?.children.push(step);
    }
    node.parent?.children.sort((a, b) => rankOf(b) - rankOf(a));
  }
  return tree;
}

function reasonNodes(owner: TreeNode, line: ReasonLine): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (const [index, move] of line.moves.entries()) {
    const previous = nodes.at(-1);
    const node = makeNode(previous ?? owner.parent ?? owner, move, "passing");
    nodes.push(Object.assign(node, { path: `${owner.path}.${line.key}.${index + 1}`, within: { line, owner, index } }));
    previous?.children.push(node);
  }
  return nodes;
}

function movesFrom(start: TreeNode, texts: string[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (const text of texts) {
    const parent = nodes.at(-1) ?? start;
    const move = parent.children.find((child) => child.move?.uci === text)?.move ?? play(parent.fen, text);
    if (!move) break;
    nodes.push(nodeAfter(parent, move));
  }
  return nodes;
}

function branch(node: TreeNode, key: string, verdictOf: VerdictOf): TreeNode[] {
  const line = linesOf(verdictOf(node)).find((other) => other.key === key);
  if (line) return reasonNodes(node, line);
  if (!/^v\d+$/.test(key)) return movesFrom(node, key.split("-"));
  const first = node.parent?.children[Number(key.slice(1)) + 1];
  return first ? nodesTo(endOfLine(first)).slice(first.ply - 1) : [];
}

/** The node that a path names, or the last on its way that exists. */
export function find({ root, mainLine }: Tree, path = "0", verdictOf: VerdictOf = (node) => node.verdict): TreeNode {
  const [ply, ...rest] = path.split(".");
  let node = mainLine[numberIn(ply, 0, mainLine.length - 1)] ?? root;
  for (let key = rest.shift(); key; key = rest.shift()) {
    const nodes = branch(node, key, verdictOf);
    const next = nodes[numberIn(rest.shift(), 1, nodes.length) - 1];
    if (!next) break;
    node = next;
  }
  return node;
}

/** The move of the game that a node is, or that its line replaces. */
export function homeOf({ root, mainLine }: Tree, node: TreeNode): TreeNode {
  const firstAside = nodesTo(node).find(({ origin }) => origin !== "game");
  return firstAside ? (mainLine[firstAside.ply] ?? mainLine.at(-1) ?? root) : node;
}

/** A game with no moves, for a tree that is all the user's. */
export const blankGame = (fen: string): Game => ({
  number: 1,
  id: "",
  tags: {},
  player_ids: { white: null, black: null },
  result: "*",
  date: null,
  speed: null,
  chess960: isChess960(fen),
  opening: null,
  warnings: [],
  fen,
  written: { foreword: [], moves: [], afterword: [] },
});
