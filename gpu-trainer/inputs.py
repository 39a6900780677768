"""Which inputs a position switches on, as look-up tables for the kernels.

A side sees the board from its own end, reflected so that its king is on files a to d. Its own pawn
to king are pieces 0 to 5, and the other side's 6 to 11. An entry of -1 is no input.
"""

from itertools import product
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from kernels import DEVICE, MOST_INPUTS, call, empty

Array = NDArray[Any]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
_ZONES = [[0, 1, 2, 3], [4, 4, 5, 5], [6, 6, 7, 7], [8] * 4, [8] * 4, [9] * 4, [9] * 4, [9] * 4]
KING_BUCKETS = [_ZONES[square // 8][min(square % 8, 7 - square % 8)] for square in range(64)]
BUCKETS = max(KING_BUCKETS) + 1
PER_BUCKET = 12 * 64
FIRST_ATTACK = BUCKETS * PER_BUCKET
FIRST_PAIR = FIRST_ATTACK + 10 * 10 * 64
INPUTS = FIRST_PAIR + 16 * 12 * 12
PAWN_PLACES = list(product(range(2), range(8, 56)))


def _attack_table() -> Array:
    """One input for each attacker, target and target's square, but for kings and pawn on pawn."""
    table = np.full((12, 64, 64, 12), -1)
    pieces = [piece for piece in range(12) if piece % 6 != KING]
    for (a, attacker), (t, target) in product(enumerate(pieces), repeat=2):
        if attacker % 6 != PAWN or target % 6 != PAWN:
            table[attacker, :, :, target] = FIRST_ATTACK + (a * 10 + t) * 64 + np.arange(64)
    return table


def _pair_table() -> Array:
    """One input for each two pawns on the same file or on neighbouring ones."""
    table = np.full((128, 128), -1)
    for a, b in product(PAWN_PLACES, repeat=2):
        (file, low), (other, high) = sorted((at % 8, side * 6 + at // 8 - 1) for side, at in (a, b))
        if other - file <= 1:
            number = ((file + other) * 12 + low) * 12 + high
            table[a[0] * 64 + a[1], b[0] * 64 + b[1]] = FIRST_PAIR + number
    return table


class Inputs:
    def __init__(self, placed: Array, attacked: Array, paired: Array, *, merge: bool) -> None:
        """`placed` goes by king, piece and square; `attacked` by piece, both squares and target;
        `paired` by two of side * 64 + square. With `merge`, like attackers count once."""
        self.merge = merge
        self.tables = [
            torch.tensor(table, dtype=torch.int32, device=DEVICE).contiguous()
            for table in (placed, attacked, paired)
        ]

    @classmethod
    def of_format_2(cls) -> Self:
        placed = np.array(KING_BUCKETS)[:, None] * PER_BUCKET + np.arange(PER_BUCKET)
        return cls(placed.reshape(64, 12, 64), _attack_table(), _pair_table(), merge=True)

    def list(self, records: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """A list of inputs for each record's two views, and the lists' lengths."""
        views = 2 * len(records)
        lists, counts = empty(views, MOST_INPUTS), empty(views)
        call("list_inputs", views, records, views, *self.tables, self.merge, lists, counts)
        return lists, counts


def thread_order(width: int) -> Array:
    """The kernels' order of neurons: 8 of the first half, then the 8 that multiply them."""
    return np.arange(width).reshape(2, -1, 8).transpose(1, 0, 2).flatten()
