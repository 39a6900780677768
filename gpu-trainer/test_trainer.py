"""The trainer against `lucena-lab`, which LUCENA_LAB names. LUCENA_TEACHER is Stockfish 19's."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import shards
from teacher import Teacher

LAB = Path(os.environ["LUCENA_LAB"]).resolve()
TEACHER = Path(os.environ.get("LUCENA_TEACHER", "")).resolve()
TRAIN = [sys.executable, str(Path(__file__).resolve().with_name("train.py"))]


def numbers_after(word: str, output: str) -> list[float]:
    return [float(number) for number in re.findall(rf"{word} ([\d.]+)", output)]


class Trainer(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        games = "--unlabelled --quick --per-game 20 --captures 50"
        self.lab(f"generate raw {games} --shard-size 1024 --positions 4096")

    def run_here(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def lab(self, arguments: str) -> str:
        done = self.run_here(LAB, *arguments.split())
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def train(self, arguments: str) -> str:
        small = "--output run --width 128 --batch 256 --capacity 3000 --learning-rate 0.004"
        done = self.run_here(*TRAIN, *small.split(), *arguments.split())
        return done.stdout + done.stderr

    @unittest.skipUnless("LUCENA_TEACHER" in os.environ, "needs the teacher")
    def test_labels_equal_the_lab_s(self) -> None:
        self.lab(f"label raw --teacher {TEACHER} --output data")
        records = shards.read(self.folder / "raw/1-000001.unlabelled")
        Teacher(TEACHER).label(records)
        expected = shards.read(self.folder / "data/1-000001.shard")
        self.assertEqual(sorted(records.tolist()), sorted(expected.tolist()))

    def test_it_learns_and_the_lab_finds_the_same_loss_in_its_file(self) -> None:
        self.lab("generate data --nodes 60 --shard-size 1024 --positions 4096")
        output = self.train("data --samples 30000")
        losses, validation = numbers_after("loss", output), numbers_after("validation", output)[-1]
        self.assertLess(losses[-1], 0.3 * losses[0], output)
        # The lab validates with the last shard, and this trainer with the first.
        (self.folder / "data/1-000000.shard").rename(self.folder / "data/9.shard")
        idle = "--samples 256 --batch 256 --learning-rate 1e-9 --result-weight 0"
        output = self.lab(f"train data --output again --start run/network.lnn {idle}")
        self.assertAlmostEqual(numbers_after("validation", output)[-1], validation, delta=2e-5)

    def test_bad_input_is_refused_with_its_cause(self) -> None:
        first = self.folder / "raw/1-000000.unlabelled"
        whole = first.read_bytes()
        for contents, arguments, cause in [
            (whole, "", "give a --teacher"),
            (whole, f"--teacher {first}", "not Stockfish 19's network"),
            (whole[:-1], "--delete", "cut short"),
            (whole[:40] + bytes(16) + whole[56:], "--delete", "no position"),
        ]:
            first.write_bytes(contents)
            self.assertIn(cause, self.train(f"raw --samples 1 {arguments}"))
            self.assertEqual(first.read_bytes(), contents)
