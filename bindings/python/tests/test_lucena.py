"""The installed package, as a user has it. python-chess must be installed too."""

import gzip
import html
import json
import os
import pickle
import signal
import sys
import sysconfig
import tempfile
import threading
import unittest
from collections.abc import Callable, Iterator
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


class Games(unittest.TestCase):
    def test_the_example(self) -> None:
        (game,) = lucena.review(FOOLS)
        self.assertEqual(game.moves[2].judgement, "blunder")
        assert game.moves[2].reason
        self.assertIn("mate in 1", game.moves[2].reason.text)

    def test_reviews_can_be_pickled_and_keep_their_numbers_and_searches(self) -> None:
        reviews = pickle.loads(pickle.dumps(list(lucena.review(GAMES, depth=3))))
        (again,) = lucena.review(reviews[1:])
        self.assertEqual((again.number, again.moves), (2, reviews[1].moves))
        self.assertEqual(lucena.insights(reviews), lucena.insights(GAMES, depth=3))

    def test_games_of_separate_calls_get_rows_of_their_own(self) -> None:
        reviews = [next(lucena.review(text, depth=1)) for text in ["1. e4 *", "1. d4 *"]]
        rows = lucena.records(reviews)
        self.assertEqual([row["game"] for row in rows], [1, 2])
        self.assertEqual([row["game_id"] for row in rows], [review.id for review in reviews])

    def test_games_keep_their_numbers_after_a_bad_one(self) -> None:
        with self.assertWarns(UserWarning):
            reviews = list(lucena.review([f"{FOOLS}\n1. e4 Ke4 2. d4 *", FOOLS], depth=1, skip_bad=True))
        self.assertEqual([review.number for review in reviews], [1, 3])

    def test_damage_and_skipped_games_give_warnings(self) -> None:
        with self.assertLogs("chess.pgn"):
            partial = chess.pgn.read_game(StringIO("1. e4 e5 2. Ke3 Nc6 *"))
        assert partial
        with self.assertWarnsRegex(UserWarning, "python-chess.*Ke3") as caught:
            self.assertIn("Ke3", next(lucena.review(partial, depth=1)).warnings[0])
        self.assertEqual(caught.filename, __file__)
        with self.assertWarnsRegex(UserWarning, "game 1, line"):
            lucena.insights('[White "Ann"]\n\n1. f3 e5 2. g4 Qh4# 1-0', depth=1)
        with self.assertWarnsRegex(UserWarning, "skipped 2 repeated games"):
            self.assertEqual(lucena.insights([GAMES, GAMES], player=["cy", "</script>Bo"], depth=1).games, 2)

    def test_an_interrupted_review_does_not_look_finished(self) -> None:
        def games() -> Iterator[str]:
            yield FOOLS
            raise KeyboardInterrupt

        reviews = lucena.review(games(), depth=1)
        self.assertRaises(KeyboardInterrupt, list, reviews)
        self.assertRaisesRegex(RuntimeError, "interrupted", list, reviews)

    def test_every_kind_of_source_reads_alike(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "games.pgn.gz"
            path.write_bytes(gzip.compress(GAMES.replace("\n", "\r\n").encode("utf-16")))
            stream = StringIO(GAMES)
            games = [game for _ in range(2) if (game := chess.pgn.read_game(stream))]
            sources: list[Any] = [path, str(path), folder, GAMES.encode(), StringIO(GAMES), games]
            expected = [
                (game.number, game.tags["Black"], game.moves) for game in lucena.review(GAMES, depth=2)
            ]
            for source in sources:
                found = [
                    (game.number, game.tags["Black"], game.moves) for game in lucena.review(source, depth=2)
                ]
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

    def test_records_have_the_columns_that_people_group_by(self) -> None:
        tags = '[WhiteElo "1512?"] [BlackElo "?"] [Date "2024.9.5"] [TimeControl "180+2"] [Result "1-0"]'
        moves = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {[%clk 0:02:00]} 4. Qxf7#"
        row = lucena.records(lucena.review(f"{tags} {moves}", depth=4))[5]
        expected = {"white_elo": 1512, "black_elo": None, "result": "1-0", "date": "2024-09-05"}
        expected |= {"speed": "blitz", "eco": "C23", "phase": "opening", "clock": 120, "cause": "allows_mate"}
        self.assertEqual({name: row[name] for name in expected}, expected)

    def test_any_number_of_threads_gives_the_same_reviews_in_order(self) -> None:
        alone = list(lucena.review([GAMES] * 8, depth=2, threads=1))
        self.assertEqual([review.number for review in alone], list(range(1, 17)))
        self.assertEqual(list(lucena.review([GAMES] * 8, depth=2, threads=3)), alone)
        split = lucena.review(lucena.split(GAMES), depth=2)
        self.assertEqual(lucena.records(split), lucena.records(alone[:2]))

    def test_the_games_before_a_bad_one_are_given_first(self) -> None:
        reviews = lucena.review([FOOLS, FOOLS, "1. e4 Ke4 2. d4 *"], depth=2, threads=2)
        self.assertEqual([next(reviews).number, next(reviews).number], [1, 2])
        self.assertRaises(lucena.PgnError, next, reviews)

    def test_bad_input_names_its_cause(self) -> None:
        bad, engine = f"1. e4 Ke4 2. d4 *\n\n{FOOLS}", lucena.Engine()
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (lucena.PgnError, "game 1.*Ke4", lambda: list(lucena.review(bad))),
            (lucena.PgnError, "no game in PGN", lambda: list(lucena.review(""))),
            (FileNotFoundError, "missing.pgn", lambda: list(lucena.review("missing.pgn"))),
            (FileNotFoundError, "my/games", lambda: list(lucena.review("my/games"))),
            (TypeError, "not int", lambda: list(lucena.review(3))),  # type: ignore[arg-type]
            (ValueError, "depth is 0", lambda: lucena.review(FOOLS, depth=0)),
            (ValueError, "threads is 0", lambda: lucena.review(FOOLS, threads=0)),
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
            self.assertEqual([game.number for game in lucena.review(bad, skip_bad=True, depth=1)], [2])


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

    def test_an_analysis_has_the_threat_and_the_verdict_on_a_move(self) -> None:
        board = chess.Board()
        for san in ["e4", "e5", "Bc4", "Nc6", "Qh5"]:
            board.push_san(san)
        analysis = lucena.Engine().analyse(board, depth=6, why="Nf6")
        self.assertIn("Qxf7#", analysis.threat or "")
        self.assertEqual(analysis.why and analysis.why.judgement, "blunder")

    @unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
    def test_an_engine_from_before_a_fork_raises_and_can_be_dropped(self) -> None:
        engine = lucena.Engine(threads=2)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                signal.alarm(60)
                self.assertRaisesRegex(RuntimeError, "fork", engine.analyse, depth=2)
                self.assertRaisesRegex(RuntimeError, "fork", engine.forget)
                del engine
                status = 0 if lucena.Engine(threads=2).analyse(depth=2).best else 1
            finally:
                os._exit(status)
        self.assertEqual(os.waitpid(child, 0)[1], 0)
        self.assertTrue(engine.analyse(depth=2).best)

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
