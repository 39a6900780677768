// A classic Web Worker that speaks UCI. Its module is the one that the address's hash names, or else the one beside
// it with its own name. That is what the `stockfish` package's worker does, so our files can take that one's names.

import { serveInWorker } from "./program.js";

const [named = ""] = location.hash.slice(1).split(",");
const besideThisFile = location.pathname.replace(/(\.[cm]?js)?$/i, ".wasm");
const module = new URL(decodeURIComponent(named) || besideThisFile, location.href);
serveInWorker({ module, network: new URL("lucena-network.bin", module) }, "speak_uci");
