// Ways in and out of the page: files and the clipboard.

import { complain, tell } from "./overlays";

const DOWNLOAD_MILLISECONDS = 60_000;

export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

export const savePgn = (name: string, games: string[]) =>
  saveFile(`${name}.pgn`, new Blob(games, { type: "application/x-chess-pgn" }));

export function chooseFiles(use: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => void use([...(input.files ?? [])]));
  input.click();
}

export async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(`The ${what} has been copied.`);
  } catch {
    complain(`This browser does not let the page copy. The ${what} is:\n${text}`);
  }
}
