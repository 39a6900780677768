// A verdict in words, with its lines.

import { LineOfMoves } from "../board/stage";
import type { ReviewedMove } from "../model";
import { amend } from "../ui/address";
import { SIGNS, capital, listed, numbered } from "../words";
import { type ReasonLine, linesOf } from "./lines";
import type { TreeNode } from "./tree";

export const signed = (verdict: ReviewedMove) => numbered(verdict) + SIGNS[verdict.judgement];

export const judgementOf = ({ judgement, missed_win }: ReviewedMove) =>
  capital(listed([judgement.replace("_", " "), missed_win && "missed win"]));

export const explanationOf = ({ reason, praise, judgement }: ReviewedMove) =>
  judgement === "sound" ? listed([praise?.text, reason?.text], " ") : (reason ?? praise)?.text;

interface LinesProperties {
  verdict: ReviewedMove | undefined;
  hidesAnswer?: boolean | undefined;
  /** The move that is on the board. */
  current: { line: ReasonLine; index: number } | undefined;
  open: (line: ReasonLine, index: number) => void;
}

export function Lines({ verdict, hidesAnswer, current, open }: LinesProperties) {
  const row = (line: ReasonLine) => {
    const skipped = Number(line.isAfterMove);
    return (
      <LineOfMoves
        key={line.key}
        name={<span class={line.isAfterMove ? undefined : "right"}>{line.name}</span>}
        moves={line.moves.slice(skipped)}
        current={current?.line.key === line.key ? current.index - skipped : undefined}
        open={(index) => open(line, index + skipped)}
      />
    );
  };
  const lines = linesOf(verdict).filter(({ isAfterMove }) => isAfterMove || !hidesAnswer);
  return lines.length > 0 && <div class="lines">{lines.map(row)}</div>;
}

/** The lines of the verdict on `owner`, while `node` is on the study board. */
export const ReasonLines = ({
  owner,
  node,
  ...lines
}: Pick<LinesProperties, "verdict" | "hidesAnswer"> & Record<"owner" | "node", TreeNode>) => (
  <Lines
    {...lines}
    current={node.within?.owner.path === owner.path ? node.within : undefined}
    open={({ key }, index) => amend({ at: `${owner.path}.${key}.${index + 1}` })}
  />
);
