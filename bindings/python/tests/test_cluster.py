"""examples/cluster.py on a local cluster of two workers. It needs `dask[distributed]` and `pyarrow`."""

import gzip
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import lucena
import pyarrow.parquet
from distributed import Client, LocalCluster

RECIPE = Path(__file__).parent.parent / "examples" / "cluster.py"
NODES = 300
GAMES_PER_ARCHIVE = 9
BATCH = 2


def random_game(seed: int) -> str:
    generator = random.Random(seed)
    board = chess.Board()
    while board.ply() < 16 and not board.is_game_over():
        board.push(generator.choice(list(board.legal_moves)))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=f"Player {seed}", WhiteElo=str(1000 + seed), Date="2024.09.05")
    return f"{game}\n\n"


def in_order(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(rows, key=lambda row: (row["game_id"], row["ply"]))


class Recipe(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.archives = Path(folder.name, "archives")
        self.output = Path(folder.name, "output")
        self.archives.mkdir()
        for first in (0, GAMES_PER_ARCHIVE):
            games = "".join(random_game(first + index) for index in range(GAMES_PER_ARCHIVE))
            (self.archives / f"{first}.pgn.gz").write_bytes(gzip.compress(games.encode()))
        cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
        self.addCleanup(cluster.close)
        self.address = cluster.scheduler_address
        self.client = Client(cluster)
        self.addCleanup(self.client.close)

    def start(self) -> subprocess.Popen[bytes]:
        options = f"--scheduler {self.address} --batch {BATCH} --nodes {NODES}"
        run = subprocess.Popen([sys.executable, RECIPE, self.archives, self.output, *options.split()])
        self.addCleanup(run.kill)
        return run

    def assert_rows_are_those_of_one_process(self) -> None:
        table = pyarrow.parquet.read_table(self.output)
        alone = lucena.records(lucena.review(self.archives, nodes=NODES, threads=1))
        expected = [{name: row[name] for name in table.column_names} for row in alone]
        self.assertEqual(len({row["game_id"] for row in expected}), 2 * GAMES_PER_ARCHIVE)
        self.assertEqual(in_order(table.to_pylist()), in_order(expected))

    def test_it_survives_a_killed_worker_and_resumes(self) -> None:
        # One worker is frozen first, so that it is sure to die with a task unfinished.
        address, process_id = self.client.run(os.getpid).popitem()
        os.kill(process_id, signal.SIGSTOP)
        try:
            run = self.start()
            while not self.client.processing().get(address):
                self.assertIsNone(run.poll())
                time.sleep(0.05)
        finally:
            os.kill(process_id, signal.SIGKILL)
        self.assertEqual(run.wait(timeout=300), 0)
        self.assert_rows_are_those_of_one_process()

        lost, *kept = sorted(self.output.glob("*.parquet"))
        written = [part.stat().st_mtime_ns for part in kept]
        lost.unlink()
        self.assertEqual(self.start().wait(timeout=300), 0)
        self.assertEqual([part.stat().st_mtime_ns for part in kept], written)
        self.assert_rows_are_those_of_one_process()
