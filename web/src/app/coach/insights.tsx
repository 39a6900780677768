// The chosen player's insights. Each example leads to its game.

import { Report } from "../../insights/report";
import type { Example, Insights, Saved } from "../../model";
import { Sheet, Working } from "../../ui/widgets";
import { entriesOf } from "../library";
import { PlayerChooser } from "../player";
import { Derived, NoGames, Partly, type Pupil, currentPupil, placeInGame, versionOf } from "./subject";

const report = new Derived<Insights>();

function Findings({ pupil }: { pupil: Pupil }) {
  const player = pupil.person.names;
  const insights = report.follow(player.join(), versionOf(pupil), async (engine, signal) => {
    const games: Saved[] = [];
    for await (const { pgn, game } of entriesOf(pupil.reviewed)) games.push({ pgn, searches: game.searches });
    return engine.insights(games, { player, signal, onWarning: () => undefined });
  });
  if (report.failure)
    return (
      <p class="wrong" role="alert">
        {report.failure}
      </p>
    );
  const placeOf = ({ game_id, ply }: Example) => placeInGame("insights", game_id, ply + 1);
  return insights ? (
    [<Partly pupil={pupil} />, <Report insights={insights} placeOf={placeOf} />]
  ) : (
    <Working text="Summing up the games" />
  );
}

export function InsightsScreen() {
  const pupil = currentPupil();
  return (
    <Sheet title="Insights" tools={pupil && <PlayerChooser chosen={pupil.person} />}>
      {pupil?.reviewed.length ? <Findings pupil={pupil} /> : <NoGames pupil={pupil} />}
    </Sheet>
  );
}
