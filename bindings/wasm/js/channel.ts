// Requests to a worker, one at a time, and their replies.

export interface Port {
  send(line: string): void;
  /** Whether a request is under way. */
  setBusy?(isBusy: boolean): void;
  close(): void;
}

export type Connect = (onLine: (line: string) => void, onFailure: (error: Error) => void) => Port;

export interface Watch<Progress> {
  /** Aborting it rejects the call with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears of damaged and skipped games. The default is `console.warn`. */
  onWarning?: (warning: string) => void;
}

interface Reply {
  progress?: unknown;
  item?: unknown;
  warning?: string;
  end?: string | null;
}

interface Call {
  request: string;
  replies: Reply[];
  wake: () => void;
}

/** JSON would turn such a number into no limit at all. */
function finite(name: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new RangeError(`${name} is ${value}, but must be finite`);
  return value;
}

export class Channel {
  private readonly port: Port;
  /** The first is with the worker. */
  private calls: Call[] = [];
  private failure: Error | undefined;

  constructor(connect: Connect) {
    this.port = connect(this.receive.bind(this), this.fail.bind(this));
    this.port.setBusy?.(false);
  }

  /** Leaving the loop early cancels the rest of the work. */
  async *ask<Item, Progress>(request: object, watch: Watch<Progress>): AsyncGenerator<Item, void> {
    const { signal, onProgress, onWarning = console.warn } = watch;
    const call: Call = { request: JSON.stringify(request, finite), replies: [], wake: () => undefined };
    const wake = () => call.wake();
    if (!this.failure && this.calls.push(call) === 1) this.start();
    signal?.addEventListener("abort", wake);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const reply = call.replies.shift();
        if (!reply && this.failure) throw this.failure;
        if (!reply) await new Promise<void>((resolve) => (call.wake = resolve));
        else if (reply.end) throw new Error(reply.end);
        else if (reply.end === null) return;
        else if ("item" in reply) yield reply.item as Item;
        else if (reply.warning) onWarning(reply.warning);
        else onProgress?.(reply.progress as Progress);
      }
    } finally {
      signal?.removeEventListener("abort", wake);
      if (this.calls[0] === call) this.port.send("");
      else this.calls = this.calls.filter((other) => other !== call);
    }
  }

  close(): void {
    this.fail(new Error("the engine has been closed"));
  }

  private start(): void {
    const [call] = this.calls;
    this.port.setBusy?.(Boolean(call));
    if (call) this.port.send(call.request);
  }

  private receive(line: string): void {
    const [call] = this.calls;
    const reply = JSON.parse(line) as Reply;
    call?.replies.push(reply);
    call?.wake();
    if ("end" in reply) {
      this.calls.shift();
      this.start();
    }
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.port.close();
    for (const call of this.calls.splice(0)) call.wake();
  }
}
