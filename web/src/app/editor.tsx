// Setting up a position. It is in the address, as `edit`.

import { read, write } from "@lichess-org/chessground/fen";
import type { Key, Piece, Role } from "@lichess-org/chessground/types";
import { ArrowUpDown, Eraser, Hand, RotateCcw, Trash2 } from "lucide-static";

import { PieceImage } from "../board/diagram";
import { Stage } from "../board/stage";
import { SIDES, START, turnOf } from "../rules";
import { flip } from "../study/menu";
import { amend, place, visit } from "../ui/address";
import { complain, withdraw } from "../ui/overlays";
import { Button, Choice, Field, valueOf } from "../ui/widgets";
import { capital } from "../words";
import { assistant } from "./assistant";

const ROLES: Role[] = ["king", "queen", "rook", "bishop", "knight", "pawn"];
/** Each right needs its king and its rook on their squares. */
const CASTLINGS = [
  { letter: "K", name: "O-O", color: "white", king: "e1", rook: "h1" },
  { letter: "Q", name: "O-O-O", color: "white", king: "e1", rook: "a1" },
  { letter: "k", name: "…O-O", color: "black", king: "e8", rook: "h8" },
  { letter: "q", name: "…O-O-O", color: "black", king: "e8", rook: "a8" },
] as const;

/** What a tap on the board does. */
let tool: Piece | "move" | "erase" = "move";

function possibleCastlings(placement: string) {
  const pieces = read(placement);
  const stands = (square: Key, color: string, role: Role) =>
    pieces.get(square)?.role === role && pieces.get(square)?.color === color;
  return CASTLINGS.filter(({ color, king, rook }) => stands(king, color, "king") && stands(rook, color, "rook"));
}

function show(placement: string, turn: string, castling: string): void {
  const rights = possibleCastlings(placement)
    .map(({ letter }) => letter)
    .filter((letter) => castling.includes(letter));
  amend({ edit: `${placement} ${turn} ${rights.join("") || "-"} - 0 1` });
}

/** The engine is the judge of whether the position can arise. */
async function leaveFor(tab: string, text: string): Promise<void> {
  try {
    const { fen } = await assistant.ask((engine) => engine.analyse({ fen: text, depth: 1 }));
    withdraw("trouble");
    visit({ tab, fen, flip: tab === "analyse" ? place.flip : undefined });
  } catch (error) {
    complain(error);
  }
}

function Palette() {
  const piece = (color: Piece["color"], role: Role) => (
    <button
      type="button"
      class="button plain"
      aria-label={`${capital(color)} ${role}`}
      aria-pressed={typeof tool === "object" && tool.color === color && tool.role === role}
      onclick={() => (tool = { color, role })}
    >
      <PieceImage color={color} role={role} />
    </button>
  );
  return (
    <div class="palette" role="group" aria-label="What a tap puts on the board">
      {ROLES.map((role) => piece("white", role))}
      <Button class="plain" icon={Hand} label="Move pieces" isPressed={tool === "move"} act={() => (tool = "move")} />
      {ROLES.map((role) => piece("black", role))}
      <Button
        class="plain"
        icon={Eraser}
        label="Remove pieces"
        isPressed={tool === "erase"}
        act={() => (tool = "erase")}
      />
    </div>
  );
}

export function Editor({ fen }: { fen: string }) {
  const [placement = "", turn = "w", castling = "-"] = fen.trim().split(/\s+/);
  const tap = (square: Key) => {
    const pieces = read(placement);
    const old = pieces.get(square);
    if (typeof tool === "object" && (old?.role !== tool.role || old.color !== tool.color)) pieces.set(square, tool);
    else pieces.delete(square);
    show(write(pieces), turn, castling);
  };
  const toggle = (letter: string) =>
    show(placement, turn, castling.includes(letter) ? castling.replace(letter, "") : castling + letter);
  const castlings = possibleCastlings(placement);
  return (
    <Stage
      title="Set up a position"
      back={{
        to: place.edit === undefined ? { tab: "analyse" } : { ...place, edit: undefined },
        label: "Back to the analysis",
      }}
      tools={[{ name: "Flip the board", icon: ArrowUpDown, act: flip }]}
      scene={{
        fen: write(read(placement)),
        chess960: false,
        orientation: place.flip ? "black" : "white",
        editor: { onChange: (moved) => show(moved, turn, castling), onTap: tool === "move" ? undefined : tap },
      }}
      topic="editor"
      note={[
        <Palette />,
        <Choice
          label="Side to play"
          options={SIDES.map((side) => [side, `${capital(side)} to play`] as const)}
          value={turnOf(fen)}
          choose={(side) => show(placement, side.charAt(0), castling)}
        />,
        castlings.length > 0 && (
          <Field name="Castling">
            <div class="choice">
              {castlings.map(({ letter, name }) => (
                <Button isPressed={castling.includes(letter)} act={() => toggle(letter)}>
                  {name}
                </Button>
              ))}
            </div>
          </Field>
        ),
        <Field name="FEN">
          <input
            aria-label="FEN"
            spellcheck="false"
            autocapitalize="off"
            value={fen}
            oninput={(event) => amend({ edit: valueOf(event) })}
          />
        </Field>,
      ]}
      controls={[
        <Button icon={Trash2} label="Empty the board" act={() => show("8/8/8/8/8/8/8/8", turn, "")} />,
        <Button icon={RotateCcw} label="The start of a game" act={() => amend({ edit: START })} />,
        <Button class="wide" act={() => leaveFor("play", fen)}>
          Play
        </Button>,
        <Button class="primary wide" act={() => leaveFor("analyse", fen)}>
          Analyse
        </Button>,
      ]}
    />
  );
}
