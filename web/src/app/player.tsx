// Whose games are summed up. The choice is remembered.

import type { Color } from "../model";
import { SIDES } from "../rules";
import { amend, place } from "../ui/address";
import { memo } from "../ui/memo";
import { Select } from "../ui/widgets";
import { nameOf, plural } from "../words";
import type { Summary } from "./records";
import { store } from "./store";

const MOST_PLAYERS_OFFERED = 30;

export interface Person {
  /** One for each of their accounts. */
  names: string[];
  ids: string[];
  games: number;
}

/** Everyone in the games, the commonest first. */
const peopleIn = memo((games: readonly Summary[]): Person[] => {
  const people = new Map<string, Person>();
  for (const { playerIds, tags } of games) {
    for (const side of SIDES) {
      const id = playerIds?.[side];
      if (!id) continue;
      const person = people.get(id) ?? { names: [nameOf(tags, side)], ids: [id], games: 0 };
      person.games++;
      people.set(id, person);
    }
  }
  return [...people.values()].sort((a, b) => b.games - a.games);
});

function personNamed(names: string[]): Person | undefined {
  const wanted = names.map((name) => name.toLowerCase());
  const parts = peopleIn(store.games).filter((person) =>
    person.names.some((name) => wanted.includes(name.toLowerCase())),
  );
  if (parts.length < 2) return parts[0];
  return {
    names: parts.flatMap((part) => part.names),
    ids: parts.flatMap((part) => part.ids),
    games: parts.reduce((sum, part) => sum + part.games, 0),
  };
}

/** The first account on each site is taken to be the user's. A later one may be an opponent's. */
function accountHolder(): Person | undefined {
  const accounts = store.setting("accounts") ?? [];
  return personNamed(
    accounts
      .filter((account) => account === accounts.find(({ site }) => site === account.site))
      .map(({ name }) => name),
  );
}

/** Until someone is chosen, it is whoever has the accounts, or else has the most games. */
export function chosenPlayer(): Person | undefined {
  const names = place.player === undefined ? store.setting("player") : [place.player];
  return (names && personNamed(names)) ?? accountHolder() ?? peopleIn(store.games)[0];
}

export const sideIn = ({ playerIds }: Summary, person: Person | undefined): Color | undefined =>
  SIDES.find((side) => person?.ids.includes(playerIds?.[side] ?? ""));

/** The name that the user has in games against the engine. */
export const OWN_NAME = "You";

/** Tells which side the user had in a game. It does not guess from a name that is no commoner than another. */
export function ownSides(): (game: Summary) => Color | undefined {
  const [first, second] = peopleIn(store.games);
  const isGuess = !store.setting("player") && !accountHolder() && first?.games === second?.games;
  const person = isGuess ? undefined : chosenPlayer();
  return (game) => SIDES.find((side) => nameOf(game.tags, side) === OWN_NAME) ?? sideIn(game, person);
}

export function PlayerChooser({ chosen }: { chosen: Person }) {
  const label = ({ names }: Person) => names.join(" / ");
  const people = [chosen, accountHolder() ?? [], peopleIn(store.games).slice(0, MOST_PLAYERS_OFFERED)].flat();
  const byLabel = new Map(people.map((person) => [label(person), person]));
  const options = [...byLabel]
    .sort(([, a], [, b]) => b.games - a.games)
    .map(([name, { games }]) => [name, `${name} (${plural(games, "game")})`] as const);
  const choose = (name: string) => {
    amend({ player: undefined });
    void store.changeSetting("player", () => byLabel.get(name)?.names);
  };
  return <Select label="Player" options={options} value={label(chosen)} choose={choose} />;
}
