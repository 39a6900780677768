// Progress in the drills. It is the text of the command's own file, and only the engine reads it.

import type { Grade, Lucena } from "../../../bindings/wasm/js/index";
import { assistant } from "./assistant";
import { withLock } from "./locks";
import { store } from "./store";

function change(work: (engine: Lucena, old: string | undefined) => Promise<string>): Promise<void> {
  return withLock("progress", {}, async () => {
    const old = (await store.database.get("settings", "progress")) as string | undefined;
    const progress = await assistant.ask((engine) => work(engine, old));
    await store.changeSetting("progress", () => progress);
  });
}

export const recordAnswer = (id: string, grade: Grade) => change((engine, old) => engine.record(old, id, grade));
export const addProgress = (other: string) => change((engine, old) => engine.mergeProgress(old, other));
