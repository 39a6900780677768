// An example from the insights on the study board, where its whole game is not at hand.

import type { Example, Insights, Review } from "../model";
import { moverOf } from "../rules";
import { NO_NOTES } from "../study/notes";
import { blankGame } from "../study/tree";
import { StudyBoard } from "../study/view";
import { numberIn, place } from "../ui/address";
import { memo } from "../ui/memo";

/** In the address they are numbered from 1. */
export const examplesIn = ({ habits, openings }: Insights): Example[] => [
  ...habits.flatMap(({ examples }) => examples),
  ...openings.flatMap(({ first_error }) => first_error?.example ?? []),
];

const studyOf = memo(({ fen, chess960, move, eval: before }: Example) => {
  const written = { foreword: [], moves: [{ uci: move.uci, san: move.san, fen: move.fen }], afterword: [] };
  const verdicts = {
    eval: before,
    accuracy: { white: null, black: null },
    comments: [],
    turning_points: [],
    variations_left_out: 0,
    moves: [move],
  };
  const game = { ...blankGame(fen), chess960, written, ...verdicts } satisfies Review;
  return { game, notes: NO_NOTES };
});

export function ExampleBoard({ insights }: { insights: Insights }) {
  const examples = examplesIn(insights);
  const example = examples[numberIn(place.example, 1, examples.length) - 1];
  if (!example) return undefined;
  const study = studyOf(example);
  return (
    <StudyBoard
      subject={{
        ...study,
        edit: (edit) => (study.notes = edit(study.notes)),
        title: example.game,
        back: { to: {}, label: "Back to the insights" },
        side: moverOf(example.move),
      }}
    />
  );
}
