// The moves of a game with its variations, the author's notes, the user's and the review's.

import { followCurrent } from "../board/stage";
import { moverOf } from "../rules";
import type { Child } from "../ui/jsx-runtime";
import { classes } from "../ui/widgets";
import { SIGNS, glyphsOf, numberOf, numbered, readable } from "../words";
import type { TreeNode } from "./tree";

interface Properties {
  root: TreeNode;
  current: TreeNode;
  open: (path: string) => void;
}

const Comments = ({ texts }: { texts: string[] }) => texts.map((text) => <span class="comment">{text}</span>);

const commentsAfter = ({ comments, note }: TreeNode) => [
  ...readable(comments),
  ...(note?.comment ? [note.comment] : []),
];

function MoveButton({ node, text, list }: { node: TreeNode; text: string; list: Properties }) {
  const { move, verdict, glyphs, path } = node;
  const sign = verdict ? SIGNS[verdict.judgement] : "";
  const authors = glyphsOf(glyphs);
  const isCurrent = path === list.current.path;
  return (
    <button
      type="button"
      class={classes("move", move && moverOf(move), verdict?.judgement)}
      // The arrow keys reach every move, so Tab need not stop at each.
      tabindex={isCurrent || node.ply === 1 ? undefined : -1}
      aria-current={isCurrent ? "step" : undefined}
      onclick={() => list.open(path)}
    >
      {text + authors + (sign === authors ? "" : authors && sign ? ` (${sign})` : sign)}
    </button>
  );
}

/** A variation as running text, with its own variations in brackets. */
function variation(first: TreeNode, list: Properties): Child[] {
  const parts: Child[] = [];
  let needsNumber = true;
  for (let node: TreeNode | undefined = first; node?.move; node = node.children[0]) {
    const rivals = node === first ? [] : (node.parent?.children.slice(1) ?? []);
    const comments = commentsAfter(node);
    const text = needsNumber || moverOf(node.move) === "white" ? numbered(node.move) : node.move.san;
    parts.push([
      <Comments texts={readable(node.foreword)} />,
      <MoveButton node={node} text={text} list={list} />,
      <Comments texts={comments} />,
      rivals.map((rival) => ["(", variation(rival, list), ")"]),
    ]);
    needsNumber = rivals.length > 0 || comments.length > 0;
  }
  return parts;
}

export function MoveList(list: Properties) {
  const rows: Child[] = [];
  const aside = (content: Child[]) => content.length > 0 && <div class="aside">{content}</div>;
  let needsNumber = true;
  for (let node = list.root.children[0]; node?.move; node = node.children[0]) {
    const rivals = node.parent?.children.slice(1) ?? [];
    // A line of the user's that goes on after the game's last move is no part of the game.
    if (node.origin === "user" && node.parent?.origin === "game" && node.ply > 1) {
      rows.push([node, ...rivals].map((first) => aside(variation(first, list))));
      break;
    }
    const comments = commentsAfter(node);
    rows.push([
      (needsNumber || moverOf(node.move) === "white") && <span class="number">{numberOf(node.move)}</span>,
      <MoveButton node={node} text={node.move.san} list={list} />,
      aside(Comments({ texts: comments })),
      rivals.map((rival) => aside(variation(rival, list))),
    ]);
    needsNumber = rivals.length > 0 || comments.length > 0;
  }
  return (
    <div class="moves" role="group" aria-label="Moves" hook={followCurrent}>
      {aside(Comments({ texts: commentsAfter(list.root) }))}
      {rows}
    </div>
  );
}
