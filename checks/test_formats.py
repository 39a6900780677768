"""Other programs judge what Lucena reads and writes.

LUCENA names the binary, LUCENA_SYZYGY a folder of tables for up to four pieces, LUCENA_BOOK a Polyglot
book, and LUCENA_PGN a folder with PGN files somewhere in it.
"""

import io
import json
import os
import random
import subprocess
import unittest
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import chess.syzygy

LUCENA = os.environ["LUCENA"]


def run(*command: object, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def random_ending(rng: random.Random) -> chess.Board:
    while True:
        board = chess.Board(None)
        board.turn = rng.random() < 0.5
        pieces = ["K", "k", *rng.choices("PNBRQpnbrq", k=2)]
        for square, piece in zip(rng.sample(chess.SQUARES, 4), pieces):
            board.set_piece_at(square, chess.Piece.from_symbol(piece))
        if board.is_valid() and any(board.legal_moves):
            return board


def reviewed_and_copied(pgn: str) -> tuple[str, str]:
    """The games that Lucena has signed, and all the other text."""
    stream = io.StringIO(pgn)
    reviewed = copied = ""
    start = 0
    while (tags := chess.pgn.read_headers(stream)) is not None:
        text, start = pgn[start : stream.tell()], stream.tell()
        if "Lucena" in tags.get("Annotator", ""):
            reviewed += text
        else:
            copied += text
    return reviewed, copied


class Formats(unittest.TestCase):
    @unittest.skipUnless("LUCENA_SYZYGY" in os.environ, "needs tables")
    def test_no_move_gives_away_a_tablebase_result(self) -> None:
        folder, rng = os.environ["LUCENA_SYZYGY"], random.Random(1)
        tables = self.enterContext(chess.syzygy.open_tablebase(folder))
        engine = self.enterContext(chess.engine.SimpleEngine.popen_uci(LUCENA))
        engine.configure({"SyzygyPath": folder})
        for _ in range(1000):
            board = random_ending(rng)
            before = tables.probe_wdl(board)
            board.push(engine.play(board, chess.engine.Limit(depth=1)).move)
            self.assertEqual(-tables.probe_wdl(board), before, board.root().fen())

    def test_book_moves_and_weights_agree(self) -> None:
        file, rng = os.environ["LUCENA_BOOK"], random.Random(1)
        book = self.enterContext(chess.polyglot.open_reader(file))
        commands, expected = [f"setoption name BookFile value {file}"], []
        for _ in range(300):
            board = chess.Board()
            while True:
                entries = list(book.find_all(board))
                commands += [f"position fen {board.fen()}", "book"]
                expected.append([f"{entry.move}:{entry.weight}" for entry in entries])
                if not entries or board.is_repetition():
                    break
                board.push(rng.choice(entries).move)
        _greeting, *answers = run(LUCENA, text="\n".join(commands)).stdout.splitlines()
        found = [line.split()[3:] for line in answers]
        self.assertEqual(found, expected)
        self.assertIn("e1g1:", str(found))

    @unittest.skipUnless("LUCENA_PGN" in os.environ, "needs games")
    def test_annotated_games_read_cleanly(self) -> None:
        files = sorted(Path(os.environ["LUCENA_PGN"]).rglob("*.pgn"))
        review = [LUCENA, "review", *files, "--depth", "5", "--format"]
        games = [json.loads(line) for line in run(*review, "json").stdout.splitlines()]
        # Games that cannot be read, and prose, are copied as they stand.
        reviewed, copied = reviewed_and_copied(run(*review, "pgn").stdout)
        self.assertIn("3. Ke3", copied)
        stream = io.StringIO(reviewed)
        readable = [game for game in games if "error" not in game]
        for expected in readable:
            game = chess.pgn.read_game(stream)
            self.assertEqual(game.errors, [])
            self.assertEqual([node.uci() for node in game.mainline()], [move["uci"] for move in expected["moves"]])
            self.assertTrue(all(node.eval() or node.board().is_checkmate() for node in game.mainline()))
        self.assertGreater(len(readable), 10)
        extracted = run("pgn-extract", "-s", "--allownullmoves", text=stream.getvalue())
        self.assertEqual(extracted.stderr, "")
        self.assertEqual(extracted.stdout.count("[Event "), len(readable))
