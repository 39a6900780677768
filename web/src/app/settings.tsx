// Settings, and the user's data as a whole.

import { Archive, ArchiveRestore, Download, FolderOpen, MonitorDown, Trash2, X } from "lucide-static";

import { chooseFiles, saveFile } from "../ui/files";
import { complain, confirm, tell } from "../ui/overlays";
import { redraw } from "../ui/redraw";
import { Button, Choice, Field, Sheet, Working } from "../ui/widgets";
import { plural } from "../words";
import { SITE_NAMES, forgetAccount } from "./accounts";
import { addFiles } from "./adding";
import { saveBackup } from "./backup";
import { deleteGames, saveAsPgn } from "./library";
import { persistence } from "./persistence";
import { addProgress } from "./progress";
import { store } from "./store";

let isSaving = false;

async function save(write: () => Promise<void>): Promise<void> {
  isSaving = true;
  await write().catch(complain);
  isSaving = false;
  redraw();
}

function askToDeleteAll(): void {
  const ids = store.games.map(({ id }) => id);
  confirm(`Delete ${plural(ids.length, "game")}?`, "They go from this device, with their reviews and your notes.", {
    name: "Delete",
    act: () => deleteGames(ids),
  });
}

function Accounts() {
  const accounts = store.setting("accounts") ?? [];
  return (
    accounts.length > 0 && (
      <section class="card">
        <h2>Accounts</h2>
        {accounts.map((account) => (
          <div class="status">
            <span>
              {account.name} on {SITE_NAMES[account.site]}
            </span>
            <Button class="plain" icon={X} label={`Forget ${account.name}`} act={() => forgetAccount(account)} />
          </div>
        ))}
      </section>
    )
  );
}

async function openProgress([file]: File[]): Promise<void> {
  if (file) await addProgress(await file.text()).then(() => tell("The progress has been added."), complain);
}

function DrillProgress() {
  const progress = store.setting("progress");
  return (
    <section class="card">
      <h2>Drills</h2>
      <p>
        Your progress moves between the app and <code>lucena drill</code> as one file.
      </p>
      <div class="actions">
        <Button
          icon={Download}
          isDisabled={!progress}
          act={() => saveFile("progress.json", new Blob([progress ?? ""]))}
        >
          Save the progress
        </Button>
        <Button icon={FolderOpen} act={() => chooseFiles(openProgress)}>
          Add progress
        </Button>
      </div>
    </section>
  );
}

export function SettingsScreen() {
  const hasNoGames = store.games.length === 0;
  return (
    <Sheet title="Settings" back={{ to: { tab: "games" }, label: "Back to the games" }}>
      <section class="card">
        <h2>Your data</h2>
        <p>
          Games, reviews, notes and progress are kept in this browser, and nowhere else.{" "}
          {persistence.isPromised
            ? "It has promised to keep them until you clear the site's data."
            : "It has not promised to keep them: it may delete them to make room, and Safari does after a week away. Installing the app prevents that. On an iPhone, choose Share and then Add to Home Screen, and restore a backup there."}
        </p>
        <div class="actions">
          {persistence.install && (
            <Button class="primary" icon={MonitorDown} act={persistence.install}>
              Install the app
            </Button>
          )}
          <Button icon={Archive} isDisabled={isSaving} act={() => save(saveBackup)}>
            Save a backup
          </Button>
          <Button icon={ArchiveRestore} act={() => chooseFiles(addFiles)}>
            Restore a backup
          </Button>
        </div>
        <p class="faint">
          A backup is one file with everything in it. Restoring one adds to what is here, and removes nothing.
        </p>
        {isSaving && <Working text="Writing the file" />}
      </section>
      <section class="card">
        <h2>{plural(store.games.length, "game")}</h2>
        <div class="actions">
          <Button
            icon={Download}
            isDisabled={hasNoGames || isSaving}
            act={() => save(() => saveAsPgn("games", store.games))}
          >
            Save all as PGN
          </Button>
          <Button icon={Trash2} isDisabled={hasNoGames} act={askToDeleteAll}>
            Delete all
          </Button>
        </div>
      </section>
      <Accounts />
      <DrillProgress />
      <section class="card">
        <h2>Play</h2>
        <Field name="Sounds">
          <Choice
            label="Sounds"
            options={[
              [false, "On"],
              [true, "Off"],
            ]}
            value={store.setting("isSilent") ?? false}
            choose={(isSilent) => void store.changeSetting("isSilent", () => isSilent)}
          />
        </Field>
      </section>
      <p class="faint">
        Lucena is free software (GPL-3.0-or-later). The board is Lichess's chessground, with Colin M. L. Burnett's
        pieces. The icons are Lucide's.
      </p>
    </Sheet>
  );
}
