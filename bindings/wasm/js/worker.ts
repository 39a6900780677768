// The Web Worker behind the typed API.

import { packaged } from "./packaged.js";
import { serveInWorker } from "./program.js";

serveInWorker(packaged, "answer_requests");
