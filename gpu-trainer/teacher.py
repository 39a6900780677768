"""Stockfish 19's network, evaluated exactly, many positions at a time."""

import io
from itertools import product
from pathlib import Path

import numpy as np
import torch

from head import OUTPUT_BUCKETS, in_buckets
from inputs import BISHOP, KING, KNIGHT, PAWN, PAWN_PLACES, QUEEN, ROOK, Array, Inputs, thread_order
from kernels import DEVICE, call, empty
from shards import InputError, output_buckets, scores

WIDTH, PLACED, THREATS, PAIRS = 1024, 22528, 59808, 4560
VERSION = 0x6A448AFA
UNITS = 2  # Stockfish's units in one of Lucena's
_CEILING, _PRODUCT_SHIFT = 255, 9
_LARGEST_PART = 1 << 17


class _Reader(io.BytesIO):
    def plain(self, dtype: str, count: int) -> Array:
        return np.frombuffer(self.read(count * np.dtype(dtype).itemsize), dtype, count)

    def packed(self) -> Array:
        """An array of signed LEB128 numbers."""
        if self.read(17) != b"COMPRESSED_LEB128":
            raise ValueError("it has another shape")
        data = self.plain("u1", int(self.plain("<u4", 1)[0]))
        ends = np.flatnonzero(data < 128)
        lengths = np.diff(ends, prepend=-1)
        values: Array = (data[ends].astype(np.int32) ^ 64) - 64
        for back in range(1, lengths.max()):
            longer = lengths > back
            values[longer] = values[longer] << 7 | data[ends[longer] - back] & 127
        return values


def _reach(piece: int, start: int) -> list[int]:
    """The squares that a piece attacks on an empty board."""

    def hits(files: int, ranks: int) -> bool:
        pawn = files == 1 and ranks == (1 if piece < 6 else -1) and 8 <= start < 56
        diagonal, straight = files == abs(ranks) != 0, (files == 0) != (ranks == 0)
        knight = files * abs(ranks) == 2
        return [pawn, knight, diagonal, straight, diagonal or straight, False][piece % 6]

    return [to for to in range(64) if hits(abs(to % 8 - start % 8), to // 8 - start // 8)]


def _threat_table() -> Array:
    """One input for each attacker, both squares and target."""
    table, free = np.full((12, 64, 64, 12), -1), PLACED
    lesser = [PAWN, KNIGHT, BISHOP, ROOK]
    targets = [[KNIGHT, ROOK], [*lesser, QUEEN], lesser, lesser, [*lesser, QUEEN], []]
    for piece in range(12):
        for side, kind, start in product(range(2), targets[piece % 6], range(64)):
            for to in _reach(piece, start):
                if kind != piece % 6 or start > to:  # like pieces attack each other, and count once
                    table[piece, start, to, side * 6 + kind] = free
                free += 1
    return table


def _inputs() -> Inputs:
    placed, paired = np.zeros((64, 12, 64), int), np.full((128, 128), -1)
    for king, piece in product(range(64), range(12)):
        plane = 10 if piece % 6 == KING else piece % 6 * 2 + piece // 6
        placed[king, piece] = (
            ((7 - king // 8) * 4 + king % 4) * 704 + plane * 64 + (np.arange(64) ^ 7)
        )
    for (m, a), (n, b) in product(enumerate(PAWN_PLACES), repeat=2):
        high, low = max(m, n), min(m, n)
        paired[a[0] * 64 + a[1], b[0] * 64 + b[1]] = PLACED + THREATS + high * (high - 1) // 2 + low
    return Inputs(placed, _threat_table(), paired, merge=False)


def _on_device(array: Array, dtype: torch.dtype) -> torch.Tensor:
    return torch.tensor(np.ascontiguousarray(array), dtype=dtype, device=DEVICE)


class Teacher:
    def __init__(self, path: Path) -> None:
        try:
            self._read(_Reader(path.read_bytes()))
        except (ValueError, IndexError) as error:
            raise InputError(f"{path} is not Stockfish 19's network: {error}") from error

    def _read(self, file: _Reader) -> None:
        version, _, described = file.plain("<u4", 3)
        if version != VERSION:
            raise ValueError("it has another format")
        file.read(int(described) + 4)
        biases = file.packed()
        threats, threats_direct = file.plain("i1", THREATS * WIDTH), file.packed()
        pairs, pairs_direct = file.plain("i1", PAIRS * WIDTH), file.packed()
        placed, placed_direct = file.packed().reshape(PLACED, WIDTH), file.packed()

        self.inputs, order = _inputs(), thread_order(WIDTH)
        for king in (square for square in range(64) if square % 8 < 4):
            # A view always has its own king, whose row can carry the biases.
            placed[int(self.inputs.tables[0][king, KING, king])] += biases
        halves = placed[:, order].reshape(PLACED, -1, 2, 2)
        self.wide = _on_device(halves[:, :, 0] + (halves[:, :, 1] << 16), torch.int32)
        rows = np.concatenate([threats, pairs]).view("u1").reshape(-1, WIDTH)
        self.bytes = _on_device(rows.take(order, 1) ^ 128, torch.uint8)
        self.direct = _on_device(
            np.concatenate([placed_direct, threats_direct, pairs_direct]), torch.int32
        )

        stacks = []
        for _ in range(OUTPUT_BUCKETS):
            file.read(4)
            sizes = (32, WIDTH), (32, 64), (1, 128)
            stacks.append(
                [(file.plain("<i4", m), file.plain("i1", m * n).reshape(m, n)) for m, n in sizes]
            )
        self.layers = [
            [_on_device(np.concatenate(parts), torch.float32) for parts in zip(*layer, strict=True)]
            for layer in zip(*stacks, strict=True)
        ]

    def _dense(
        self, number: int, values: torch.Tensor, buckets: torch.Tensor, unit: int = 1
    ) -> torch.Tensor:
        biases, weights = self.layers[number]
        return in_buckets(torch.addmm(biases, values, weights.T, alpha=unit), buckets)

    def label(self, records: torch.Tensor) -> None:
        """Adds each record's static score to the score that it has."""
        for part in records.split(_LARGEST_PART):
            labels = scores(part) + (self._evaluate(part) / UNITS).trunc()
            scores(part).copy_(labels.clamp(-30000, 30000))

    def _evaluate(self, records: torch.Tensor) -> torch.Tensor:
        """What Stockfish's `eval` prints in its internal units, for the side to move."""

        def activate(sums: torch.Tensor, bits: int) -> torch.Tensor:
            both = torch.cat([sums * sums / 2 ** (2 * bits + 7), sums / 2**bits], 1)
            return both.floor().clamp(0, 127)

        (lists, counts), buckets = self.inputs.list(records), output_buckets(records)
        views, groups = len(counts), WIDTH // 16
        products, direct = empty(len(records), WIDTH, dtype=torch.float32), empty(len(records), 2)
        rows = self.wide, PLACED, self.bytes, _CEILING, _PRODUCT_SHIFT
        call("sum_rows", views * groups, lists, counts, views, groups, *rows, products, None)
        call("sum_direct", views, lists, counts, views, self.direct, buckets, direct)
        first = self._dense(0, products, buckets, unit=128)
        hidden = activate(first, 7)
        hidden = torch.cat([hidden, activate(self._dense(1, hidden, buckets), 6)], 1)
        output = self._dense(2, hidden, buckets)[:, 0] + first[:, 30] - first[:, 31]
        positional = (output.double() * (600 / 16384)).trunc()
        return ((direct[:, 0] - direct[:, 1]) / 32).trunc() + positional
