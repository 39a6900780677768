// What is said about the position on the board.

import { CircleQuestionMark, Compass, RotateCcw, Undo2 } from "lucide-static";

import type { Assessment, Color, Judgement, Review } from "../model";
import { SIDES, moverOf } from "../rules";
import { Button, Working } from "../ui/widgets";
import { capital, glyphsOf, nameOf, numbered, percent, plural, readable, score } from "../words";
import { Description } from "./plans";
import type { Study } from "./study";
import { type TreeNode, isError, isReviewed } from "./tree";
import { ReasonLines, explanationOf, judgementOf, signed } from "./verdict";

export const ERRORS = { blunder: "Blunders", mistake: "Mistakes", inaccuracy: "Inaccuracies" } as const;

export const countOf = (review: Review, side: Color, judgement: Judgement) =>
  review.moves.filter((move) => move.judgement === judgement && moverOf(move) === side).length;

/** Each side's accuracy and errors. */
export const Scorecard = ({ review }: { review: Review }) => (
  <table class="scorecard">
    <thead>
      <tr>
        <td />
        <th scope="col">Accuracy</th>
        {Object.values(ERRORS).map((name) => (
          <th scope="col">{name}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {SIDES.map((side) => (
        <tr>
          <th scope="row">
            <i class={`side ${side}`} /> {nameOf(review.tags, side)}
          </th>
          <td>{percent(review.accuracy[side])}</td>
          {(Object.keys(ERRORS) as Judgement[]).map((judgement) => {
            const count = countOf(review, side, judgement);
            return <td class={count > 0 ? judgement : "faint"}>{count}</td>;
          })}
        </tr>
      ))}
    </tbody>
  </table>
);

function Comments({ node }: { node: TreeNode }) {
  const comments = readable([...node.foreword, ...node.comments]);
  return [
    comments.map((text) => <p class="comment">{text}</p>),
    node.note?.comment && <p class="comment own">{node.note.comment}</p>,
  ];
}

/** The moves that could come next, if there is more than one. */
function Fork({ study }: { study: Study }) {
  const { children } = study.node;
  return (
    children.length > 1 && (
      <div class="line">
        <span class="name">Next</span>
        {children.map(
          ({ move, path }) =>
            move && (
              <button type="button" class="move" onclick={() => study.open(path)}>
                {numbered(move)}
              </button>
            ),
        )}
      </div>
    )
  );
}

function Start({ study }: { study: Study }) {
  const { game, pending } = study.subject;
  const isBlank = game.written.moves.length === 0;
  return (
    <>
      {isReviewed(game) && !isBlank && <Scorecard review={game} />}
      {isReviewed(game) && !isBlank && study.errors.length === 0 && <p class="right">Neither side made an error.</p>}
      {study.turningPoints.length > 0 && (
        <div class="line wide-only">
          <span class="name">Turning points</span>
          {study.turningPoints.map(
            ({ path, verdict }) =>
              verdict && (
                <button type="button" class={`move ${verdict.judgement}`} onclick={() => study.open(path)}>
                  {signed(verdict)}
                </button>
              ),
          )}
        </div>
      )}
      {pending && <Working {...pending} />}
      {isBlank && (
        <div class="heading">
          <h2>{capital(game.fen.includes(" b ") ? "black" : "white")} to play</h2>
          <PlansButton study={study} />
        </div>
      )}
      <Comments node={study.node} />
      {isReviewed(game) && game.variations_left_out > 0 && (
        <p class="faint">{plural(game.variations_left_out, "variation was", "variations were")} not reviewed.</p>
      )}
      {game.warnings.map((warning) => (
        <p class="faint">{warning}</p>
      ))}
      <Fork study={study} />
    </>
  );
}

const PlansButton = ({ study }: { study: Study }) =>
  study.subject.assistant && (
    <Button class="plain" icon={Compass} shortcut="p" act={() => study.describe()}>
      Plans
    </Button>
  );

export function PositionNote({ study, assessment }: { study: Study; assessment: Assessment | undefined }) {
  const { node, subject, home } = study;
  const owner = node.within?.owner ?? node;
  if (study.description) return <Description study={study} />;
  if (!owner.move) return <Start study={study} />;
  const verdict = study.verdictOf(owner);
  const question = study.questionOn(owner);
  const isWordless = !verdict || !explanationOf(verdict);
  // A review says nothing of a plain good move, but the engine can be asked.
  const told = (isWordless ? question?.answer : undefined) ?? verdict;
  const canAsk = subject.assistant && isWordless && (!question || question.failure !== undefined);
  const isAside = node.origin !== "game" && study.tree.mainLine.length > 1;
  return (
    <>
      <div class="heading">
        <h2 class={verdict?.judgement}>
          {verdict ? signed(verdict) : numbered(owner.move) + glyphsOf(owner.glyphs)}
          {verdict && (verdict.judgement !== "sound" || !isWordless) && <small> {judgementOf(verdict)}</small>}
        </h2>
        {assessment && !node.within && <span class="tag">{score(assessment)}</span>}
        {isAside && (
          <Button
            class="plain"
            icon={Undo2}
            label="Back to the game"
            shortcut="Escape"
            act={() => study.open(home.path)}
          />
        )}
        {owner.origin === "game" && isError(verdict) && (
          <Button class="plain" icon={RotateCcw} act={() => study.retry(owner)}>
            Retry
          </Button>
        )}
        {canAsk && (
          <Button class="plain" icon={CircleQuestionMark} shortcut="w" act={() => study.judge(owner)}>
            Why?
          </Button>
        )}
        {!isAside && !isError(verdict) && <PlansButton study={study} />}
      </div>
      {question?.failure && <p class="wrong">{question.failure}</p>}
      {question && !question.answer && !question.failure && <Working text={`Judging ${owner.move.san}…`} />}
      {verdict?.book && (
        <p class="faint">
          {verdict.book.eco} {verdict.book.name}
        </p>
      )}
      {told && <p class="reason">{explanationOf(told) || told.summary}</p>}
      <ReasonLines owner={owner} verdict={verdict} node={node} />
      <Comments node={node} />
      <Fork study={study} />
      {subject.pending && <Working {...subject.pending} />}
    </>
  );
}
