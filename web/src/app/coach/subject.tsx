// What the coach's screens share: one player's reviewed games, and results that follow them.

import { Hourglass, Inbox } from "lucide-static";

import type { Lucena } from "../../../../bindings/wasm/js/index";
import type { Place } from "../../ui/address";
import { messageOf } from "../../ui/overlays";
import { redraw } from "../../ui/redraw";
import { Empty, Link } from "../../ui/widgets";
import { plural } from "../../words";
import { Engine } from "../engine";
import { ReviewProgress } from "../home";
import { idsByIdentity } from "../library";
import { type Person, chosenPlayer, sideIn } from "../player";
import type { Summary } from "../records";
import { isDigested } from "../reviews";
import { store } from "../store";

/** While reviews come in, a result is made again after a rest that is this many times as long as the work. */
const REST_FACTOR = 10;
const LEAST_REST_MILLISECONDS = 2000;

export const coach = new Engine();

export interface Pupil {
  person: Person;
  /** The newest first. */
  reviewed: Summary[];
  waiting: number;
}

export function currentPupil(): Pupil | undefined {
  const person = chosenPlayer();
  const games = store.games.filter((game) => sideIn(game, person));
  const reviewed = games.filter(isDigested);
  return person && { person, reviewed, waiting: games.length - reviewed.length };
}

/** Where the position after some half-moves of a game is, with the way back to a tab. */
export const placeInGame = (tab: string, identity: string, ply: number): Place => ({
  tab,
  game: idsByIdentity().get(identity) ?? identity,
  at: String(ply),
});

/** A result that follows what it is made from. The last one stays in view until the next is ready. */
export class Derived<Value> {
  value: Value | undefined;
  failure: string | undefined;
  isWorking = false;
  private topic: string | undefined;
  private version: string | undefined;
  private abort = new AbortController();
  private isResting = false;

  /** Another `topic` drops the result at once, and another `version` only replaces it. */
  follow(
    topic: string,
    version: string,
    make: (engine: Lucena, signal: AbortSignal) => Promise<Value>,
  ): Value | undefined {
    if (topic !== this.topic) {
      this.abort.abort();
      Object.assign(this, {
        topic,
        version: undefined,
        value: undefined,
        failure: undefined,
        isWorking: false,
        isResting: false,
      });
    }
    if (version !== this.version && !this.isWorking && !this.isResting) {
      this.version = version;
      void this.work(make);
    }
    return this.value;
  }

  private async work(make: (engine: Lucena, signal: AbortSignal) => Promise<Value>): Promise<void> {
    const { signal } = (this.abort = new AbortController());
    const began = performance.now();
    this.isWorking = true;
    const outcome = await coach
      .use((engine) => make(engine, signal))
      .then(
        (value) => ({ value, failure: undefined }),
        (error: unknown) => ({ value: undefined, failure: messageOf(error) }),
      );
    if (signal.aborted) return;
    Object.assign(this, outcome, { isWorking: false, isResting: true });
    redraw();
    setTimeout(
      () => {
        this.isResting = false;
        redraw();
      },
      Math.max(LEAST_REST_MILLISECONDS, REST_FACTOR * (performance.now() - began)),
    );
  }
}

export async function digestsOf({ reviewed }: Pupil): Promise<{ digest: string }[]> {
  const digests = await store.database.all("digests");
  return reviewed.flatMap(({ id }) => digests.get(id) ?? []).map((digest) => ({ digest }));
}

export const versionOf = ({ reviewed }: Pupil) => reviewed.map(({ id }) => id).join();

/** Why there is nothing to show yet. */
export function NoGames({ pupil }: { pupil: Pupil | undefined }) {
  if (pupil)
    return [
      <Empty icon={Hourglass} title="Waiting for the first review">
        <p>This fills in as your games are reviewed.</p>
      </Empty>,
      <ReviewProgress />,
    ];
  return (
    <Empty icon={Inbox} title="No games yet">
      <p>This is made from your own games, which need the players' names.</p>
      <Link to={{ tab: "games" }} class="button primary">
        Add games
      </Link>
    </Empty>
  );
}

export const Partly = ({ pupil: { reviewed, waiting } }: { pupil: Pupil }) =>
  waiting > 0 && (
    <p class="faint" role="status">
      From the {reviewed.length} of {plural(reviewed.length + waiting, "game")} reviewed so far.
    </p>
  );
