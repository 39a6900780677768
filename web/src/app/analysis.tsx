// The study board with no game on it. A tree is kept for each position that one has started from.

import { ClipboardPaste, Eraser, History, ListChecks, PencilRuler } from "lucide-static";

import { Diagram } from "../board/diagram";
import { START, isLegal, turnOf } from "../rules";
import { NO_NOTES, absorb } from "../study/notes";
import { pgnOf } from "../study/pgn";
import { blankGame } from "../study/tree";
import { StudyBoard } from "../study/view";
import { amend, place, visit } from "../ui/address";
import { memo } from "../ui/memo";
import { closeDialogue, confirm, messageOf, openDialogue } from "../ui/overlays";
import { redraw } from "../ui/redraw";
import { Button, valueOf } from "../ui/widgets";
import { plural } from "../words";
import { add } from "./adding";
import { assistant } from "./assistant";
import { Editor } from "./editor";
import { collect } from "./engine";
import { playFrom } from "./game";
import { addGames } from "./library";
import { store } from "./store";

const BOARD = "board ";
const gameFrom = memo(blankGame);

/** A FEN starts a board. A game is added to the tree of the position that it starts from, so nothing is replaced. */
async function load(text: string): Promise<void> {
  if (/^\S+(\/\S+){7}( |$)/.test(text)) {
    const { fen } = await assistant.ask((engine) => engine.analyse({ fen: text, depth: 1 }));
    visit({ tab: "analyse", fen });
    return;
  }
  const [game, ...others] = await assistant.ask((engine) => collect(engine.read(text)));
  if (others.length > 0)
    throw new Error(`These are ${others.length + 1} games. Paste one here, or add them all under Games.`);
  if (!game || "error" in game) throw new Error(game?.error);
  await store.editNotes(BOARD + game.fen, absorb(blankGame(game.fen), game));
  const moves = game.written.moves.map(({ uci }) => uci);
  visit({ tab: "analyse", fen: game.fen, at: moves.length > 0 ? `0.${moves.join("-")}.${moves.length}` : undefined });
}

function openPasteDialogue(): void {
  let text = "";
  let failure = "";
  const submit = () =>
    load(text.trim()).then(closeDialogue, (error: unknown) => {
      failure = messageOf(error);
      redraw();
    });
  openDialogue("Paste a FEN or PGN", () => (
    <>
      <textarea
        aria-label="FEN or PGN"
        rows={5}
        autofocus
        spellcheck="false"
        oninput={(event) => (text = valueOf(event))}
      />
      {failure && (
        <p class="wrong" role="alert">
          {failure}
        </p>
      )}
      <div class="actions">
        <Button class="primary" isDisabled={text.trim() === ""} act={submit}>
          Analyse
        </Button>
      </div>
    </>
  ));
}

const otherBoards = (fen: string) =>
  [
    ...new Set([
      START,
      ...[...store.allNotes.keys()].filter((key) => key.startsWith(BOARD)).map((key) => key.slice(BOARD.length)),
    ]),
  ].filter((other) => other !== fen);

function chooseBoard(fens: string[]): void {
  const open = (fen: string) => {
    closeDialogue();
    visit({ tab: "analyse", fen });
  };
  openDialogue("Your other boards", () => (
    <div class="boards">
      {fens.map((fen) => (
        <Button class="plain" act={() => open(fen)}>
          <Diagram fen={fen} orientation={turnOf(fen)} />
          {plural(Object.keys(store.notes(BOARD + fen)).length, "move")}
        </Button>
      ))}
    </div>
  ));
}

function askToClear(key: string): void {
  const act = () => {
    amend({ at: undefined });
    return store.editNotes(key, () => NO_NOTES);
  };
  confirm("Clear the board?", "All its moves and your comments on them go.", { name: "Clear", act });
}

export function AnalysisScreen() {
  const fen = place.fen ?? START;
  if (place.edit !== undefined || !isLegal(fen)) return <Editor fen={place.edit ?? fen} />;
  const game = gameFrom(fen);
  const key = BOARD + fen;
  const notes = store.notes(key);
  const boards = otherBoards(fen);
  const hasMoves = Object.keys(notes).some((path) => path !== "0");
  const paste = { name: "Paste a FEN or PGN", icon: ClipboardPaste, act: openPasteDialogue };
  const setUp = (from: string) => ({
    name: "Set up a position",
    icon: PencilRuler,
    act: () => visit({ ...place, edit: from }),
  });
  return (
    <StudyBoard
      subject={{
        game,
        notes,
        edit: (edit) => void store.editNotes(key, edit),
        title: "Analysis",
        back: { to: { tab: "games" }, label: "Back to the games" },
        assistant,
        tools: (node) => [paste, setUp(node.fen)],
        actions: (node) => [
          playFrom(node.fen),
          hasMoves && {
            name: "Review as a game",
            icon: ListChecks,
            act: () => add((added) => addGames(pgnOf(game, notes), added)),
          },
          boards.length > 0 && { name: "Your other boards", icon: History, act: () => chooseBoard(boards) },
          notes !== NO_NOTES && { name: "Clear the board", icon: Eraser, act: () => askToClear(key) },
        ],
      }}
    />
  );
}
