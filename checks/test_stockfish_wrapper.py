"""The `stockfish` package from PyPI, with Lucena in Stockfish's place.

LUCENA names the binary. `.ci/run` installs each version of the package in a folder of its own:

    pip install --target target/stockfish-wrappers/3.28.0 stockfish==3.28.0
"""

import faulthandler
import importlib
import os
import sys
import unittest
import warnings
from pathlib import Path
from typing import Any

LUCENA = os.environ["LUCENA"]
WRAPPERS = Path(__file__).resolve().parent.parent / "target/stockfish-wrappers"
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
BLACK_IS_A_QUEEN_UP = "3qk3/pp6/8/8/8/8/PP6/4K3 b - - 0 1"


def load_wrapper(version: str) -> Any:
    """The class `Stockfish` of one version."""
    for module in [name for name in sys.modules if name.split(".")[0] == "stockfish"]:
        del sys.modules[module]
    sys.path.insert(0, str(WRAPPERS / version))
    try:
        package = importlib.import_module("stockfish")
    finally:
        sys.path.pop(0)
    assert Path(str(package.__file__)).is_relative_to(WRAPPERS / version)
    return package.Stockfish


class Version3(unittest.TestCase):
    version = "3.28.0"
    # The names and conventions that the two versions do not share.
    legality_method = "is_move_correct"
    sign_for_black = -1

    def setUp(self) -> None:
        # The wrapper waits for ever for a line that does not come.
        faulthandler.dump_traceback_later(60, exit=True)
        self.addCleanup(faulthandler.cancel_dump_traceback_later)
        # It does not close its pipes.
        warnings.simplefilter("ignore", ResourceWarning)
        self.wrapper = load_wrapper(self.version)
        self.engine = self.wrapper(path=LUCENA, depth=6)
        self.addCleanup(self.engine.__del__)

    def test_moves_and_scores(self) -> None:
        self.engine.set_fen_position(MATE_IN_ONE)
        self.assertEqual(self.engine.get_evaluation(), {"type": "mate", "value": 1})
        self.assertEqual(self.engine.get_best_move(), "a1a8")
        self.assertEqual(self.engine.get_best_move_time(20), "a1a8")
        self.assertEqual(self.engine.get_wdl_stats(), [1000, 0, 0])
        top = self.engine.get_top_moves(3)
        self.assertEqual((len(top), top[0]), (3, {"Move": "a1a8", "Centipawn": None, "Mate": 1}))
        self.engine.set_fen_position(BLACK_IS_A_QUEEN_UP)
        self.assertGreater(self.sign_for_black * self.engine.get_evaluation()["value"], 200)

    def test_the_board(self) -> None:
        self.engine.make_moves_from_current_position(["e2e4", "d7d5"])
        fen = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
        self.assertEqual(self.engine.get_fen_position(), fen)
        self.assertEqual(self.engine.get_what_is_on_square("d5"), self.wrapper.Piece.BLACK_PAWN)
        self.assertEqual(self.engine.will_move_be_a_capture("e4d5"), self.wrapper.Capture.DIRECT_CAPTURE)

    def test_illegal_moves_and_positions(self) -> None:
        is_legal = getattr(self.engine, self.legality_method)
        self.assertEqual([is_legal("e2e4"), is_legal("e2e5")], [True, False])
        with self.assertRaises(ValueError):
            self.engine.make_moves_from_current_position(["e2e4", "e2e4"])
        self.assertIsNotNone(self.engine.get_best_move())
        self.assertTrue(self.engine.is_fen_valid(MATE_IN_ONE))
        self.assertFalse(self.engine.is_fen_valid("kK6/8/8/8/8/8/8/8 w - - 0 1"))

    def test_weaker_play(self) -> None:
        self.engine.set_fen_position(MATE_IN_ONE)
        self.engine.set_elo_rating(3190)
        self.assertEqual(self.engine.get_best_move(wtime=1000, btime=1000), "a1a8")
        self.engine.set_skill_level(0)
        self.assertTrue(getattr(self.engine, self.legality_method)(self.engine.get_best_move()))

    def test_benchmark(self) -> None:
        line = self.engine.benchmark(self.wrapper.BenchmarkParameters(limit=2))
        self.assertGreater(int(line.split()[-1]), 0)


class Version5(Version3):
    version = "5.2.0"
    legality_method = "is_move_legal"
    sign_for_black = 1

    def test_static_evaluation_flip_and_perft(self) -> None:
        self.assertEqual(self.engine.get_perft(3)[0], 8902)
        self.engine.set_fen_position(BLACK_IS_A_QUEEN_UP)
        score = self.engine.get_static_eval()
        self.assertGreater(score, 2)
        self.engine.flip()
        self.assertEqual(self.engine.get_fen_position(), "4k3/pp6/8/8/8/8/PP6/3QK3 w - - 0 1")
        self.assertEqual(self.engine.get_static_eval(), score)
        self.engine.make_moves_from_current_position(["d1e2"])
        self.assertIsNone(self.engine.get_static_eval())
