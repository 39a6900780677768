// The frame of every screen that has a board. The board, what is said of it and the controls are always in view.

import { ChevronLeft, ChevronRight, EllipsisVertical } from "lucide-static";
import type { VNode } from "snabbdom";

import type { Assessment, Color, Move } from "../model";
import { opposite } from "../rules";
import type { Child } from "../ui/jsx-runtime";
import { type Action, openMenu } from "../ui/overlays";
import { BackLink, Button, type WayBack, classes } from "../ui/widgets";
import { inLine, percent, score } from "../words";
import { Board, type Scene } from "./board";

interface StageProperties {
  title: string;
  subtitle?: string | undefined;
  back?: WayBack | undefined;
  tools?: Action[] | undefined;
  menu?: (Action | false | undefined)[];
  scene: Scene;
  /** What stands on each side's edge of the board. */
  player?: ((side: Color) => Child) | undefined;
  /** `null` keeps the bar's place while there is no evaluation. */
  assessment?: Assessment | null | undefined;
  note: Child;
  /** What the note is about. When this changes, the note is read from its top. */
  topic: string;
  /** What goes under the note, such as the moves. */
  children?: Child;
  /** On a small screen there is room for either the note or what goes under it. */
  isNoteFolded?: boolean;
  controls: Child;
}

function EvaluationBar({ assessment, orientation }: { assessment: Assessment | null; orientation: Color }) {
  const label = assessment ? `${score(assessment)}, White's chances ${percent(assessment.chances)}` : "No evaluation";
  return (
    <div
      class={classes("evaluation", orientation, !assessment && "unknown")}
      role="img"
      aria-label={label}
      title={label}
    >
      <i style={`--share: ${assessment?.chances ?? 50}%`} />
    </div>
  );
}

function scrollToTopOfNewTopic(old: VNode, { elm, data }: VNode): void {
  if (old.data?.attrs?.["data-topic"] !== data?.attrs?.["data-topic"]) (elm as Element).scrollTop = 0;
}

export function Stage(properties: StageProperties) {
  const { title, subtitle, back, menu, scene, player, assessment, note, topic, children, controls } = properties;
  document.title = `${title} · Lucena`;
  const kinds = [player && "with-players", assessment !== undefined && "with-bar", properties.isNoteFolded && "folded"];
  return (
    <main key={scene.editor ? "editor" : "stage"} class={classes("stage", ...kinds)} tabindex={-1}>
      {back && <BackLink {...back} />}
      <header>
        <h1>{title}</h1>
        {subtitle && <p>{subtitle}</p>}
      </header>
      <div class="tools">
        {properties.tools?.map(({ name, icon, act }) => (
          <Button class="plain" icon={icon} label={name} act={act} />
        ))}
        {menu && <Button class="plain" icon={EllipsisVertical} label="More" act={() => openMenu(title, menu)} />}
      </div>
      {player && <div class="player far">{player(opposite(scene.orientation))}</div>}
      <Board scene={scene} />
      {player && <div class="player near">{player(scene.orientation)}</div>}
      {assessment !== undefined && <EvaluationBar assessment={assessment} orientation={scene.orientation} />}
      <div class="panel">
        <section
          class="note"
          aria-label="Lucena says"
          aria-live="polite"
          tabindex={0}
          data-topic={topic}
          hook={{ postpatch: scrollToTopOfNewTopic }}
        >
          {note}
        </section>
        {children}
      </div>
      <div class="controls" role="group" aria-label="Controls">
        {controls}
      </div>
    </main>
  );
}

export const PlayerName = ({ side, name, rating }: { side: Color; name: string; rating?: string }) => (
  <>
    <i class={`side ${side}`} role="img" aria-label={side} />
    <b>{name}</b>
    <span class="rating">{rating}</span>
  </>
);

/** Back and Forward. One that leads nowhere is left out. */
export const Steps = ({ back, forward }: Record<"back" | "forward", (() => void) | false | undefined>) => (
  <>
    <Button
      class="step"
      icon={ChevronLeft}
      label="Back"
      shortcut="ArrowLeft"
      isDisabled={!back}
      act={() => back && back()}
    />
    <Button
      class="step"
      icon={ChevronRight}
      label="Forward"
      shortcut="ArrowRight"
      isDisabled={!forward}
      act={() => forward && forward()}
    />
  </>
);

/** Scrolls a list, and nothing around it, to its current move whenever that is another one. */
function showCurrent(list: HTMLElement): void {
  const current = list.querySelector<HTMLElement>("[aria-current]");
  if (!list.clientHeight || shownCurrent.get(list) === current) return;
  shownCurrent.set(list, current);
  // What has just been clicked stays under the pointer.
  if (!current || current.matches(":hover")) return;
  const frame = list.getBoundingClientRect();
  const box = current.getBoundingClientRect();
  if (box.top < frame.top || box.bottom > frame.bottom) list.scrollTop += box.top - frame.top - frame.height / 3;
  if (box.left < frame.left || box.right > frame.right) list.scrollLeft += box.left - frame.left - frame.width / 2;
}

const shownCurrent = new WeakMap<HTMLElement, HTMLElement | null>();

/** The list is measured once the whole page has been patched. */
export const followCurrent = {
  insert: ({ elm }: VNode) => showCurrent(elm as HTMLElement),
  postpatch: (_: VNode, { elm }: VNode) => queueMicrotask(() => showCurrent(elm as HTMLElement)),
};

interface LineProperties {
  name?: Child;
  moves: Move[];
  /** The index of the move that is on the board. */
  current?: number | undefined;
  open: (index: number) => void;
}

/** A line of play, each move of which can be put on the board. */
export const LineOfMoves = ({ name, moves, current, open }: LineProperties) => (
  <div class="line" hook={followCurrent}>
    {name && <span class="name">{name}</span>}
    {moves.map((move, index) => (
      // The arrow keys reach every move, so Tab need not stop at each.
      <button
        type="button"
        class="move"
        tabindex={index > 0 ? -1 : undefined}
        aria-current={index === current ? "step" : undefined}
        onclick={() => open(index)}
      >
        {inLine(move, index)}
      </button>
    ))}
  </div>
);
