// The chosen player's insights. Each example leads to its game, and each habit to its drills.

import type { Filter } from "../../../../bindings/wasm/js/index";
import { Report } from "../../insights/report";
import type { Example, Insights } from "../../model";
import { SIDES } from "../../rules";
import { amend, place } from "../../ui/address";
import { Select, Sheet, Working } from "../../ui/widgets";
import { capital } from "../../words";
import { PlayerChooser } from "../player";
import { startDrills } from "./practice";
import { Derived, NoGames, Partly, type Pupil, currentPupil, digestsOf, placeInGame, versionOf } from "./subject";

const DAY = 24 * 3600_000;
const SPEEDS = ["bullet", "blitz", "rapid", "classical", "correspondence"] as const;
const PERIODS = [
  [undefined, "Any time"],
  ["7", "7 days"],
  ["30", "30 days"],
  ["90", "90 days"],
  ["365", "A year"],
] as const;

const report = new Derived<Insights>();

/** From `days`, `speed` and `color` in the address. */
function filterOf(): Filter {
  const [days] = PERIODS.find(([known]) => known === place.days) ?? [];
  return {
    since: days && new Date(Date.now() - Number(days) * DAY).toISOString().slice(0, 10),
    speed: SPEEDS.find((speed) => speed === place.speed),
    color: SIDES.find((side) => side === place.color),
  };
}

function Filters() {
  const options = (any: string, values: readonly string[]) => [
    [undefined, any] as const,
    ...values.map((value) => [value, capital(value)] as const),
  ];
  return (
    <div class="filters">
      <Select<string | undefined>
        label="Period"
        options={PERIODS}
        value={place.days}
        choose={(days) => amend({ days })}
      />
      <Select
        label="Speed"
        options={options("Any speed", SPEEDS)}
        value={place.speed}
        choose={(speed) => amend({ speed })}
      />
      <Select
        label="Colour"
        options={options("Any side", SIDES)}
        value={place.color}
        choose={(color) => amend({ color })}
      />
    </div>
  );
}

function Findings({ pupil }: { pupil: Pupil }) {
  const options = { player: pupil.person.names, ...filterOf() };
  const insights = report.follow(JSON.stringify(options), versionOf(pupil), async (engine, signal) =>
    engine.insights(await digestsOf(pupil), { ...options, signal, onWarning: () => undefined }),
  );
  if (report.failure) return <p role="alert">{capital(report.failure)}.</p>;
  const placeOf = ({ game_id, ply }: Example) => placeInGame("insights", game_id, ply + 1);
  return insights ? (
    [<Partly pupil={pupil} />, <Report insights={insights} placeOf={placeOf} drill={startDrills} />]
  ) : (
    <Working text="Summing up the games" />
  );
}

export function InsightsScreen() {
  const pupil = currentPupil();
  return (
    <Sheet title="Insights" tools={pupil && <PlayerChooser chosen={pupil.person} />}>
      {pupil?.reviewed.length ? [<Filters />, <Findings pupil={pupil} />] : <NoGames pupil={pupil} />}
    </Sheet>
  );
}
