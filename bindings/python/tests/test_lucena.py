"""The installed package, as a user has it. python-chess must be installed too."""

import dataclasses
import gzip
import html
import json
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import tempfile
import threading
import unittest
from collections.abc import Callable
from io import StringIO
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn
import lucena

COMMAND = str(Path(sysconfig.get_path("scripts")) / "lucena")
FOOLS = "1. f3 e5 2. g4 Qh4#"
GAMES = f"""[White "Ann"]\n[Black "</script>Bö"]\n
1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 {{A trap [%clk 0:01:00]}} Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0\n
[White "Cy"]\n[Black "Ann"]\n\n{FOOLS} 0-1\n"""


def command_line(*words: str) -> list[Any]:
    command = [COMMAND, *words, "-", "--format", "json"]
    done = subprocess.run(command, input=GAMES.encode(), capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def as_json(result: Any) -> Any:
    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        shown = [(name, value) for name, value in pairs if name[0] != "_" and name != "pgn"]
        return {name: value for name, value in shown if value is not None or name not in ("cp", "mate")}

    return dataclasses.asdict(result, dict_factory=fields)


class Games(unittest.TestCase):
    def test_the_example(self) -> None:
        (game,) = lucena.review(FOOLS)
        self.assertEqual(game.moves[2].judgement, "blunder")
        assert game.moves[2].reason
        self.assertIn("mate in 1", game.moves[2].reason.text)

    def test_results_are_those_of_the_command_line(self) -> None:
        reviews = pickle.loads(pickle.dumps(list(lucena.review(GAMES))))
        self.assertEqual([as_json(it) for it in reviews], command_line("review"))
        self.assertEqual([as_json(lucena.insights(reviews))], command_line("insights", "--no-cache"))
        puzzles = [as_json(it) for it in lucena.puzzles(GAMES, player="cy", depth=5)]
        self.assertEqual(puzzles, command_line("puzzles", "--no-cache", "--player=cy", "--depth=5"))
        self.assertEqual(puzzles[0]["moves"][-1]["san"], "Qh4#")

    def test_every_kind_of_source_reads_alike(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "games.pgn.gz"
            path.write_bytes(gzip.compress(GAMES.replace("\n", "\r\n").encode("utf-16")))
            stream = StringIO(GAMES)
            games = [game for _ in range(2) if (game := chess.pgn.read_game(stream))]
            sources: list[Any] = [path, str(path), folder, GAMES.encode(), StringIO(GAMES), games]
            expected = [(it.number, it.tags["Black"], it.moves) for it in lucena.review(GAMES, depth=2)]
            for source in sources:
                found = [(it.number, it.tags["Black"], it.moves) for it in lucena.review(source, depth=2)]
                self.assertEqual(found, expected)

    def test_a_new_limit_makes_new_searches(self) -> None:
        shallow = list(lucena.review(FOOLS, depth=1))
        self.assertEqual(
            next(lucena.review(shallow, depth=6)).moves, next(lucena.review(FOOLS, depth=6)).moves
        )

    def test_records_are_plain_and_a_notebook_gets_a_closed_frame(self) -> None:
        reviews = list(lucena.review(GAMES, depth=4))
        rows = json.loads(json.dumps(lucena.records(reviews)))
        self.assertEqual((len(rows), rows[8]["clock"], rows[-1]["color"]), (17, 60, "black"))
        frame = reviews[0]._repr_html_()
        self.assertEqual((frame.count("<"), frame.count('"')), (2, 8))
        self.assertIn('data-kind="game"', html.unescape(frame))

    def test_bad_input_names_its_cause(self) -> None:
        bad, engine = f"1. e4 Ke4 2. d4 *\n\n{FOOLS}", lucena.Engine()
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (lucena.PgnError, "game 1.*Ke4", lambda: list(lucena.review(bad))),
            (lucena.PgnError, "no game in PGN", lambda: list(lucena.review(""))),
            (FileNotFoundError, "missing.pgn", lambda: list(lucena.review("missing.pgn"))),
            (FileNotFoundError, "my/games", lambda: list(lucena.review("my/games"))),
            (TypeError, "not int", lambda: list(lucena.review(3))),  # type: ignore[arg-type]
            (ValueError, "depth is 0", lambda: lucena.review(FOOLS, depth=0)),
            (ValueError, "only one of", lambda: lucena.review(FOOLS, depth=1, nodes=1)),
            (ValueError, "no game has Di", lambda: lucena.insights(GAMES, player="Di")),
            (ValueError, "no game has Di", lambda: list(lucena.puzzles(GAMES, player="Di"))),
            (ValueError, "index 1: bad FEN", lambda: engine.score(["startpos", "8/8 w"])),
            (ValueError, "e5 is illegal", lambda: lucena.why("startpos", "e5")),
            (ValueError, "elo is 1", lambda: lucena.Engine(elo=1)),
        ]
        for kind, message, call in cases:
            self.assertRaisesRegex(kind, message, call)
        with self.assertWarnsRegex(UserWarning, "Ke4"):
            self.assertEqual([it.number for it in lucena.review(bad, skip_bad=True, depth=1)], [2])


class Positions(unittest.TestCase):
    def test_a_board_brings_its_past(self) -> None:
        board = chess.Board()
        for san in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
            board.push_san(san)
        ending = lucena.Engine().analyse(board, depth=2).ending
        self.assertEqual(ending and ending["result"], "1/2-1/2")

    def test_a_batch_is_scored_in_order(self) -> None:
        mated = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"
        found = lucena.Engine().score(["6k1/5ppp/8/8/8/8/8/R3K3 w", mated, chess.Board()], depth=4)
        rows = [(row["mate"], row["chances"] > 99) for row in lucena.records(found)]
        self.assertEqual(rows, [(1, True), (0, True), (None, False)])

    def test_the_command_speaks_uci(self) -> None:
        with chess.engine.SimpleEngine.popen_uci(COMMAND) as engine:
            self.assertIn(
                engine.play(chess.Board(), chess.engine.Limit(depth=3)).move, chess.Board().legal_moves
            )

    @unittest.skipIf(sys.platform == "win32", "a process cannot send itself Control-C")
    def test_searches_release_the_gil_and_end_on_control_c(self) -> None:
        self.addCleanup(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        engine = lucena.Engine()
        endless: list[Callable[[], object]] = [
            lambda: engine.analyse(depth=200),
            lambda: engine.score(["startpos"] * 1000, depth=200),
            lambda: lucena.why("startpos", "e4", depth=200),
            lambda: list(lucena.review(GAMES, depth=200)),
        ]
        for search in endless:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, search)
        self.assertEqual(engine.analyse(depth=3).lines[0].depth, 3)
