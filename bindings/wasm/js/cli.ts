#!/usr/bin/env node
// UCI on standard input and output.

import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";

import { load } from "./files.js";
import { packaged } from "./packaged.js";
import { Program } from "./program.js";

const program = new Program((line) => process.stdout.write(`${line}\n`), setImmediate);
const lines = createInterface({ input: process.stdin });
lines.on("line", program.post.bind(program)).on("close", program.end.bind(program));
// A host that no longer listens has no use for an engine.
process.stdout.on("error", () => process.exit());
await program.run(await load(packaged, (url) => readFile(url)), "speak_uci");
process.stdin.destroy();
