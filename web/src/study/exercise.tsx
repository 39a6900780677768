// Trying again at an error, alone or as a step of the guided review.

import { ArrowRight, RotateCcw, X } from "lucide-static";

import type { Scene } from "../board/board";
import { Steps } from "../board/stage";
import { turnOf } from "../rules";
import { amend, place } from "../ui/address";
import type { Child } from "../ui/jsx-runtime";
import { Button, Working } from "../ui/widgets";
import { capital, plural } from "../words";
import type { Exercise, Study } from "./study";
import { ReasonLines, explanationOf, judgementOf, signed } from "./verdict";

interface Properties {
  study: Study;
  exercise: Exercise;
}

export const isUnsolved = ({ state }: Exercise) => !["best", "good", "shown"].includes(state);

export const markOf = ({ state }: Exercise): Scene["mark"] =>
  state === "best" || state === "good" ? "right" : state === "wrong" ? "wrong" : undefined;

export function ExerciseNote({ study, exercise: { error, tried, state } }: Properties) {
  const { node, moments } = study;
  if (!error.verdict || !error.parent) return undefined;
  const san = tried?.move?.san ?? "";
  const triedVerdict = tried && study.verdictOf(tried);
  const step = place.guide ? moments.indexOf(error) + 1 : 0;
  const heading = (mood: string, text: Child) => (
    <div class="heading">
      <h2 class={mood}>{text}</h2>
      {step > 0 && (
        <span class="tag">
          {step} of {moments.length}
        </span>
      )}
    </div>
  );
  const reasonOfError = [
    <p>
      {tried && <span class="faint">In the game: </span>}
      {explanationOf(error.verdict)}
    </p>,
    <ReasonLines owner={error} verdict={error.verdict} node={node} />,
  ];
  switch (state) {
    case "asking":
      return [
        heading("", `${capital(turnOf(error.parent.fen))} to play`),
        <p>
          The game went <b class={error.verdict.judgement}>{signed(error.verdict)}</b>. Find a better move.
        </p>,
      ];
    case "judging":
      return <Working text={`Judging ${san}…`} />;
    case "best":
      return [heading("right", `Yes, ${san} is best`), reasonOfError];
    case "good":
      return [
        heading("right", `Yes, ${san} is good too`),
        triedVerdict?.praise && <p>{triedVerdict.praise.text}</p>,

        reasonOfError,
      ];
    case "wrong":
      return [
        heading("wrong", tried === error ? `${san} is the move of the game` : `${san} is an error too`),
        <p>{triedVerdict?.fault}</p>,
        tried && <ReasonLines owner={tried} verdict={triedVerdict} node={node} hidesAnswer />,
      ];
    case "unjudged":
      return [
        heading("", `${san} is not Lucena's choice`),
        <p>
          {(tried && study.questionOn(tried)?.failure) ?? "It may still be good: this page has no engine to judge it."}
        </p>,
      ];
    case "shown":
      return [
        heading(error.verdict.judgement, `${signed(error.verdict)} ${judgementOf(error.verdict)}`),
        reasonOfError,
      ];
  }
}

export function ExerciseControls({ study, exercise }: Properties) {
  const { previous, nextPath } = study;
  const isAsking = exercise.state === "asking";
  const hasLaterError = study.errors.some(({ ply }) => ply > exercise.error.ply);
  const onward = () => {
    if (place.guide) study.goOnWithGuide();
    else if (hasLaterError) study.retry(study.errors.find(({ ply }) => ply > exercise.error.ply));
    else study.leaveGuide();
  };
  return (
    <>
      <Button icon={X} label="Back to the game" shortcut="Escape" act={() => study.leaveGuide()} />
      {!isAsking && (
        <Steps
          back={previous && (() => amend({ at: previous.path }))}
          forward={nextPath !== undefined && (() => amend({ at: nextPath }))}
        />
      )}
      {isAsking && (
        <Button class="wide" shortcut="s" act={() => study.showAnswer()}>
          Show the answer
        </Button>
      )}
      {!isAsking && isUnsolved(exercise) && (
        <Button class="primary wide" icon={RotateCcw} shortcut="r" act={() => study.retry(exercise.error)}>
          Try again
        </Button>
      )}
      {!isUnsolved(exercise) && (
        <Button class="primary wide" icon={ArrowRight} shortcut="n" act={onward}>
          {place.guide ? "Go on" : hasLaterError ? "Next error" : "Done"}
        </Button>
      )}
    </>
  );
}

export const GuideEnd = ({ study }: { study: Study }) => (
  <>
    <div class="heading">
      <h2>That is what decided the game</h2>
    </div>
    <p>
      You found a good move at {study.solvedMoments} of {plural(study.moments.length, "turning point")}.
    </p>
  </>
);
