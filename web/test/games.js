export const MARKUP = "</script><img src=x onerror=alert(1)><!--<script>&amp;";

/** Ann walks into Légal's mate, which is a mate in two, and into the Scholar's. */
export const GAMES = `[White "${MARKUP}"] [Black "Ann"] [Date "2025.01.02"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[White "Bo"] [Black "Ann"] [Date "2025.01.03"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
`;

export const FOOLS_MATE = '[White "Cy"] [Black "Di"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n';

/** White offers the queen twice, and Black takes it the second time. */
export const TWO_BLUNDERS = `[White "Ann"] [Black "Bo"] [WhiteElo "1400"] [Date "2025.02.01"]

1. e4 {[%clk 0:03:00]} e5 {[%clk 0:03:00]} 2. Qh5 Nc6 3. Qxe5+ {[%clk 0:02:41]} Be7 4. Qf4 Nf6 5. Qxf6 Bxf6 0-1
`;

/** Ann makes the same blunder twice. */
export const OPENINGS = ["e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1", "e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. d4 0-1", "c5 2. c3 1-0"]
  .map((moves, round) => `[White "Ann"] [Black "Rival ${round}"]\n\n1. e4 ${moves}\n\n`)
  .join("");
