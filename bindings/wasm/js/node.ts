// The typed API in Node.

import { Worker } from "node:worker_threads";

import { Client } from "./client.js";

export * from "./practice.js";
export * from "./sites.js";

export class Lucena extends Client {
  constructor() {
    super((onLine, onFailure) => {
      // The caller's flags, such as --eval, are not for this thread.
      const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
      worker.on("message", onLine).on("error", onFailure);
      return {
        send: worker.postMessage.bind(worker),
        // An idle engine does not keep the process alive.
        setBusy: (isBusy) => worker[isBusy ? "ref" : "unref"](),
        close: () => void worker.terminate(),
      };
    });
  }
}
