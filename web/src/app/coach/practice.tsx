// What there is to practise today, and a round of drills.

import { ChevronRight, Dumbbell, PartyPopper, Puzzle } from "lucide-static";

import type { DrillQueue, Lucena } from "../../../../bindings/wasm/js/index";
import { visit } from "../../ui/address";
import { messageOf } from "../../ui/overlays";
import { redraw } from "../../ui/redraw";
import { Button, Empty, Icon, Link, Sheet, Working } from "../../ui/widgets";
import { plural } from "../../words";
import { PlayerChooser } from "../player";
import { store } from "../store";
import { Asking } from "./asking";
import { DrillBoard } from "./drill";
import { Derived, NoGames, Partly, type Pupil, coach, currentPupil, digestsOf, versionOf } from "./subject";

const DRILLS_IN_A_ROUND = 10;
const HOUR = 3600_000;

interface Round {
  habit: string | undefined;
  askings?: Asking[];
  failure?: string;
  /** The index of the one being asked. */
  at: number;
}

const overview = new Derived<DrillQueue>();
/** It outlasts a look at a drill's game. */
let round: Round | undefined;

async function queueOf(engine: Lucena, pupil: Pupil, habit?: string): Promise<DrillQueue> {
  const options = {
    player: pupil.person.names,
    habit,
    progress: store.setting("progress"),
    repertoire: store.setting("repertoire"),
  };
  return engine.drills(await digestsOf(pupil), { ...options, limit: DRILLS_IN_A_ROUND, onWarning: () => undefined });
}

export function startDrills(habit?: string): void {
  round = { habit, at: 0 };
  visit({ tab: "drills" });
}

function timeUntil(time: number): string {
  const hours = Math.ceil((time - Date.now()) / HOUR);
  const words = new Intl.RelativeTimeFormat("en");
  return hours < 36 ? words.format(hours, "hour") : words.format(Math.round(hours / 24), "day");
}

function Drills({ pupil }: { pupil: Pupil }) {
  const topic = [
    pupil.person.names,
    store.setting("progress"),
    store.setting("repertoire"),
    Math.floor(Date.now() / HOUR),
  ].join();
  const queue = overview.follow(topic, versionOf(pupil), (engine) => queueOf(engine, pupil));
  const figures = queue && { "Due again": queue.due, New: queue.new, "For later": queue.later };
  return (
    <section class="card">
      <h2>Drills</h2>
      <p>Your own errors, with the costliest habit first. Those that you miss come back soon.</p>
      {overview.failure && (
        <p class="wrong" role="alert">
          {overview.failure}
        </p>
      )}
      {!queue && !overview.failure && <Working text="Finding your drills" />}
      {figures && (
        <dl class="figures">
          {Object.entries(figures).map(([name, count]) => (
            <div>
              <dt>{name}</dt>
              <dd>{count}</dd>
            </div>
          ))}
        </dl>
      )}
      {queue && queue.drills.length > 0 && (
        <Button class="primary" icon={Dumbbell} act={() => startDrills()}>
          Start {plural(queue.drills.length, "drill")}
        </Button>
      )}
      {queue?.drills.length === 0 && (
        <p class="faint">
          {queue.next_due === null
            ? "These games have no error to drill."
            : `Nothing is due. The next is ${timeUntil(queue.next_due)}.`}
        </p>
      )}
      <Partly pupil={pupil} />
    </section>
  );
}

export function PracticeScreen() {
  const pupil = currentPupil();
  return (
    <Sheet title="Practice" tools={pupil && <PlayerChooser chosen={pupil.person} />}>
      {pupil?.reviewed.length ? (
        [
          <Drills pupil={pupil} />,
          <Link to={{ tab: "puzzles" }} class="card way">
            <Icon svg={Puzzle} />
            <span>
              <b>Puzzles</b>
              <br />
              Positions from your games with one winning move
            </span>
            <Icon svg={ChevronRight} />
          </Link>,
        ]
      ) : (
        <NoGames pupil={pupil} />
      )}
    </Sheet>
  );
}

function RoundEnd({ askings, habit }: { askings: Asking[]; habit: string | undefined }) {
  const answered = askings.filter(({ grade }) => grade);
  const right = answered.filter(({ grade }) => grade !== "again").length;
  return (
    <Empty
      icon={PartyPopper}
      title={askings.length > 0 ? `${right} of ${answered.length} at the first try` : "Nothing is due"}
    >
      <p>
        {right < answered.length
          ? "Those that you missed come back within a day."
          : "Each drill comes back when you are about to forget it."}
      </p>
      <div class="actions">
        <Link to={{ tab: "practice" }} class="button">
          Done
        </Link>
        {askings.length === DRILLS_IN_A_ROUND && (
          <Button class="primary" act={() => startDrills(habit)}>
            Another round
          </Button>
        )}
      </div>
    </Empty>
  );
}

const begun = new WeakSet<Round>();

export function DrillsScreen() {
  const pupil = currentPupil();
  const current = (round ??= { habit: undefined, at: 0 });
  const { askings, habit, failure, at } = current;
  if (pupil?.reviewed.length && !begun.has(current)) {
    begun.add(current);
    coach
      .use((engine) => queueOf(engine, pupil, habit))
      .then(({ drills }) => (current.askings = drills.map((drill) => new Asking(drill))))
      .catch((error: unknown) => (current.failure = messageOf(error)))
      .finally(redraw);
  }
  const asking = askings?.[at];
  if (asking)
    return <DrillBoard asking={asking} title={`Drill ${at + 1} of ${askings.length}`} next={() => current.at++} />;
  return (
    <Sheet title="Drills" back={{ to: { tab: "practice" }, label: "Back to the practice" }}>
      {askings ? (
        <RoundEnd askings={askings} habit={habit} />
      ) : failure ? (
        <p class="wrong" role="alert">
          {failure}
        </p>
      ) : begun.has(current) ? (
        <Working text="Finding your drills" />
      ) : (
        <NoGames pupil={pupil} />
      )}
    </Sheet>
  );
}
