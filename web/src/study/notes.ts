// Changes to the user's notes. Each is a function, so that it can be applied to whatever another tab has stored.

import { type Arrow, arrowsIn } from "../board/arrows";
import type { Game } from "../model";
import { readable } from "../words";
import { type Note, type Notes, type TreeNode, childFor, makeTree, nodeAfter, nodesTo } from "./tree";

export type Edit = (notes: Notes) => Notes;

export const NO_NOTES: Notes = {};

/** The same position, reached by the tree's own moves and not through a reason's line. */
export function outsideLines(node: TreeNode): TreeNode {
  const nodes = nodesTo(node);
  return nodes.reduce((parent, { move }) => (move ? nodeAfter(parent, move) : parent), nodes[0]?.parent ?? node);
}

/** Keeps a node and the moves that lead to it, with some changes to its note. */
export function keep(node: TreeNode, changes: Note = {}): Edit {
  const added = nodesTo(node).filter(({ origin }) => origin === "passing");
  return (notes) => ({
    ...notes,
    ...Object.fromEntries(added.map(({ path }) => [path, notes[path] ?? {}])),
    [node.path]: { ...notes[node.path], ...changes },
  });
}

const isAlike = (a: Arrow, b: Arrow) => a.from === b.from && a.to === b.to;

/** Drawing an arrow again removes it. */
export function toggleArrow(node: TreeNode, arrow: Arrow): Edit {
  const old = node.note?.arrows ?? [];
  const others = old.filter((other) => !isAlike(other, arrow));
  const wasThere = old.some((other) => isAlike(other, arrow) && other.brush === arrow.brush);
  return keep(node, { arrows: wasThere ? others : [...others, arrow] });
}

/** Puts each of the user's moves on the way to a node before its rivals. */
export function promote(node: TreeNode): Edit {
  const rank = Date.now();
  const own = nodesTo(node).filter(({ origin }) => origin === "user");
  return (notes) => own.reduce((changed, step) => keep(step, { rank })(changed), notes);
}

export const descendants = (node: TreeNode): TreeNode[] => [node, ...node.children.flatMap(descendants)];

export function remove(node: TreeNode): Edit {
  const gone = new Set(descendants(node).map(({ path }) => path));
  return (notes) => Object.fromEntries(Object.entries(notes).filter(([path]) => !gone.has(path)));
}

/** Adds the moves, comments and arrows of `other` that `game` and its notes lack. Both start from one position. */
export function absorb(game: Game, other: Game): Edit {
  return (notes) => {
    const added: Record<string, Note> = {};
    const walk = (own: TreeNode, theirs: TreeNode) => {
      const has = readable([...own.foreword, ...own.comments, own.note?.comment ?? ""]).join(" ");
      const comments = readable([...theirs.foreword, ...theirs.comments]).filter((text) => !has.includes(text));
      const drawn = [...arrowsIn(own.comments), ...(own.note?.arrows ?? [])];
      const arrows = arrowsIn(theirs.comments).filter((arrow) => !drawn.some((old) => isAlike(old, arrow)));
      if (own.origin === "passing" || comments.length > 0 || arrows.length > 0) {
        const comment = [own.note?.comment ?? [], comments].flat().join(" ");
        added[own.path] = { ...own.note, comment, arrows: [...(own.note?.arrows ?? []), ...arrows] };
      }
      for (const child of theirs.children) {
        if (child.move) walk(childFor(own, child.move) ?? nodeAfter(own, child.move), child);
      }
    };
    walk(makeTree(game, notes).root, makeTree(other, NO_NOTES).root);
    return Object.keys(added).length > 0 ? { ...notes, ...added } : notes;
  };
}

/** Both sets of notes. Where both have a comment, both are kept. */
export function mergeNotes(own: Notes, other: Notes): Notes {
  const merged = { ...own };
  for (const [path, note] of Object.entries(other)) {
    const { comment = "", arrows = [] } = own[path] ?? {};
    const theirs = note.comment ?? "";
    merged[path] = {
      ...note,
      ...own[path],
      comment: comment.includes(theirs) ? comment : theirs.includes(comment) ? theirs : `${comment} ${theirs}`,
      arrows: [...arrows, ...(note.arrows ?? []).filter((arrow) => !arrows.some((old) => isAlike(old, arrow)))],
    };
  }
  return merged;
}
