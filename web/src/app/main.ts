// The app: the page's views, with the engine inside.

import "../styles/app.css";

import { type Games, Lucena } from "../../../bindings/wasm/js/index";
import { type Place, type View, follow, linkTo, refresh, visit } from "../address";
import { button, fill, html } from "../dom";
import { GamesView } from "../review/games";
import { isReviewed } from "../review/lines";
import { capital, titleOf } from "../words";
import { AnalysisView } from "./analysis";
import { LiveAssistant } from "./assistant";
import { CoachView, makeInsights, makePuzzles } from "./coach";
import { type Added, Library } from "./library";
import { PlayView } from "./play";
import { ShelfView } from "./shelf";
import { type Entry, Store } from "./store";

const MOST_FAULTS_SHOWN = 5;
const MOST_FILE_BYTES = 32 << 20;

function banner(): [HTMLElement, (trouble?: string) => void] {
  const element = html("div", { class: "trouble", role: "alert", hidden: "" });
  const report = (trouble?: string) => {
    fill(
      element,
      html("span", {}, trouble),
      button("Close", () => report()),
    ).hidden = !trouble;
  };
  return [element, report];
}

const [[troubles, report], [storeTroubles, reportOfStore]] = [banner(), banner()];
// Reviews have an engine of their own, so that the board never waits for them.
const [engine, library] = [new Lucena(), new Library(new Lucena(), new Store(reportOfStore), report)];
const [progress, screen] = [
  html("progress", { "aria-label": "Reviews", hidden: "" }),
  html("div", { class: "screen" }),
];

async function read(source: Games | File): Promise<Added> {
  if (!(source instanceof File)) return library.add(engine, source);
  const refusal = { entries: [], faults: [`it is longer than the limit of ${MOST_FILE_BYTES >> 20} MiB`] };
  const { entries, faults } =
    source.size > MOST_FILE_BYTES ? refusal : await library.add(engine, new Uint8Array(await source.arrayBuffer()));
  return { entries, faults: faults.map((fault) => `${source.name}, ${fault}`) };
}

async function add(sources: Games | File[]): Promise<boolean> {
  visit({ tab: "games" });
  const [entries, faults] = [[] as Entry[], [] as string[]];
  for (const source of Array.isArray(sources) ? sources : [sources]) {
    const added = await read(source).catch((error: unknown) => ({ entries: [], faults: [(error as Error).message] }));
    entries.push(...added.entries.slice(0, 2));
    faults.push(...added.faults.slice(0, MOST_FAULTS_SHOWN + 1));
  }
  report(
    [...faults.slice(0, MOST_FAULTS_SHOWN), ...(faults.length > MOST_FAULTS_SHOWN ? ["and more"] : [])].join("\n"),
  );
  if (entries.length === 1 && faults.length === 0) visit({ game: entries[0]?.id });
  return faults.length === 0;
}

const tabs: Record<string, View> & { games: View } = {
  games: new ShelfView(library, add),
  insights: new CoachView("insights", library, makeInsights),
  puzzles: new CoachView("puzzles", library, makePuzzles),
  analyse: new AnalysisView(engine, new LiveAssistant(engine), report),
  play: new PlayView(engine, (pgn) => void add(pgn)),
};
const links = Object.keys(tabs).map((tab) => html("a", { href: linkTo({ tab }) }, capital(tab)));
let shown: View | undefined;
let games: { view: GamesView; key: string } | undefined;

function gamesView(place: Place): View {
  const { entries } = library;
  const ids = entries.map(({ id }) => id);
  const key = ids.join();
  library.wanted = entries.find(({ id }) => id === place.game);
  if (key !== games?.key) {
    const game = (index: number) =>
      entries[index]?.game ?? { number: index + 1, tags: {}, error: "it has been deleted" };
    games = {
      key,
      view: new GamesView(
        { titles: entries.map((entry) => titleOf(entry.game)), ids, game },
        new LiveAssistant(engine),
      ),
    };
  }
  return games.view;
}

function choose(place: Place): View {
  const [tab, usual] = Object.entries(tabs).find(([name]) => name === place.tab) ?? ["games", tabs.games];
  const view = place.game !== undefined && library.entries.length > 0 ? gamesView(place) : usual;
  for (const link of links) link.ariaCurrent = link.textContent === capital(tab) ? "page" : null;
  // A game in play and a line being analysed are only in the address, so their tabs lead back to them.
  const link = links[Object.keys(tabs).indexOf(tab)];
  if (link && (tab === "play" || tab === "analyse")) link.href = linkTo(place);
  shown = view;
  if (screen.firstChild !== view.element) fill(screen, view.element);
  return view;
}

function showProgress(): void {
  const { entries, reviewing } = library;
  progress.hidden = !reviewing;
  progress.max = entries.length || 1;
  progress.value = entries.filter(({ game }) => isReviewed(game)).length + (reviewing?.share ?? 0);
}

let isOwnDrag = false;
addEventListener("dragstart", () => (isOwnDrag = true));
addEventListener("dragend", () => (isOwnDrag = false));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 && event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (isOwnDrag) return;
  void add(files.length ? files : (event.dataTransfer?.getData("text/plain") ?? ""));
});
library.addEventListener("progress", showProgress);
library.addEventListener("change", () => {
  showProgress();
  // Showing a place again would wipe what has just been said there, so only what is out of date is.
  if (shown?.isStale?.()) refresh();
});

await library.load();
document.body.prepend(html("nav", { class: "tabs" }, ...links, progress), storeTroubles, troubles, screen);
follow(choose);
// Without it the app still works, but only online.
if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(console.warn);
