"""The command, the Python package and the npm package give equal results for the same games.

It needs the Python package installed, `bindings/wasm` built, and LUCENA set to the binary.
"""

import dataclasses
import json
import os
import subprocess
import unittest
import warnings
from pathlib import Path
from typing import Any

import lucena

NODE_PACKAGE = Path(__file__).parents[1] / "bindings/wasm"
DEPTH = 5
NAMES = ["Jose Garcia", "jose77"]
FEN = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"

TRAP = """[White "Bo"] [Black "García, José"] [Date "2025.10.1"] [TimeControl "60+0"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 {A trap} Bxd1 {[%clk 0:00:05]} 6. Bxf7+ Ke7 7. Nd5# 1-0
"""
# A repeated game, two with the same moves, a second account, someone else's game and a wrong result.
GAMES = f"""{TRAP}
[White "Cy"] [Black "José García"] [Date "2025.9.1"] [Round "1"]

1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nd7 5. Qe2 Ngf6 6. Nd6# 1-0

[White "Cy"] [Black "José García"] [Date "2025.9.1"] [Round "2"]

1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nd7 5. Qe2 Ngf6 6. Nd6# 1-0

{TRAP}
[White "Di"] [Black "Ed"]

1. d4 (1. c4) d5 *

[White "Flo"] [Black "JOSE77"] [Date "2025.11.1"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 0-1
"""

NODE_SCRIPT = """
import { Lucena } from "lucena";

const [games, player, fen, depth] = JSON.parse(process.argv[1]);
const engine = new Lucena();
const options = { player, depth, onWarning: () => {} };
const results = { review: [], puzzles: [] };
for await (const { written, pgn, searches, digest, ...review } of engine.review(games, { depth })) results.review.push(review);
for await (const puzzle of engine.puzzles(games, options)) results.puzzles.push(puzzle);
results.insights = [await engine.insights(games, options)];
results.analyse = [await engine.analyse({ fen, depth, lines: 2, why: ["Nf6", "g6"], plans: true })];
console.log(JSON.stringify(results));
"""

Results = dict[str, list[Any]]


def from_command() -> Results:
    def run(*words: str) -> list[Any]:
        command = [os.environ["LUCENA"], *words, f"--depth={DEPTH}", "--format=json"]
        done = subprocess.run(command, input=GAMES.encode(), capture_output=True, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    player = [f"--player={name}" for name in NAMES]
    return {
        "review": run("review", "-", "--no-cache"),
        "insights": run("insights", "-", "--no-cache", *player),
        "puzzles": run("puzzles", "-", "--no-cache", *player),
        "analyse": run("analyse", FEN, "--lines=2", "--hash=16", "--why", "Nf6", "g6"),
    }


def from_python() -> Results:
    def public_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in pairs if not name.startswith("_") and name != "pgn"}

    with warnings.catch_warnings(action="ignore"):
        results: Results = {
            "review": list(lucena.review(GAMES, depth=DEPTH)),
            "insights": [lucena.insights(GAMES, player=NAMES, depth=DEPTH)],
            "puzzles": list(lucena.puzzles(GAMES, player=NAMES, depth=DEPTH)),
            "analyse": [lucena.Engine().analyse(FEN, depth=DEPTH, lines=2, why=["Nf6", "g6"], plans=True)],
        }
    return {
        kind: [dataclasses.asdict(result, dict_factory=public_fields) for result in found]
        for kind, found in results.items()
    }


def from_node() -> Results:
    command = ["node", "--input-type=module", "--eval", NODE_SCRIPT, json.dumps([GAMES, NAMES, FEN, DEPTH])]
    results: Results = json.loads(subprocess.check_output(command, cwd=NODE_PACKAGE))
    return results


def without_empty_fields(value: Any) -> Any:
    """Python has `None` or an empty list for a field that JSON leaves out."""
    if isinstance(value, dict):
        return {name: without_empty_fields(inner) for name, inner in value.items() if inner not in (None, [])}
    return [without_empty_fields(inner) for inner in value] if isinstance(value, list) else value


class FrontEnds(unittest.TestCase):
    def test_the_same_games_give_equal_results(self) -> None:
        expected = from_command()
        self.assertEqual((len(expected["review"]), expected["insights"][0]["games"]), (6, 4))
        self.assertIn("Nd6#", [puzzle["moves"][-1]["san"] for puzzle in expected["puzzles"]])
        self.assertTrue(expected["review"][5]["warnings"] and expected["analyse"][0]["threat"])
        self.assertEqual(from_node(), expected)
        self.assertEqual(without_empty_fields(from_python()), without_empty_fields(expected))
