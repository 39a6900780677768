// The command line, which LUCENA names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

export const folder = mkdtempSync(join(tmpdir(), "lucena-"));
writeFileSync(join(folder, "blank.html"), '<link rel="icon" href="data:,">');
after(() => rmSync(folder, { recursive: true }));

export function lucena(input, ...words) {
  const env = { ...process.env, LUCENA_CACHE: folder };
  const { error, stdout, stderr } = spawnSync(process.env.LUCENA, words, { input, env, encoding: "utf8" });
  assert.ifError(error);
  return { stdout, stderr };
}

let pages = 0;

/** The address of the page that a command writes for some games. */
export function written(command, games, ...options) {
  const file = join(folder, `${++pages}.html`);
  lucena(games, command, "-", "--depth", "8", "--output", file, ...options);
  return pathToFileURL(file).href;
}
