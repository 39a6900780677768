// One of the user's games on the study board.

import { FileQuestionMark, RotateCcw, Swords } from "lucide-static";

import { StudyBoard } from "../study/view";
import { place, visit } from "../ui/address";
import { Empty, Sheet } from "../ui/widgets";
import { occasionOf, titleOf } from "../words";
import { assistant } from "./assistant";
import { BUILD } from "./engine";
import { askToDelete } from "./home";
import { ownSides } from "./player";
import { reviews } from "./reviews";
import { store } from "./store";

export const playFrom = (fen: string) => ({
  name: "Play from here",
  icon: Swords,
  act: () => visit({ tab: "play", fen }),
});

export function GameScreen({ id }: { id: string }) {
  // A game that was reached from another tab of the app leads back there.
  const back = { to: { tab: place.tab ?? "games" }, label: `Back to the ${place.tab ?? "games"}` };
  const summary = store.summary(id);
  if (!summary) {
    return (
      <Sheet title="No such game" back={back}>
        <Empty icon={FileQuestionMark} title="This game is not here">
          <p>It has been deleted, or is on another device.</p>
        </Empty>
      </Sheet>
    );
  }
  reviews.want(id);
  const game = store.open(id)?.game;
  return (
    game && (
      <StudyBoard
        subject={{
          game,
          notes: store.notes(id),
          edit: (edit) => void store.editNotes(id, edit),
          title: titleOf(game),
          subtitle: occasionOf(game),
          back,
          side: ownSides()(summary),
          assistant,
          pending: reviews.pending(id),
          actions: ({ fen }) => [
            playFrom(fen),
            summary.reviewedBy !== undefined &&
              summary.reviewedBy !== BUILD && {
                name: "Review it with this version",
                icon: RotateCcw,
                act: () => reviews.again(id),
              },
            askToDelete(summary, () => visit(back.to)),
          ],
        }}
      />
    )
  );
}
