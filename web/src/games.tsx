// A list of games that can be searched. Only the first few are drawn, so that thousands cost no more.

import { Search } from "lucide-static";

import { PlayerName } from "./board/stage";
import type { Color, Review, Tags } from "./model";
import { SIDES } from "./rules";
import type { Place } from "./ui/address";
import type { Child } from "./ui/jsx-runtime";
import { memo } from "./ui/memo";
import { Button, Icon, Link, valueOf } from "./ui/widgets";
import { known, listed, nameOf, percent, plural, ratingOf, resultOf } from "./words";

/** As much of a game as a list shows. */
export type Heading = { tags: Tags } & Partial<Pick<Review, "result" | "opening" | "accuracy">>;

const GAMES_AT_A_TIME = 40;
/** Fewer than this are seen at a glance. */
const LEAST_TO_SEARCH = 6;

let query = "";
let drawn = GAMES_AT_A_TIME;

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searchTexts = new WeakMap<Heading, string>();

function searchTextOf(game: Heading): string {
  const { tags, result, opening } = game;
  const text =
    searchTexts.get(game) ??
    plain(listed([tags.White, tags.Black, tags.Event, tags.Date, result, opening?.eco, opening?.name], " "));
  searchTexts.set(game, text);
  return text;
}

const search = memo((games: readonly Heading[], words: string) => {
  const wanted = plain(words).split(/\s+/).filter(Boolean);
  return wanted.length > 0 ? games.filter((game) => wanted.every((word) => searchTextOf(game).includes(word))) : games;
});

interface Row {
  to: Place;
  /** The user's side. */
  side?: Color | undefined;
  state?: Child;
  tools?: Child;
}

function outcomeFor(side: Color | undefined, result?: string): string {
  if (!side || (result !== "1-0" && result !== "0-1")) return "";
  return (result === "1-0") === (side === "white") ? "Won" : "Lost";
}

function GameRow({ game, to, side, state, tools }: Row & { game: Heading }) {
  const { tags, result, opening, accuracy } = game;
  const outcome = outcomeFor(side, result);
  const round = known(tags.Round);
  return (
    <li>
      <Link to={to}>
        <span class={`result ${outcome.toLowerCase()}`}>{outcome || resultOf(result) || "…"}</span>
        {SIDES.map((color) => (
          <span class="player">
            <PlayerName side={color} name={nameOf(tags, color)} rating={ratingOf(tags, color)} />
            {accuracy && (
              <span class="accuracy" title="Accuracy">
                {percent(accuracy[color])}
              </span>
            )}
          </span>
        ))}
        <span class="about">
          {state ?? listed([known(tags.Date), round && `round ${round}`, opening?.name], " · ")}
        </span>
      </Link>
      {tools}
    </li>
  );
}

export function GameList<Game extends Heading>({
  games,
  rowOf,
}: {
  games: readonly Game[];
  rowOf: (game: Game) => Row;
}) {
  const isSearchable = games.length >= LEAST_TO_SEARCH;
  const found = search(games, isSearchable ? query : "") as readonly Game[];
  const type = (event: Event) => {
    query = valueOf(event);
    drawn = GAMES_AT_A_TIME;
  };
  const row = (game: Game) => {
    const details = rowOf(game);
    return <GameRow key={details.to.game} game={game} {...details} />;
  };
  return (
    <>
      {isSearchable && (
        <label class="search">
          <Icon svg={Search} />
          <input
            type="search"
            aria-label="Search the games"
            placeholder={`Search ${plural(games.length, "game")}`}
            value={query}
            oninput={type}
          />
        </label>
      )}
      {found !== games && (
        <p class="faint" role="status">
          {found.length > 0
            ? `${plural(found.length, "game")} found`
            : "No game has these words in its players, opening, event or date."}
        </p>
      )}
      {found.length > 0 && <ol class="games">{found.slice(0, drawn).map(row)}</ol>}
      {found.length > drawn && (
        <Button class="full" act={() => (drawn += GAMES_AT_A_TIME)}>
          Show more
        </Button>
      )}
    </>
  );
}
