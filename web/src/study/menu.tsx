// What else can be done on the study board.

import {
  ArrowUpDown,
  ArrowUpToLine,
  Compass,
  Copy,
  Scale,
  Download,
  GraduationCap,
  Keyboard,
  MessageSquareText,
  Printer,
  Trash2,
} from "lucide-static";

import { amend, place } from "../ui/address";
import { copy, savePgn } from "../ui/files";
import { type Action, closeDialogue, confirm, openDialogue } from "../ui/overlays";
import { Button, valueOf } from "../ui/widgets";
import { numbered, players, plural } from "../words";
import { descendants, keep, outsideLines, promote, remove } from "./notes";
import { pgnOf } from "./pgn";
import type { Study } from "./study";
import { isReviewed, nodesTo } from "./tree";

const KEYS = {
  "← →": "Step through the moves",
  "↑ ↓": "The variation before or after this one",
  "Home, End": "The start, or the end of the line",
  Escape: "Back to the game",
  M: "Type a move",
  N: "The next error or step",
  R: "Retry an error",
  S: "Show the answer",
  C: "Write a comment",
  F: "Flip the board",
  "W, P, L": "Why, plans and the engine's lines, in the app",
};

export const flip = () => amend({ flip: place.flip ? undefined : "1" });

/** Every letter is kept as it is typed. */
export function writeComment(study: Study): void {
  const node = outsideLines(study.shown);
  study.open(node.path);
  openDialogue(node.move ? `Your comment on ${numbered(node.move)}` : "Your comment", () => (
    <>
      <textarea
        aria-label="Comment"
        rows={4}
        autofocus
        oninput={(event) => study.subject.edit(keep(node, { comment: valueOf(event) }))}
      >
        {node.note?.comment}
      </textarea>
      <div class="actions">
        <Button class="primary" act={closeDialogue}>
          Done
        </Button>
      </div>
    </>
  ));
}

function deleteFromHere(study: Study): void {
  const { node } = study;
  const act = () => {
    study.open(node.parent?.path ?? "0");
    study.subject.edit(remove(node));
  };
  const count = descendants(node).length;
  if (count === 1 && !node.note?.comment) act();
  else confirm(`Delete ${plural(count, "move")}?`, "Your comments on them go too.", { name: "Delete", act });
}

function showKeys(): void {
  openDialogue("Keys", () => (
    <dl class="keys">{Object.entries(KEYS).map(([keys, meaning]) => [<dt>{keys}</dt>, <dd>{meaning}</dd>])}</dl>
  ));
}

export function menuOf(study: Study): (Action | false | undefined)[] {
  const { subject, shown, rival } = study;
  const canAsk = subject.assistant && !study.exercise;
  const { game, notes } = subject;
  const isOwn = shown.origin === "user";
  const canRise = nodesTo(shown).some(
    (node) => node.origin === "user" && node.parent?.children.find(({ origin }) => origin === "user") !== node,
  );
  return [
    study.moments.length > 0 && { name: "Guided review", icon: GraduationCap, act: () => study.startGuide() },
    { name: "Flip the board", icon: ArrowUpDown, act: flip },
    canAsk && { name: "Each side's plans", icon: Compass, act: () => study.describe() },
    canAsk && rival && { name: `Compare with ${rival.san}`, icon: Scale, act: () => study.compare() },
    { name: "Write a comment", icon: MessageSquareText, act: () => writeComment(study) },
    canRise && { name: "Move this variation up", icon: ArrowUpToLine, act: () => subject.edit(promote(shown)) },
    isOwn && { name: "Delete from this move", icon: Trash2, act: () => deleteFromHere(study) },
    { name: "Copy the FEN", icon: Copy, act: () => copy("FEN", shown.fen) },
    { name: "Copy the PGN", icon: Copy, act: () => copy("PGN", pgnOf(game, notes)) },
    {
      name: "Save as PGN",
      icon: Download,
      act: () => savePgn(game.tags.White ? players(game.tags) : "game", [pgnOf(game, notes)]),
    },
    // The menu closes first.
    isReviewed(game) && { name: "Print a handout", icon: Printer, act: () => setTimeout(print) },
    ...(subject.actions?.(shown) ?? []),
    matchMedia("(any-pointer: fine)").matches && { name: "Keys", icon: Keyboard, act: showKeys },
  ];
}
