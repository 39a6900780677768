"""From a user name to drills and the opening tree."""

import datetime
import io
import os
import random
import tempfile
import threading
import unittest
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock

import chess
import chess.pgn
import lucena

GAMES = """[White "Bo"]\n[Black "Ann"]\n[UTCDate "2024.10.02"]\n
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n
[White "Cy"]\n[Black "Ann"]\n[UTCDate "2024.10.01"]\n
1. f3 e5 2. g4 d5 1/2-1/2\n\n
"""


class Lichess(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200 if self.path.startswith("/api/games/user/Ann?") else 404)
        self.end_headers()
        self.wfile.write(GAMES.encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


class Practice(unittest.TestCase):
    def setUp(self) -> None:
        server = HTTPServer(("127.0.0.1", 0), Lichess)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        environment = mock.patch.dict(os.environ, LUCENA_LICHESS_URL=address, NO_PROXY="*")
        environment.start()
        folder = tempfile.TemporaryDirectory()
        self.folder = Path(folder.name)
        for cleanup in [server.server_close, server.shutdown, environment.stop, folder.cleanup]:
            self.addCleanup(cleanup)

    def test_games_are_fetched_once(self) -> None:
        file = self.folder / "mine.pgn"
        self.assertEqual([lucena.import_games("lichess:Ann", file) for _ in range(2)], [2, 0])
        self.assertEqual(lucena.insights("lichess:Ann", depth=2), lucena.insights(file, depth=2))
        self.assertEqual(
            lucena.insights(file, player="Ann", since=datetime.date(2024, 10, 2), depth=2).games, 1
        )
        latest = lucena.insights(file, player="Ann", last=1, depth=2)
        self.assertEqual([game["date"] for game in latest.history], ["2024.10.02"])
        with self.assertRaisesRegex(OSError, "Lichess has no player Nobody"):
            list(lucena.review("lichess:Nobody"))

    def test_a_failed_drill_is_due_the_next_day(self) -> None:
        progress = self.folder / "progress.json"
        failed, solved = (drill for drill in lucena.drills(GAMES, depth=6) if drill.kind == "better_move")
        self.assertEqual(failed.answer("a6", depth=6).outcome, "wrong")
        self.assertEqual(solved.answer(solved.accepted[-1]).outcome, "right")
        failed.record("again", progress)
        solved.record("good", progress)
        tomorrow = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(days=1)
        drills = lucena.drills(GAMES, depth=6, progress=progress, now=tomorrow)
        states = {drill.id: drill.state for drill in drills}
        self.assertEqual([states[failed.id], states[solved.id]], ["due", "later"])

    def test_the_counts_of_the_tree_are_those_of_python_chess(self) -> None:
        """Games of few different moves, so that they transpose and repeat positions."""
        generator = random.Random(1)
        squares = {
            chess.parse_square(name) for name in ["g1", "f3", "g8", "f6", "e2", "e4", "e5", "d7", "d5", "d6"]
        }
        text = ""
        visits: Counter[tuple[str, str]] = Counter()
        played: Counter[tuple[str, str, str]] = Counter()
        for number in range(60):
            board = chess.Board()
            color = generator.choice(["white", "black"])
            first_moves: dict[str, str] = {}
            for _ in range(8):
                moves = [move for move in board.legal_moves if {move.from_square, move.to_square} <= squares]
                if moves:
                    move = generator.choice(moves)
                    first_moves.setdefault(board.epd(), move.uci())
                    board.push(move)
            visits.update((color, epd) for epd in {*first_moves, board.epd()})
            played.update((color, epd, uci) for epd, uci in first_moves.items())
            game = chess.pgn.Game.from_board(board)
            game.headers.update({color.title(): "Ann", "Round": str(number), "Result": "1-0"})
            text += f"{game}\n\n"

        positions = lucena.openings(io.StringIO(text), player="Ann", depth=1).positions
        keys = [(position.color, chess.Board(position.fen).epd()) for position in positions]
        self.assertEqual({key: position.games for key, position in zip(keys, positions, strict=True)}, visits)
        self.assertEqual(
            {
                (*key, move.uci): move.games
                for key, each in zip(keys, positions, strict=True)
                for move in each.moves
            },
            played,
        )
