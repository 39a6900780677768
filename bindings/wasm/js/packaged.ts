// Where the files lie in the package. Bundlers follow these addresses only if each is written out.

import type { Files } from "./files.js";

export const packaged: Files = {
  module: new URL("./lucena.wasm", import.meta.url),
  network: new URL("./lucena-network.bin", import.meta.url),
};
