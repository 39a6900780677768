// One file with everything in it: gzipped lines of JSON, of which the first names the format.

import { NO_NOTES, mergeNotes } from "../study/notes";
import type { Notes } from "../study/tree";
import { saveFile } from "../ui/files";
import type { Transaction } from "./database";
import { entriesOf, identifyOldGames, idsByIdentity } from "./library";
import { askToPersist } from "./persistence";
import { keepMatch } from "./play/match";
import { addProgress } from "./progress";
import type { Entry, Settings, Summary } from "./records";
import { store } from "./store";

const FORMAT = "lucena backup";
const VERSION = 1;
const LINES_IN_A_TRANSACTION = 50;

type Line =
  | { kind: "game"; entry: Entry; summary: Summary; notes: Notes }
  | { kind: "board"; key: string; notes: Notes }
  | { kind: "settings"; settings: Partial<Settings> };

async function* lines(): AsyncGenerator<Line> {
  yield { kind: "settings", settings: Object.fromEntries(await store.database.all("settings")) };
  for (const [key, notes] of store.allNotes) if (!store.summary(key)) yield { kind: "board", key, notes };
  for await (const entry of entriesOf(store.games)) {
    const summary = store.summary(entry.id);
    if (summary) yield { kind: "game", entry, summary, notes: store.notes(entry.id) };
  }
}

export async function saveBackup(): Promise<void> {
  const source = lines();
  const text = new ReadableStream<string>({
    start: (controller) => controller.enqueue(`${JSON.stringify({ format: FORMAT, version: VERSION })}\n`),
    pull: async (controller) => {
      const line = await source.next();
      if (line.done) controller.close();
      else controller.enqueue(`${JSON.stringify(line.value)}\n`);
    },
  });
  const packed = text.pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream("gzip"));
  saveFile(`lucena-${new Date().toISOString().slice(0, 10)}.backup`, await new Response(packed).blob());
}

async function* linesIn(file: File): AsyncGenerator<string> {
  const text = file
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let chunk = await text.read(); !chunk.done; chunk = await text.read()) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}

/** The version of the backup that a file is, if it is one. */
export async function backupVersion(file: File): Promise<number | undefined> {
  try {
    const { format, version } = JSON.parse((await linesIn(file).next()).value as string) as {
      format: string;
      version: number;
    };
    return format === FORMAT ? version : undefined;
  } catch {
    return undefined;
  }
}

async function restoreNotes(transaction: Transaction, key: string, notes: Notes): Promise<void> {
  if (Object.keys(notes).length > 0)
    transaction.put("notes", key, mergeNotes((await transaction.get("notes", key)) ?? NO_NOTES, notes));
}

async function restoreSettings({ puzzles, progress, ...others }: Partial<Settings>): Promise<void> {
  if (progress) await addProgress(progress);
  const playing = store.setting("match");
  if (others.match && playing && others.match.id !== playing.id) await keepMatch(others.match);
  for (const [name, value] of Object.entries(others))
    await store.changeSetting(name as keyof Settings, (own) => own ?? value);
  if (puzzles)
    await store.changeSetting("puzzles", (own) => ({
      ...puzzles,
      ...own,
      solved: [...new Set([...(own?.solved ?? []), ...puzzles.solved])],
    }));
}

/** Adds what the store lacks, and removes nothing. Returns how many games were new. */
export async function restoreBackup(file: File): Promise<number> {
  const version = await backupVersion(file);
  if (version === undefined) throw new Error(`${file.name} is not a backup of Lucena's.`);
  if (version > VERSION) throw new Error(`${file.name} is from a later version of Lucena. Reload to get that version.`);
  await identifyOldGames();
  const known = idsByIdentity();
  let fresh = 0;
  const restore = async (transaction: Transaction, line: Line) => {
    if (line.kind === "board") await restoreNotes(transaction, line.key, line.notes);
    if (line.kind !== "game") return;
    const id = (line.summary.identity && known.get(line.summary.identity)) ?? line.entry.id;
    if (!(await transaction.get("summaries", id))) {
      transaction.put("games", id, line.entry);
      transaction.put("summaries", id, line.summary);
      transaction.put("digests", id, line.entry.game.digest);
      fresh++;
    }
    await restoreNotes(transaction, id, line.notes);
  };
  const batch: Line[] = [];
  const flush = () =>
    store.transact(async (transaction) => {
      for (const line of batch.splice(0)) await restore(transaction, line);
    });
  try {
    for await (const text of linesIn(file)) {
      const line = JSON.parse(text) as Line;
      if (line.kind === "settings") await restoreSettings(line.settings);
      else if (batch.push(line) >= LINES_IN_A_TRANSACTION) await flush();
    }
  } catch {
    throw new Error(`${file.name} is damaged or cut short. What comes before the damage has been restored.`);
  } finally {
    await flush();
    askToPersist();
  }
  return fresh;
}
