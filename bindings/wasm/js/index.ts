// The typed API in a browser.

import { Client } from "./client.js";

export type { AnalyseOptions, GameOptions, Games, Limits, PlayerOptions, Position, Reading, Watch } from "./client.js";
export type * from "./model.js";

export class Lucena extends Client {
  constructor() {
    super((onLine, onFailure) => {
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => onLine(data as string);
      worker.onerror = ({ message }) => onFailure(new Error(message || "the engine cannot be loaded"));
      return { send: worker.postMessage.bind(worker), close: worker.terminate.bind(worker) };
    });
  }
}
