// What the engine says of a whole position: each side's plans, or why one move is better than another.

import { X } from "lucide-static";

import { type Arrow, arrowsFrom } from "../board/arrows";
import { LineOfMoves } from "../board/stage";
import type { Analysis, Comparison, Move } from "../model";
import { SIDES } from "../rules";
import { Button, Working } from "../ui/widgets";
import { capital } from "../words";
import type { Study } from "./study";

const BRUSHES = { white: "green", black: "blue" } as const;

export const planArrows = ({ plans }: Analysis): Arrow[] =>
  SIDES.flatMap((side) => arrowsFrom(plans?.[side].flatMap(({ arrows }) => arrows) ?? [], BRUSHES[side]));

function Plans({ analysis: { plans, threat, ending } }: { analysis: Analysis }) {
  const named = [plans?.structure, plans?.ending].flatMap((known) => known ?? []);
  const sides = SIDES.filter((side) => plans?.[side].length);
  return [
    threat && <p class="wrong">{threat}</p>,
    named.map(({ name, text }) => (
      <p>
        <b>{name}.</b> {text}
      </p>
    )),
    sides.map((side) => (
      <p class={`plan ${BRUSHES[side]}`}>
        <b>{capital(side)}:</b> {plans?.[side].map(({ text }) => text).join(" ")}
      </p>
    )),
    named.length + sides.length === 0 && (
      <p>{ending ? `${capital(ending.text)}.` : "The best lines bear out no plan here."}</p>
    ),
  ];
}

function Compared({ study, comparison: { text, reason } }: { study: Study; comparison: Comparison }) {
  const line = (name: string, moves: Move[]) => (
    <LineOfMoves
      name={name}
      moves={moves}
      open={(index) => study.follow(study.node.parent ?? study.node, moves, index)}
    />
  );
  return [
    <p>{text}</p>,
    reason && (
      <div class="lines">
        {line("Better", reason.better)}
        {line("Worse", reason.line)}
      </div>
    ),
  ];
}

export function Description({ study }: { study: Study }) {
  const { answer, failure } = study.description ?? {};
  return (
    <>
      <div class="heading">
        <h2>{!answer ? "" : answer.comparison ? "Which is better?" : "Plans"}</h2>
        <Button class="plain" icon={X} label="Close" shortcut="Escape" act={() => study.forgetDescription()} />
      </div>
      {failure && <p class="wrong">{failure}</p>}
      {!answer && !failure && <Working text="Looking at the best lines…" />}
      {answer &&
        (answer.comparison ? <Compared study={study} comparison={answer.comparison} /> : <Plans analysis={answer} />)}
    </>
  );
}
