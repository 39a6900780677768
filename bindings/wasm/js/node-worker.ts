// The thread behind the typed API in Node.

import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";

import { load } from "./files.js";
import { packaged } from "./packaged.js";
import { Program } from "./program.js";

const program = new Program((line) => parentPort?.postMessage(line), setImmediate);
parentPort?.on("message", program.post.bind(program));
await program.run(await load(packaged, (url) => readFile(url)), "answer_requests");
