// The chosen player's opening tree. With an opponent chosen, it is preparation.

import { BookMarked, FolderOpen, Microscope, User } from "lucide-static";

import type { Move, OpeningPosition } from "../../model";
import { Openings } from "../../openings";
import { visit } from "../../ui/address";
import { chooseFiles } from "../../ui/files";
import { closeDialogue, messageOf, openDialogue } from "../../ui/overlays";
import { redraw } from "../../ui/redraw";
import { Button, Sheet, Working, valueOf } from "../../ui/widgets";
import { collect } from "../engine";
import { reader } from "../library";
import { PlayerChooser, chosenPlayer } from "../player";
import { store } from "../store";
import { Derived, NoGames, Partly, currentPupil, digestsOf, placeInGame, versionOf } from "./subject";

const tree = new Derived<OpeningPosition[]>();

function choosePlayer(): void {
  openDialogue("Whose openings?", () => {
    const chosen = chosenPlayer();
    return [
      chosen && <PlayerChooser chosen={chosen} />,
      <div class="actions">
        <Button class="primary" act={closeDialogue}>
          Done
        </Button>
      </div>,
    ];
  });
}

function editRepertoire(): void {
  let text = store.setting("repertoire") ?? "";
  let failure = "";
  const save = async (source: string | File) => {
    try {
      const given = typeof source === "string" ? source.trim() : new Uint8Array(await source.arrayBuffer());
      const games = given.length > 0 ? await reader.use((engine) => collect(engine.read(given))) : [];
      const texts = games.map((game) => {
        if ("error" in game) throw new Error(`game ${game.number}, ${game.error}`);
        return game.pgn;
      });
      await store.changeSetting("repertoire", () => texts.join("") || undefined);
      closeDialogue();
    } catch (error) {
      failure = messageOf(error);
      redraw();
    }
  };
  openDialogue("Your repertoire", () => (
    <>
      <p>PGN with variations. The tree says where each game left it, and its lines join your drills.</p>
      <textarea
        aria-label="Repertoire"
        rows={6}
        spellcheck="false"
        value={text}
        oninput={(event) => (text = valueOf(event))}
      />
      {failure && (
        <p class="wrong" role="alert">
          {failure}
        </p>
      )}
      <div class="actions">
        <Button icon={FolderOpen} act={() => chooseFiles(([file]) => file && save(file))}>
          Open a file
        </Button>
        <Button class="primary" act={() => save(text)}>
          Save
        </Button>
      </div>
    </>
  ));
}

function menu(fen: string, moves: Move[]) {
  const at = moves.length > 0 ? `0.${moves.map(({ uci }) => uci).join("-")}.${moves.length}` : undefined;
  return [
    { name: "Analyse this position", icon: Microscope, act: () => visit({ tab: "analyse", fen, at }) },
    { name: "Choose the player", icon: User, act: choosePlayer },
    { name: "Your repertoire", icon: BookMarked, act: editRepertoire },
  ];
}

export function OpeningsScreen() {
  const pupil = currentPupil();
  const repertoire = store.setting("repertoire");
  const player = pupil?.person.names;
  const positions =
    pupil?.reviewed.length &&
    tree.follow([player, repertoire].join(), versionOf(pupil), async (engine, signal) =>
      engine.openings(await digestsOf(pupil), { player, repertoire, trim: true, signal, onWarning: () => undefined }),
    );
  if (positions) {
    const back = { to: { tab: "games" }, label: "Back to the games" };
    return (
      <Openings
        positions={positions}
        back={back}
        menu={menu}
        gameOf={({ game_id }, ply) => placeInGame("openings", game_id, ply)}
        status={<Partly pupil={pupil} />}
      />
    );
  }
  return (
    <Sheet title="Openings" tools={pupil && <PlayerChooser chosen={pupil.person} />}>
      {!pupil?.reviewed.length ? (
        <NoGames pupil={pupil} />
      ) : tree.failure ? (
        <p class="wrong" role="alert">
          {tree.failure}
        </p>
      ) : (
        <Working text="Growing the tree" />
      )}
    </Sheet>
  );
}
