// The ways in which games come: pasted, from files, dropped, or the sample.

import { FolderOpen } from "lucide-static";

import { place, visit } from "../ui/address";
import { chooseFiles } from "../ui/files";
import { closeDialogue, complain, openDialogue, tell, withdraw } from "../ui/overlays";
import { redraw } from "../ui/redraw";
import { Button, valueOf } from "../ui/widgets";
import { listed, plural } from "../words";
import { AccountForm, fetchLink, isLink } from "./accounts";
import { backupVersion, restoreBackup } from "./backup";
import { Added, addGames } from "./library";
import { store } from "./store";

const MOST_FAULTS_SHOWN = 5;
const MOST_FILE_BYTES = 32 << 20;

const SAMPLE = `[Event "Paris Opera"] [Date "1858.??.??"] [White "Paul Morphy"] [Black "The Duke and the Count"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5
11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`;

/** What is being added right now. */
export const additions = new Set<Added>();
/** It is kept until all of it has been read, so that a fault in it can be mended. */
let pasted = "";

function report({ ids, fresh, faults, remarks, abort }: Added): void {
  withdraw("trouble");
  if (faults.length > 0)
    complain(
      listed(
        [
          ...faults.slice(0, MOST_FAULTS_SHOWN),
          faults.length > MOST_FAULTS_SHOWN && `and ${faults.length - MOST_FAULTS_SHOWN} more`,
        ],
        "\n",
      ),
    );
  const isFromAccount = abort !== undefined && store.setting("accounts") !== undefined;
  if (ids.length === 1 && faults.length === 0 && !isFromAccount && place.tab === "games") visit({ game: ids[0] });
  else if (ids.length + fresh > 0 || (isFromAccount && faults.length === 0))
    tell(
      listed(
        [
          `${plural(fresh, "new game")}.`,
          ids.length > fresh && !isFromAccount && `${plural(ids.length - fresh, "was", "were")} here already.`,
          remarks.at(-1),
        ],
        " ",
      ),
    );
}

/** Shows the list of games while `work` fills it, and then says how it went. */
export async function add(work: (added: Added) => Promise<unknown>): Promise<Added> {
  const added = new Added();
  closeDialogue();
  if (place.tab !== "games") visit({ tab: "games" });
  additions.add(added);
  await work(added).catch((error: unknown) => added.fail(error));
  additions.delete(added);
  report(added);
  redraw();
  return added;
}

const addText = (text: string) => add((added) => (isLink(text) ? fetchLink(text, added) : addGames(text, added)));

export const addSample = () => addText(SAMPLE);

async function addFile(file: File, added: Added): Promise<void> {
  const earlierFaults = added.faults.length;
  if (await backupVersion(file)) {
    added.fresh += await restoreBackup(file);
    tell(`${file.name} has been restored.`);
  } else if (file.size > MOST_FILE_BYTES)
    added.faults.push(`it is longer than the limit of ${MOST_FILE_BYTES >> 20} MiB`);
  else await addGames(new Uint8Array(await file.arrayBuffer()), added);
  added.faults.push(...added.faults.splice(earlierFaults).map((fault) => `${file.name}, ${fault}`));
}

export const addFiles = (files: File[]) =>
  add(async (added) => {
    for (const file of files) await addFile(file, added);
  });

async function addPasted(): Promise<void> {
  const text = pasted;
  const { faults } = await addText(text);
  if (faults.length === 0 && pasted === text) pasted = "";
}

export function openPasteDialogue(): void {
  openDialogue("Add games", () => (
    <>
      {store.games.length > 0 && <AccountForm add={add} />}
      <textarea
        aria-label="Games"
        rows={4}
        autofocus={store.games.length === 0}
        spellcheck="false"
        placeholder="Paste games as PGN, or a link to a Lichess game or study"
        value={pasted}
        oninput={(event) => (pasted = valueOf(event))}
      />
      <div class="actions">
        <Button icon={FolderOpen} act={() => chooseFiles(addFiles)}>
          Open files
        </Button>
        <Button class="primary" isDisabled={pasted.trim() === ""} act={addPasted}>
          Review
        </Button>
      </div>
    </>
  ));
}

export function acceptDrops(): void {
  let isOwnDrag = false;
  addEventListener("dragstart", () => (isOwnDrag = true));
  addEventListener("dragend", () => (isOwnDrag = false));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 && event.target instanceof Element && event.target.matches("input, textarea")) return;
    event.preventDefault();
    if (!isOwnDrag)
      void (files.length > 0 ? addFiles(files) : addText(event.dataTransfer?.getData("text/plain") ?? ""));
  });
}
