// A verdict in words, with its lines.

import { LineOfMoves } from "../board/stage";
import type { ReviewedMove } from "../model";
import { amend } from "../ui/address";
import { SIGNS, capital, listed, numbered } from "../words";
import { linesOf } from "./lines";
import type { TreeNode } from "./tree";

export const signed = (verdict: ReviewedMove) => numbered(verdict) + SIGNS[verdict.judgement];

export const judgementOf = ({ judgement, missed_win }: ReviewedMove) =>
  capital(listed([judgement.replace("_", " "), missed_win && "missed win"]));

export const explanationOf = ({ reason, praise, judgement }: ReviewedMove) =>
  judgement === "sound" ? listed([praise?.text, reason?.text], " ") : (reason ?? praise)?.text;

/** For a wrong try: the sentences of its reason that do not give the answer away. */
export function withoutAnswer({ reason }: ReviewedMove): string {
  const answer = reason?.better[0]?.san.replace(/[+#]/, "");
  const sentences = reason?.text.split(/(?<=\.)\s+(?=[A-Z][a-z]+\s)/) ?? [];
  return sentences.filter((sentence) => !answer || !sentence.includes(answer)).join(" ");
}

interface LinesProperties {
  /** The move that was judged. */
  owner: TreeNode;
  verdict: ReviewedMove | undefined;
  /** The position on the board. */
  node: TreeNode;
  hidesAnswer?: boolean;
}

export function ReasonLines({ owner, verdict, node, hidesAnswer }: LinesProperties) {
  const lines = linesOf(verdict).filter(({ isAfterMove }) => isAfterMove || !hidesAnswer);
  const rows = lines.map(({ key, name, moves, isAfterMove }) => {
    const skipped = Number(isAfterMove);
    const { within } = node;
    const isOnBoard = within?.owner.path === owner.path && within.line.key === key;
    return (
      <LineOfMoves
        key={key}
        name={<span class={isAfterMove ? undefined : "right"}>{name}</span>}
        moves={moves.slice(skipped)}
        current={isOnBoard ? within.index - skipped : undefined}
        open={(index) => amend({ at: `${owner.path}.${key}.${index + skipped + 1}` })}
      />
    );
  });
  return rows.length > 0 && <div class="lines">{rows}</div>;
}
