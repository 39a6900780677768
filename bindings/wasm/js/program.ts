// Runs one of the module's programs on this thread, and pauses it now and then so that lines can come in.

import { ConsoleStdout, Fd, WASI } from "@bjorn3/browser_wasi_shim";

import { type Contents, type Files, download, load } from "./files.js";

type Entry = "speak_uci" | "answer_requests";

/** Binaryen's Asyncify adds the functions that suspend the call stack and take it up again. */
type Exports = Record<Entry | "asyncify_stop_unwind" | "asyncify_stop_rewind", () => void> &
  Record<"asyncify_start_unwind" | "asyncify_start_rewind", (space: number) => void> & {
    load_network: () => number;
    memory: WebAssembly.Memory;
  };

/** The longest that the program runs before the event loop has a turn. */
const SLICE_MILLISECONDS = 10;
/** Room for the suspended stack of the deepest search. */
const STACK_PAGES = 32;
const PAGE_BYTES = 65_536;

/** Gives one line at most for each read, so that no line waits unseen in a buffer. */
class Input extends Fd {
  readonly lines: Uint8Array[] = [];
  hasEnded = false;

  override fd_read(size: number) {
    const line = this.lines.shift() ?? new Uint8Array();
    if (line.length > size) this.lines.unshift(line.subarray(size));
    return { ret: 0, data: line.subarray(0, size) };
  }
}

export class Program {
  private readonly input = new Input();
  private wake: () => void = () => undefined;

  /** `soon` calls back once the event loop has had a turn. */
  constructor(
    private readonly write: (line: string) => void,
    private readonly soon: (callback: () => void) => void,
  ) {}

  /** Takes one line or several, at any time. */
  post(text: string): void {
    for (const line of text.split("\n")) this.input.lines.push(new TextEncoder().encode(`${line}\n`));
    this.wake();
  }

  end(): void {
    this.input.hasEnded = true;
    this.wake();
  }

  async run({ module, network }: Contents, entry: Entry): Promise<void> {
    const outputs = [this.write, console.error].map((write) => ConsoleStdout.lineBuffered(write));
    const wasi = new WASI([], [], [this.input, ...outputs], { debug: false });
    const hasInput = () => this.input.lines.length > 0 || this.input.hasEnded;
    let pause: Promise<void> | undefined;
    let resumed = performance.now();

    // After a pause it is called again, as the last step of rewinding.
    const host_has_input = (waits: number) => {
      if (pause) {
        exports.asyncify_stop_rewind();
        [pause, resumed] = [undefined, performance.now()];
      } else if (!hasInput() && (waits || performance.now() - resumed > SLICE_MILLISECONDS)) {
        pause = new Promise((resume) => {
          if (waits) this.wake = resume;
          else this.soon(resume);
        });
        new Uint32Array(exports.memory.buffer, space).set([space + 8, space + STACK_PAGES * PAGE_BYTES]);
        exports.asyncify_start_unwind(space);
      }
      return Number(hasInput());
    };
    const host_read_network = (buffer: number, room: number) => {
      const part = network.subarray(0, room);
      new Uint8Array(exports.memory.buffer, buffer).set(part);
      network = network.subarray(room);
      return part.length;
    };
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: wasi.wasiImport,
      lucena: { host_has_input, host_read_network },
    });
    const exports = instance.exports as Exports;
    wasi.initialize({ exports });
    if (!exports.load_network()) throw new Error("the network is not one that this Lucena can use");
    const space = exports.memory.grow(STACK_PAGES) * PAGE_BYTES;
    exports[entry]();
    while (pause) {
      exports.asyncify_stop_unwind();
      await pause;
      exports.asyncify_start_rewind(space);
      exports[entry]();
    }
  }
}

/** Makes this Web Worker into one of the programs. */
export function serveInWorker(files: Files, entry: Entry): void {
  // Timers are held back by milliseconds, and messages are not.
  const { port1, port2 } = new MessageChannel();
  const soon = (callback: () => void) => {
    port1.onmessage = callback;
    port2.postMessage(null);
  };
  const program = new Program((line) => postMessage(line), soon);
  addEventListener("message", ({ data }) => program.post(String(data)));
  const run = async () => {
    await program.run(await load(files, download), entry);
    close();
  };
  // Only an error that is thrown reaches the page.
  run().catch(reportError);
}
