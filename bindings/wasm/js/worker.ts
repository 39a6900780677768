// The Web Worker behind the typed API.

import { serveInWorker } from "./program.js";

serveInWorker(new URL("./lucena.wasm", import.meta.url), "answer_requests");
