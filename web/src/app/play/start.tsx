// Choosing the terms of a new game.

import { Swords } from "lucide-static";

import { Diagram } from "../../board/diagram";
import type { Color } from "../../model";
import { START, isChess960, isLegal, randomChess960, turnOf } from "../../rules";
import { type Place, place, visit } from "../../ui/address";
import { memo } from "../../ui/memo";
import { complain } from "../../ui/overlays";
import { Button, Choice, Field, Link, Select, Sheet } from "../../ui/widgets";
import type { TimeControl } from "../records";
import { store } from "../store";
import { LEVELS, lastOwnPly, startMatch } from "./match";

const CLOCKS = {
  None: undefined,
  "3+2": { minutes: 3, increment: 2 },
  "5+3": { minutes: 5, increment: 3 },
  "10+5": { minutes: 10, increment: 5 },
  "15+10": { minutes: 15, increment: 10 },
};
const LEVEL_NAMES: Record<string, string> = {
  600: "Beginner",
  1200: "Casual",
  1500: "Club",
  2100: "Expert",
  2400: "Master",
};

interface Choices {
  level: string;
  side: Color | "random";
  timeControl: TimeControl | undefined;
  chess960: boolean;
  isStarting: boolean;
}

/** They start as those of the last game. */
const choicesAt = memo(({ fen, level, side }: Place): Choices => {
  const last = store.setting("match");
  return {
    level: LEVELS.find((known) => known === level) ?? last?.level ?? "1500",
    side: fen ? turnOf(fen) : side === "black" ? side : (last?.side ?? "white"),
    timeControl: Object.values(CLOCKS).find((known) => known?.minutes === last?.timeControl?.minutes),
    chess960: last?.chess960 ?? false,
    isStarting: false,
  };
});

async function start(choices: Choices, from: string | undefined): Promise<void> {
  const { level, timeControl } = choices;
  const fen = from ?? (choices.chess960 ? randomChess960() : START);
  const side = choices.side === "random" ? (Math.random() < 0.5 ? "white" : "black") : choices.side;
  choices.isStarting = true;
  await startMatch({ level, side, fen, chess960: from ? isChess960(from) : choices.chess960, timeControl }).then(
    () => visit({ tab: "play" }),
    complain,
  );
  choices.isStarting = false;
}

export function StartScreen() {
  const choices = choicesAt(place);
  const from = place.fen !== undefined && isLegal(place.fen) ? place.fen : undefined;
  const last = store.setting("match");
  const isUnfinished = last && !last.ending && lastOwnPly(last) >= 0;
  const levelName = (level: string) =>
    level === "full" ? "Full strength" : `Level ${level}${LEVEL_NAMES[level] ? ` · ${LEVEL_NAMES[level]}` : ""}`;
  return (
    <Sheet title="Play Lucena" back={last && { to: { tab: "play" }, label: "Back to the last game" }}>
      <section class="card start">
        <Field name="Strength">
          <Select
            label="Level"
            options={LEVELS.map((level) => [level, levelName(level)] as const)}
            value={choices.level}
            choose={(level) => (choices.level = level)}
          />
        </Field>
        <Field name="Your side">
          <Choice
            label="Side"
            options={
              [
                ["white", "White"],
                ["random", "Random"],
                ["black", "Black"],
              ] as const
            }
            value={choices.side}
            choose={(side) => (choices.side = side)}
          />
        </Field>
        <Field name="Clock, in minutes and seconds a move">
          <Choice
            label="Clock"
            options={Object.entries(CLOCKS).map(([name, control]) => [control, name] as const)}
            value={choices.timeControl}
            choose={(control) => (choices.timeControl = control)}
          />
        </Field>
        <Field name="Start from">
          {from ? (
            <Link to={{ tab: "analyse", edit: from }} label="Change the position">
              <Diagram fen={from} orientation={turnOf(from)} />
            </Link>
          ) : (
            <div class="choice" role="group" aria-label="Start from">
              <Button isPressed={!choices.chess960} act={() => (choices.chess960 = false)}>
                Standard
              </Button>
              <Button isPressed={choices.chess960} act={() => (choices.chess960 = true)}>
                Chess960
              </Button>
              <Button act={() => visit({ tab: "analyse", edit: START })}>Set up…</Button>
            </div>
          )}
        </Field>
        {isUnfinished && <p class="faint">The game that you are playing will be kept among your games, unfinished.</p>}
        <Button class="primary full" icon={Swords} isDisabled={choices.isStarting} act={() => start(choices, from)}>
          Start the game
        </Button>
      </section>
    </Sheet>
  );
}
