// Insights and puzzles, made from one player's reviewed games.

import { type Place, type View, refresh, visit } from "../address";
import { faint, fill, html, picker } from "../dom";
import { InsightsView } from "../insights/view";
import { PuzzlesView } from "../puzzles";
import { isReviewed } from "../review/lines";
import type { Library } from "./library";
import type { Entry } from "./store";

interface Task {
  library: Library;
  player: string;
  entries: Entry[];
  home: Place;
  signal: AbortSignal;
  say: (state: string) => void;
  present: (view: View) => void;
}

export async function makeInsights({ library, player, entries, home, signal, say, present }: Task): Promise<void> {
  say("Summing up…");
  present(
    new InsightsView(
      await library.engine.insights(
        entries.map(({ game }) => game),
        { player, signal },
      ),
      home,
    ),
  );
  say("");
}

export async function makePuzzles({ library, player, entries, home, signal, say, present }: Task): Promise<void> {
  let view: PuzzlesView | undefined;
  for (const [done, entry] of entries.entries()) {
    say(`Looking for puzzles in game ${done + 1} of ${entries.length}…`);
    for (const puzzle of await library.puzzles(entry, player, signal))
      (view ??= new PuzzlesView([puzzle], home)).add(puzzle);
    if (view) present(view);
  }
  say(view ? "" : "No error in these games makes a puzzle with one clear solution.");
}

export class CoachView implements View {
  private readonly chooser = html("span");
  private readonly state = html("span", { role: "status" });
  private readonly screen = html("div", { class: "screen" });
  readonly element = html("div", { class: "coach" }, html("p", {}, this.chooser, this.state), this.screen);
  private place: Place = {};
  private inner: View | undefined;
  private task: { key: string; abort: AbortController } | undefined;

  constructor(
    private readonly tab: string,
    private readonly library: Library,
    private readonly make: (task: Task) => Promise<void>,
  ) {}

  private subject(place: Place) {
    const { library } = this;
    const players = library.players();
    const player = players.find((name) => name === place.player) ?? players[0] ?? "";
    const own = [...library.gamesOf(player).keys()];
    const entries = own.filter(({ game }) => isReviewed(game));
    // While reviews still come in, what is shown is left alone.
    const key = JSON.stringify([player, own.length, entries.length > 0, entries.length === own.length]);
    return { players, player, own, entries, key };
  }

  isStale(): boolean {
    return this.subject(this.place).key !== this.task?.key;
  }

  show(place: Place): void {
    const [{ tab }, { players, player, own, entries, key }] = [this, this.subject((this.place = place))];
    if (key !== this.task?.key) {
      this.leave();
      const { abort } = (this.task = { key, abort: new AbortController() });
      const select = picker("Player", players, (index) => visit({ tab, player: players[index] }));
      select.selectedIndex = players.indexOf(player);
      fill(this.chooser, players.length > 0 && select);
      this.start({ player, entries, home: { tab, player }, signal: abort.signal }, own.length);
    }
    this.inner?.show(place);
  }

  press(key: string): boolean {
    return this.inner?.press?.(key) ?? false;
  }

  leave(): void {
    this.task?.abort.abort();
    this.inner?.leave?.();
    this.task = this.inner = undefined;
    fill(this.screen);
  }

  private start(task: Omit<Task, "library" | "say" | "present">, games: number): void {
    const { entries, signal } = task;
    const partly = entries.length < games ? `From the ${entries.length} of ${games} games reviewed so far.` : "";
    const say = (state: string) => {
      if (!signal.aborted) fill(this.state, faint(` ${state || partly}`));
    };
    const present = (view: View) => {
      if (signal.aborted || (view === this.inner && !view.isStale?.())) return;
      if (view !== this.inner) fill(this.screen, (this.inner = view).element);
      refresh();
    };
    if (entries.length === 0)
      say(games ? "Waiting for the first review…" : "Add some games with the players' names first.");
    else
      this.make({ ...task, library: this.library, say, present }).catch((error: unknown) =>
        say((error as Error).message),
      );
  }
}
