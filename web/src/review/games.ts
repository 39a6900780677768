// Any number of games, of which one is chosen.

import { type Place, type View, indexIn, visit } from "../address";
import { fill, html, picker } from "../dom";
import type { BadGame, Game } from "../model";
import { occasionOf, titleOf } from "../words";
import { type Assistant, ReviewView } from "./view";

/** Only the game that is shown need be at hand. */
export interface Shelf {
  titles: string[];
  /** What stands for each in the address, where games come and go. Otherwise their numbers do. */
  ids?: string[];
  game(index: number): Game | BadGame;
}

export class GamesView implements View {
  readonly element = html("div", { class: "screen" });
  private readonly picker: HTMLSelectElement;
  private review: ReviewView | undefined;
  private game: Game | BadGame | undefined;

  constructor(
    private readonly shelf: Shelf,
    private readonly assistant?: Assistant,
  ) {
    const names = shelf.titles.map((title, index) => `${index + 1}. ${title}`);
    this.picker = picker("Game", names, (index) => visit({ game: shelf.ids?.[index] ?? String(index + 1) }));
  }

  show(place: Place): void {
    const index = this.shelf.ids?.indexOf(place.game ?? "") ?? indexIn(this.shelf.titles, place.game);
    this.picker.selectedIndex = index;
    const game = this.shelf.game(index);
    if (game !== this.game) this.open(game);
    if (!("error" in game)) this.review?.show(place);
  }

  press(key: string): boolean {
    return this.element.contains(this.review?.element ?? null) && Boolean(this.review?.press(key));
  }

  isStale(): boolean {
    return this.game !== this.shelf.game(this.picker.selectedIndex);
  }

  leave(): void {
    this.review?.leave();
  }

  private open(game: Game | BadGame): void {
    this.game = game;
    document.title = titleOf(game);
    const heading = [
      this.shelf.titles.length > 1 ? this.picker : html("h1", {}, titleOf(game)),
      html("p", {}, occasionOf(game)),
    ];
    if ("error" in game) {
      const error = html("p", { class: "error", role: "alert" }, `This game cannot be read: ${game.error}`);
      fill(this.element, html("main", { class: "sheet" }, html("header", {}, ...heading), error));
    } else {
      (this.review ??= new ReviewView(game, this.assistant)).setGame(game);
      fill(this.review.stage.heading, ...heading);
      fill(this.element, this.review.element);
    }
  }
}
