"""Single positions."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from . import _native
from ._loading import load
from ._results import Analysis, ReviewedMove

if TYPE_CHECKING:
    import chess

_DEFAULT_SECONDS = 1.0
_DEFAULT_BATCH_NODES = 25_000


def _read(position: str | chess.Board) -> tuple[str, list[str]]:
    """A board's past comes along, since it decides what is a repetition."""
    if isinstance(position, str):
        return position, []
    if "chess" not in sys.modules or not isinstance(position, sys.modules["chess"].Board):
        raise TypeError(f"a position is a FEN or a chess.Board, not {type(position).__name__}")
    if position.uci_variant != "chess":
        raise ValueError(f"the variant {position.uci_variant} is not supported")
    if not all(position.move_stack):
        return position.fen(), []
    return position.root().fen(), [move.uci() for move in position.move_stack]


class Engine:
    """A search with its hash table of `hash` megabytes. With `elo`, it errs as a player of that rating."""

    def __init__(self, *, hash: int = 16, threads: int = 1, elo: int | None = None) -> None:
        self._engine = _native.Engine(hash, threads, elo)

    def analyse(
        self,
        position: str | chess.Board = "startpos",
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
        why: str | chess.Move | Sequence[str | chess.Move] | None = None,
        plans: bool = False,
    ) -> Analysis:
        """Searches until the first limit is reached, by default for a second.

        `why` is a move to judge, or a list of two to compare. With `plans`, it also says what each
        side is playing for.
        """
        limits = (depth, nodes, _DEFAULT_SECONDS if (depth, nodes, time) == (None,) * 3 else time)
        is_list = isinstance(why, Sequence) and not isinstance(why, str)
        moves = cast("Sequence[object]", why if is_list else [] if why is None else [why])
        found = self._engine.analyse(_read(position), limits, lines, [str(move) for move in moves], plans)
        return load(Analysis, json.loads(found))

    def score(
        self,
        positions: Iterable[str | chess.Board],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> list[Analysis]:
        """Searches each position in turn, by default for 25,000 nodes. It looks for no threat."""
        if isinstance(positions, str):
            raise TypeError("score takes a list of positions; analyse takes one")
        limits = (depth, _DEFAULT_BATCH_NODES if (depth, nodes, time) == (None,) * 3 else nodes, time)
        found = self._engine.score([_read(position) for position in positions], limits)
        return [load(Analysis, json.loads(analysis)) for analysis in found]

    def forget(self) -> None:
        """Forgets what earlier searches learned, so that one thread repeats a search exactly."""
        self._engine.forget()


def why(
    position: str | chess.Board,
    move: str | chess.Move,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
) -> ReviewedMove:
    """Judges a move against the best, with a reason whenever they differ."""
    return load(ReviewedMove, json.loads(_native.why(_read(position), str(move), (depth, nodes, time))))
