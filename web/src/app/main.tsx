// The app: the page's views, with the engine inside. Everything on the screen is drawn from the store and the address.

import "../styles/app.css";

import { ChartNoAxesColumn, Dumbbell, GitFork, Library, Microscope, Swords } from "lucide-static";

import { type Place, place } from "../ui/address";
import type { Child } from "../ui/jsx-runtime";
import { mount } from "../ui/mount";
import { withdraw } from "../ui/overlays";
import { redraw } from "../ui/redraw";
import { Icon, Link, Working } from "../ui/widgets";
import { acceptDrops } from "./adding";
import { AnalysisScreen } from "./analysis";
import { assistant } from "./assistant";
import { InsightsScreen } from "./coach/insights";
import { OpeningsScreen } from "./coach/openings";
import { DrillsScreen, PracticeScreen } from "./coach/practice";
import { PuzzlesScreen } from "./coach/puzzles";
import { GameScreen } from "./game";
import { Home } from "./home";
import { identifyOldGames } from "./library";
import { restUnlessAttended } from "./play/match";
import { PlayScreen } from "./play/view";
import { reviews } from "./reviews";
import { SettingsScreen } from "./settings";
import { store } from "./store";
import { workOffline } from "./updates";

/** By `tab` in the address. */
const SCREENS = new Map<string | undefined, () => Child>([
  ["settings", SettingsScreen],
  ["practice", PracticeScreen],
  ["drills", DrillsScreen],
  ["puzzles", PuzzlesScreen],
  ["openings", OpeningsScreen],
  ["insights", InsightsScreen],
  ["analyse", AnalysisScreen],
  ["play", PlayScreen],
]);

/** Each leads to the first of its screens. */
const TABS = [
  { name: "Games", icon: Library, screens: ["games", "settings"] },
  { name: "Practice", icon: Dumbbell, screens: ["practice", "drills", "puzzles"] },
  { name: "Insights", icon: ChartNoAxesColumn, screens: ["insights"] },
  { name: "Openings", icon: GitFork, screens: ["openings"] },
  { name: "Analyse", icon: Microscope, screens: ["analyse"] },
  { name: "Play", icon: Swords, screens: ["play"] },
];

let lastAnalysis: Place = { tab: "analyse" };
let isLoaded = false;

function Tabs() {
  if (place.tab === "analyse") lastAnalysis = { ...place, edit: undefined };
  return (
    <nav class="tabs" aria-label="Lucena">
      <span class="brand">
        <img src="icon.svg" alt="" />
        Lucena
      </span>
      {TABS.map(({ name, icon, screens: [tab, ...others] }) => (
        <Link
          to={tab === "analyse" ? lastAnalysis : { tab }}
          isCurrent={[tab, ...others].includes(place.tab ?? "games")}
        >
          <Icon svg={icon} />
          {name}
        </Link>
      ))}
    </nav>
  );
}

function screen(): Child {
  if (!isLoaded)
    return (
      <div class="opening">
        <Working text="Opening your games" />
      </div>
    );
  return place.game === undefined ? (SCREENS.get(place.tab) ?? Home)() : <GameScreen id={place.game} />;
}

mount(() => {
  const page = [<Tabs />, <div class="screen">{screen()}</div>];
  assistant.restUnlessWatched();
  restUnlessAttended();
  return page;
});
await store.load();
isLoaded = true;
withdraw("waiting");
redraw();
acceptDrops();
void identifyOldGames().then(() => reviews.start());
// Without it the app still works, but only online.
if ("serviceWorker" in navigator) workOffline().catch(console.warn);
