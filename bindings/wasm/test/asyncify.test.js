import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { addSuspension } from "../asyncify.js";

test("the build fails when a function that Asyncify must find has been renamed", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/lucena-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const build = (imported, monitor) => {
    const functions = [monitor, "ask_host", "Simd128_enter"].map((name) => `(func $${name})`).join("");
    writeFileSync(`${folder}/in.wat`, `(module (import "lucena" "${imported}" (func)) (memory 1) ${functions})`);
    const assembler = `${import.meta.dirname}/../node_modules/binaryen/bin/wasm-as`;
    execFileSync(process.execPath, [assembler, "-g", `${folder}/in.wat`, "-o", `${folder}/in.wasm`]);
    return addSuspension(`${folder}/in.wasm`, `${folder}/out.wasm`);
  };
  await build("host_has_input", "ask_monitor");
  await assert.rejects(build("host_has_input", "poll_monitor"), /ask_monitor/);
  await assert.rejects(build("has_input", "ask_monitor"), /host_has_input/);
});
