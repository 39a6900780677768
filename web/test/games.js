import { MARKUP } from "./browser.js";

/** Ann walks into Légal's mate, which is a mate in two, and into the Scholar's. */
export const GAMES = `[White "${MARKUP}"] [Black "Ann"] [Date "2025.01.02"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[White "Bo"] [Black "Ann"] [Date "2025.01.03"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
`;
