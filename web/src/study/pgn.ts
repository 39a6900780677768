// A game as PGN, with what the user has added.

import {
  ChildNode,
  type Node,
  type PgnNodeData,
  defaultGame,
  emptyHeaders,
  makeComment,
  makePgn,
  parsePgn,
} from "chessops/pgn";
import { parseSquare } from "chessops/util";

import type { Game } from "../model";
import { START } from "../rules";
import { type Notes, type TreeNode, makeTree } from "./tree";

function ownComments({ note }: TreeNode): string[] {
  const shapes = (note?.arrows ?? []).map(({ from, to, brush }) => ({
    color: brush,
    from: parseSquare(from) ?? 0,
    to: parseSquare(to) ?? 0,
  }));
  // A closing brace would end the comment.
  const text = makeComment({ text: note?.comment?.replaceAll("}", ")").trim(), shapes });
  return text ? [text] : [];
}

function addBranches(written: Node<PgnNodeData>, node: TreeNode): void {
  for (const child of node.children) {
    const san = child.move?.san ?? "";
    let match = written.children.find(({ data }) => data.san === san);
    if (!match) {
      match = new ChildNode({ san, startingComments: child.foreword, comments: child.comments, nags: child.glyphs });
      written.children.push(match);
    }
    match.data.comments = [...(match.data.comments ?? []), ...ownComments(child)];
    addBranches(match, child);
  }
}

/** `game.pgn` has the review's own notes, so the user's are added to that where there is one. */
export function pgnOf(game: Game & { pgn?: string }, notes: Notes): string {
  if (game.pgn && Object.keys(notes).length === 0) return game.pgn;
  const { root } = makeTree(game, notes);
  const written = parsePgn(game.pgn ?? "", emptyHeaders)[0] ?? {
    ...defaultGame<PgnNodeData>(),
    comments: root.comments,
  };
  if (!game.pgn) {
    const start = game.fen !== START && { SetUp: "1", FEN: game.fen };
    const tags = { ...game.tags, ...start, ...(game.chess960 && { Variant: "Chess960" }), Result: game.result };
    for (const [name, value] of Object.entries(tags)) written.headers.set(name, value);
  }
  written.comments = [...(written.comments ?? []), ...ownComments(root)];
  addBranches(written.moves, root);
  return `${makePgn(written)}\n`;
}
