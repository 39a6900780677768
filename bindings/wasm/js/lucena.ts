// A classic Web Worker that speaks UCI. The module lies beside it, or where the address's hash says.
// The network lies beside the module.

import { serveInWorker } from "./program.js";

const module = new URL(decodeURIComponent(location.hash.slice(1)) || "lucena.wasm", location.href);
serveInWorker({ module, network: new URL("lucena-network.bin", module) }, "speak_uci");
