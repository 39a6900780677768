// UCI in Node, with the interface of the `stockfish` package. That is CommonJS, so this is too.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

import { load } from "./files.js";
import { Program } from "./program.js";

interface Engine {
  /** Gets each line of output. Without one, lines go to the console. */
  listener?: (line: string) => void;
  sendCommand(command: string): void;
  /** Ends the engine, as `quit` does. */
  terminate(): void;
}

type Callback = (error: Error | undefined, engine: Engine) => void;

/** `flavor`, such as "lite-single", chooses among Stockfish's builds. Lucena has one, so it is ignored. */
function initEngine(flavor?: string | null): Promise<Engine>;
function initEngine(callback: Callback): Engine;
function initEngine(flavor: string | null | undefined, callback: Callback): Engine;
function initEngine(...parameters: (string | null | undefined | Callback)[]): Engine | Promise<Engine> {
  const program = new Program((line) => (engine.listener ?? console.log)(line), setImmediate);
  const engine: Engine = {
    sendCommand: (command) => program.post(command),
    terminate: () => program.post("quit"),
  };
  const beside = (name: string) => new URL(name, pathToFileURL(__filename));
  const files = { module: beside("lucena.wasm"), network: beside("lucena-network.bin") };
  const loaded = load(files, (url) => readFile(url)).then((contents) => {
    // The caller gets a turn to set its listener before the first line is printed.
    setImmediate(() => void program.run(contents, "speak_uci"));
    return engine;
  });
  const callback = parameters.find((parameter) => typeof parameter === "function");
  if (!callback) return loaded;
  loaded.then(
    () => callback(undefined, engine),
    (error: unknown) => callback(error as Error, engine),
  );
  return engine;
}

export = initEngine;
