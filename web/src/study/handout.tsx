// A review on paper, with a diagram at each turning point.

import { arrowFor } from "../board/arrows";
import { Diagram } from "../board/diagram";
import type { Review } from "../model";
import { moverOf } from "../rules";
import { redraw } from "../ui/redraw";
import { SIGNS, capital, inLine, occasionOf, readable, titleOf } from "../words";
import { Graph } from "./graph";
import { linesOf } from "./lines";
import { Scorecard } from "./note";
import type { Study } from "./study";
import { type TreeNode, isError } from "./tree";
import { explanationOf, judgementOf, signed } from "./verdict";

/** The handout is on the page only while it is being printed. */
export let isPrinting = false;
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    isPrinting = event === "beforeprint";
    redraw();
  });
}

function TurningPoint({ node: { verdict, parent } }: { node: TreeNode }) {
  if (!verdict || !parent) return undefined;
  return (
    <figure>
      <Diagram
        fen={parent.fen}
        orientation={moverOf(verdict)}
        arrows={[...arrowFor(verdict, "red"), ...arrowFor(verdict.best, "green")]}
      />
      <figcaption>
        <h3>
          {capital(moverOf(verdict))} played {signed(verdict)} ({judgementOf(verdict).toLowerCase()})
        </h3>
        <p>{explanationOf(verdict)}</p>
        {linesOf(verdict).map(({ name, moves }) => (
          <p>
            <b>{name}:</b> {moves.map(inLine).join(" ")}
          </p>
        ))}
      </figcaption>
    </figure>
  );
}

export function Handout({ study, review }: { study: Study; review: Review }) {
  const { turningPoints, tree } = study;
  const written = ({ verdict, comments, note }: TreeNode, index: number) => {
    if (!verdict) return undefined;
    const reason =
      isError(verdict) && !turningPoints.some((node) => node.verdict === verdict) && explanationOf(verdict);
    const remarks = [reason, ...readable(comments), note?.comment].filter(Boolean);
    return [<b>{inLine(verdict, index) + SIGNS[verdict.judgement]}</b>, " ", remarks.map((text) => `${String(text)} `)];
  };
  return (
    <article class="handout">
      <h1>{titleOf(review)}</h1>
      <p>{occasionOf(review)}</p>
      <Scorecard review={review} />
      <Graph
        assessments={[review, ...review.moves].map((step) => step.eval)}
        plies={Math.max(review.moves.length, 1)}
        errors={study.errors}
      />
      {turningPoints.length > 0 && <h2>Turning points</h2>}
      {turningPoints.map((node) => (
        <TurningPoint node={node} />
      ))}
      <h2>The game</h2>
      <p>
        {tree.mainLine.slice(1).map(written)} {review.result}
      </p>
    </article>
  );
}
