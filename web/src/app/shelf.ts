// The first screen: games are pasted or dropped, listed, saved and deleted.

import type { Games } from "../../../bindings/wasm/js/index";
import { type View, linkTo } from "../address";
import { button, faint, fill, html } from "../dom";
import { isError, isReviewed } from "../review/lines";
import { percent, plural, titleOf } from "../words";
import type { Library } from "./library";
import type { Entry } from "./store";

function save(entries: Entry[]): void {
  const file = new Blob(
    entries.map(({ game }) => game.pgn),
    { type: "application/x-chess-pgn" },
  );
  const href = URL.createObjectURL(file);
  html("a", { href, download: "games.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function stateOf({ game }: Entry): string {
  if (!isReviewed(game)) return "Not yet reviewed";
  return `${plural(game.moves.filter(isError).length, "error")}, accuracy ${percent(game.accuracy.white)} and ${percent(game.accuracy.black)}`;
}

export class ShelfView implements View {
  private readonly text = html("textarea", {
    rows: 5,
    "aria-label": "Games",
    placeholder: "Paste games as PGN, or drop files anywhere",
  });
  private readonly list = html("section");
  private states = new Map<Entry, HTMLElement>();
  readonly element: HTMLElement;

  /** `add` says whether all of the games could be read. */
  constructor(
    private readonly library: Library,
    add: (games: Games | File[]) => Promise<boolean>,
  ) {
    const files = html("input", { type: "file", multiple: "", hidden: "" });
    files.addEventListener("change", () => {
      void add([...(files.files ?? [])]);
      files.value = "";
    });
    const paste = async () => {
      const { value } = this.text;
      if ((await add(value)) && this.text.value === value) this.text.value = "";
    };
    const actions = html(
      "p",
      { class: "actions" },
      button("Review", () => void paste()),
      button("Open files", () => files.click()),
      files,
    );
    const heading = html(
      "header",
      {},
      html("h1", {}, "Lucena"),
      html("p", {}, "Finds the errors in your games and says why. They never leave this device."),
    );
    this.element = html("main", { class: "sheet shelf" }, heading, this.text, actions, this.list);
    // The rows stay as they are, so that a review that comes in takes no focus and no click away.
    library.addEventListener("change", () => this.states.forEach((state, entry) => fill(state, stateOf(entry))));
  }

  isStale(): boolean {
    const { entries } = this.library;
    return entries.length !== this.states.size || entries.some((entry) => !this.states.has(entry));
  }

  show(): void {
    document.title = "Lucena";
    const { entries } = this.library;
    const remove = (gone: Entry[]) => () => {
      if (confirm(`Delete ${plural(gone.length, "game")} from this device?`)) void this.library.remove(gone);
    };
    const list = html("ol");
    this.states = new Map(entries.map((entry) => [entry, faint(stateOf(entry))]));
    for (const entry of entries) {
      const link = html("a", { href: linkTo({ game: entry.id }) }, titleOf(entry.game));
      list.append(
        html(
          "li",
          {},
          html("div", {}, link, html("p", {}, this.states.get(entry))),
          button("Save", () => save([entry])),
          button("Delete", remove([entry])),
        ),
      );
    }
    const all = html(
      "p",
      { class: "actions" },
      button("Save all as PGN", () => save(entries)),
      button("Delete all", remove(entries)),
    );
    fill(this.list, list, entries.length > 0 && all);
  }
}
