"""Each stated limit, under a cap on memory and time: at it Lucena works, and past it Lucena refuses
and names it. LUCENA names the binary."""

import os
import resource
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

LUCENA = os.environ["LUCENA"]
MEMORY, SECONDS = 256 << 20, 20
MIB = 1 << 20


def capped(*arguments: str, text: str = "") -> tuple[int, str]:
    """The exit status, and all that was printed."""
    done = subprocess.run(
        [LUCENA, *arguments],
        input=text.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=SECONDS,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY)),
        check=False,
    )
    return done.returncode, done.stdout.decode()


def shuffling(plies: int) -> str:
    return "Nf3 Nf6 Ng1 Ng8\n" * (plies // 4) + " ".join(["Nf3", "Nf6", "Ng1"][: plies % 4])


class Uci(unittest.TestCase):
    def refused(self, command: str, cause: str) -> None:
        """The engine says why, and plays on."""
        status, output = capped(text=f"{command}\nposition startpos\ngo depth 2\n")
        self.assertEqual(status, 0, output)
        self.assertRegex(output, rf"info string ERROR .*{cause}(.|\n)*\nbestmove [a-h]")

    def test_the_length_of_a_line(self) -> None:
        game = "position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * (MIB // 20 - 2)
        self.assertRegex(
            capped(text=f"{game.ljust(MIB)}\ngo depth 2\n")[1], r"^Lucena.*\ninfo depth(.|\n)*bestmove [a-h]"
        )
        self.refused(game + " g1f3" * 20, "limit of 1048576 bytes")
        self.refused("position " + "x" * (MEMORY + MIB), "limit of 1048576 bytes")

    def test_the_range_of_every_number(self) -> None:
        options = [line[len("option name ") :] for line in capped("uci")[1].splitlines() if " type spin " in line]
        self.assertGreater(len(options), 5)
        for name, rest in (option.split(" type ") for option in options):
            least, most = int(rest.split()[-3]), int(rest.split()[-1])
            for value, nearest in [(least - 1, least), (most + 1, most)]:
                status, output = capped(text=f"setoption name {name} value {value}\ngo depth 2\n")
                self.assertEqual(status, 0, output)
                self.assertRegex(output, rf"WARNING {name} .* set to {nearest}\n(.|\n)*bestmove [a-h]")

    def test_more_than_the_machine_has(self) -> None:
        self.refused("setoption name Hash value 1024", "not enough free memory")
        self.refused("setoption name Threads value 1024", "cannot start a search thread")

    def test_the_depth_of_a_perft(self) -> None:
        self.refused("go perft 65", "depth 64")

    def test_files_without_end(self) -> None:
        self.refused("setoption name EvalFile value /dev/zero", "not a Lucena network")
        self.refused("setoption name BookFile value /dev/zero", "not a Polyglot book")
        self.refused("genfens 1 seed 1 book /dev/zero", "/dev/zero")

    def test_the_size_of_a_network(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "network")
            for width, buckets, cause in [(4128, 1, "up to 4096"), (32, 65, "at most 64"), (4096, 64, "cut short")]:
                header = struct.pack("<8s6I32x", b"LUCENANN", 1, 0, width, 0, 400, 0)
                file.write_bytes(header + bytes([buckets - 1]) * 64)
                self.refused(f"setoption name EvalFile value {file}", cause)
            for width, buckets, cause in [(4224, 1, "up to 4096"), (128, 11, "at most 10"), (4096, 10, "cut short")]:
                header = struct.pack("<8s6I32x", b"LUCENANN", 2, 0, width, 3, 400, 16)
                file.write_bytes(header + bytes([buckets - 1]) * 64)
                self.refused(f"setoption name EvalFile value {file}", cause)

    def test_the_memory_of_a_search(self) -> None:
        for evaluation, megabytes in [("Neural", 28), ("Classical", 18)]:
            with subprocess.Popen([LUCENA], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
                assert engine.stdin and engine.stdout
                options = f"setoption name Hash value 8\nsetoption name Evaluation value {evaluation}"
                print(f"{options}\nucinewgame\nposition startpos\ngo nodes 1000000", file=engine.stdin, flush=True)
                next(line for line in engine.stdout if line.startswith("bestmove"))
                peak = Path(f"/proc/{engine.pid}/status").read_text().split("VmHWM:")[1].split()[0]
            self.assertLessEqual(int(peak) * 1024, megabytes * 10**6, evaluation)


class Subcommands(unittest.TestCase):
    def review(self, pgn: str) -> tuple[int, str]:
        return capped("review", "-", "--depth", "1", "--threads", "2", text=pgn)

    def test_each_limit_on_a_game(self) -> None:
        games = {
            "1000 tags": lambda more: "".join(f'[Tag{n} "x"]\n' for n in range(1000 + more)) + "\n1. e4",
            "20000 half-moves": lambda more: shuffling(20_000 + more),
            "limit of 200": lambda more: "1. e4 " + "(1. d4 " * (200 + more) + ")" * (200 + more),
            "2 MiB": lambda more: "1. e4 {" + ("x" * 1023 + "\n") * (2047 + 4 * more) + "}",
        }
        for limit, game in games.items():
            with self.subTest(limit):
                self.assertEqual(self.review(game(0) + " *\n")[0], 0)
                status, output = self.review(game(1) + ' *\n\n[White "The next game"]\n\n1. e4 *\n')
                self.assertEqual(status, 1)
                self.assertIn(limit, output)
                self.assertIn("The next game", output)

    def test_a_line_larger_than_memory(self) -> None:
        status, output = self.review("1. e4 {" + "x" * (MEMORY + MIB))
        self.assertEqual(status, 1)
        self.assertIn("2 MiB", output)

    def test_comments_after_the_result_count_towards_the_length(self) -> None:
        status, output = self.review("1. e4 *\n" + "{x}\n" * 6_000_000)
        self.assertEqual(status, 1)
        self.assertIn("2 MiB", output)

    def test_long_lines_of_one_token_take_no_longer_than_others(self) -> None:
        for line in [
            "1. e4 e5 " + "1. " * 600_000,
            '[Event "' + "\\\\" * 400_000 + '"]' + " " * 800_000,
            "[a " * 600_000,
        ]:
            self.assertIn(self.review(line + "\n")[0], (0, 1))

    def test_the_range_of_each_flag(self) -> None:
        for arguments, limit in [
            ("perft 65", "64"),
            ("review - --depth 201", "200"),
            ("review - --threads 1025", "1024"),
            ("analyse --time 86401", "a day"),
            ("analyse --lines 256", "255"),
            ("play --elo 3001", "3000"),
            ("play --chess960 960", "0..960"),
        ]:
            status, output = capped(*arguments.split())
            self.assertEqual(status, 2, arguments)
            self.assertIn(limit, output)
