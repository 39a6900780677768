// The typed API in a browser.

import { Client } from "./client.js";

export type {
  AnalyseOptions,
  GameOptions,
  Games,
  HistoryOptions,
  Limits,
  PlayerGames,
  PlayerOptions,
  Position,
  Reading,
  ReviewOptions,
  Watch,
} from "./client.js";
export type * from "./model.js";
export * from "./practice.js";
export * from "./sites.js";

/** Where the development server of Vite 7 and earlier moves a dependency's script, without the files beside it. */
const VITE_CACHE = /\/\.vite\/deps\/.*/;

function startWorker(): Worker {
  const beside = new URL("./lucena.wasm", import.meta.url).href;
  if (VITE_CACHE.test(beside))
    return new Worker(beside.replace(VITE_CACHE, "/lucena/dist/worker.js"), { type: "module" });
  // Bundlers follow a worker's address only if it is written in exactly this way.
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

export class Lucena extends Client {
  constructor() {
    super((onLine, onFailure) => {
      const worker = startWorker();
      worker.onmessage = ({ data }) => onLine(data as string);
      worker.onerror = ({ message }) => onFailure(new Error(message || "the engine cannot be loaded"));
      return { send: worker.postMessage.bind(worker), close: worker.terminate.bind(worker) };
    });
  }
}
