// A classic Web Worker that speaks UCI. The module lies beside it, or where the address's hash says.

import { serveInWorker } from "./program.js";

serveInWorker(new URL(decodeURIComponent(location.hash.slice(1)) || "lucena.wasm", location.href), "speak_uci");
