#!/usr/bin/env python3
"""Plays Lucena against itself in very fast games, and fails on a crash, a hang, an illegal move, a
loss on time or memory that grows. Games take turns at threads, pondering, tablebases and Chess960."""

import argparse
import collections
import os
import random
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import chess

PATIENCE = 20
# Lines get longer, and stacks deeper, for the first few hundred games.
ALLOWED_GROWTH_KB = 1024
# Two engines that ponder can fill the cores, and then each message waits for the scheduler.
LEAST_PONDER_INCREMENT = 0.01


class Engine:
    def __init__(self, command: str):
        self.process = subprocess.Popen([command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.pondered_move: str | None = None

    def send(self, line: str) -> None:
        self.process.stdin.write(line.encode() + b"\n")

    def wait_for(self, word: bytes) -> list[str]:
        while not (found := re.search(rb"^%b.*\n" % word, self.unread, re.MULTILINE)):
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the engine hangs"
            more = os.read(self.process.stdout.fileno(), 1 << 16)
            assert more, "the engine has crashed"
            self.unread += more
        assert b"ERROR" not in self.unread and b"WARNING" not in self.unread, self.unread
        self.unread = self.unread[found.end() :]
        return found[0].decode().split()

    def stop_pondering(self) -> None:
        if self.pondered_move:
            self.pondered_move = None
            self.send("stop")
            self.wait_for(b"bestmove")

    def resident_kb(self) -> int:
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])


def play(engines: list[Engine], number: int, args: argparse.Namespace, tally: collections.Counter) -> None:
    features = {
        "threads": number % 5 == 0,
        "ponder": number % 7 == 0,
        "syzygy": number % 3 == 0,
        "960": number % 4 == 0,
    }
    tally.update(name for name, is_on in features.items() if is_on)
    options = {
        "Hash": 2,
        "Threads": 2 if features["threads"] else 1,
        "SyzygyPath": args.syzygy if features["syzygy"] else "<empty>",
        "UCI_Chess960": str(features["960"]).lower(),
    }
    for engine in engines:
        for name, value in options.items():
            engine.send(f"setoption name {name} value {value}")
        engine.send("ucinewgame\nisready")
        engine.wait_for(b"readyok")

    chance = random.Random(number)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if features["960"] else chess.Board()
    for _ in range(3):
        board.push(chance.choice(list(board.legal_moves) or [chess.Move.null()]))
    start, moves, clocks = f"position fen {board.fen()} moves", [], [args.time, args.time]
    increment = max(args.increment, LEAST_PONDER_INCREMENT) if features["ponder"] else args.increment

    def limits() -> str:
        black, white, more = (round(1000 * seconds) for seconds in [*clocks, increment])
        return f"wtime {white} btime {black} winc {more} binc {more}"

    while not board.is_game_over() and board.halfmove_clock < 100 and not board.is_repetition():
        engine = engines[board.turn]
        if moves and engine.pondered_move == moves[-1]:
            engine.pondered_move, command = None, "ponderhit"
            tally["ponder hits"] += 1
        else:
            engine.stop_pondering()
            command = f"{start} {' '.join(moves)}\ngo {limits()}"
        began = time.monotonic()
        engine.send(command)
        _, best, *expected = engine.wait_for(b"bestmove")
        clocks[board.turn] -= time.monotonic() - began
        if clocks[board.turn] < 0:
            tally["losses on time"] += 1
            print(f"game {number} {features}: {time.monotonic() - began:.3f} s for a move lost on time")
            break
        clocks[board.turn] += increment
        board.push_uci(best)
        moves.append(best)
        if features["ponder"] and expected:
            engine.pondered_move = board.uci(board.parse_uci(expected[1]))
            engine.send(f"{start} {' '.join(moves)} {expected[1]}\ngo ponder {limits()}")
    for engine in engines:
        engine.stop_pondering()
    tally.update(games=1, moves=len(moves), mates=board.is_checkmate())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("syzygy", help="a folder of tablebases")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game, which is its seed")
    parser.add_argument("--time", type=float, default=0.2, help="seconds for each side")
    parser.add_argument("--increment", type=float, default=0.002)
    args = parser.parse_args()

    engines, tally, memory = [Engine(args.engine), Engine(args.engine)], collections.Counter(), []
    for number in range(args.first, args.first + args.games):
        play(engines, number, args, tally)
        memory.append(max(engine.resident_kb() for engine in engines))
    early, late = max(memory[: len(memory) // 2 + 1]), max(memory[len(memory) // 2 :])
    print(f"{dict(tally)}; at most {early} kB resident in the first half and {late} kB in the second")
    return bool(tally["losses on time"] or late > early + ALLOWED_GROWTH_KB)


if __name__ == "__main__":
    sys.exit(main())
