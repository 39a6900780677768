"""The methods of the results. Their fields are in `_model`, which is generated."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from . import _model
from ._model import Assessment, Move
from ._native import viewer

Record = dict[str, Any]


class _HasRecords(Protocol):
    def records(self) -> list[Record]: ...


def records(results: Iterable[_HasRecords]) -> list[Record]:
    """The rows of many reviews, analyses or puzzles, ready for `pandas.DataFrame`.

    `game` is a review's `number`. If two reviews share a number, as those of separate calls do, it
    is the review's place in `results` instead, from 1.
    """
    tables = [result.records() for result in results]
    numbers = [table[0]["game"] for table in tables if table and "game" in table[0]]
    if len(set(numbers)) < len(numbers):
        for place, table in enumerate(tables, 1):
            for row in table:
                if "game" in row:
                    row["game"] = place
    return [row for table in tables for row in table]


def frame(page: str) -> str:
    """A page inside a notebook, which it can neither read nor change."""
    style = "width: 100%; height: 32rem; border: 0"
    return f'<iframe title="Lucena" sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'  # noqa: E501


def _rating(tag: str) -> int | None:
    """A question mark after a rating says that it is provisional."""
    digits = tag.strip().removesuffix("?")
    return int(digits) if digits.isdecimal() and len(digits) <= 4 else None


def _row(move: _model.ReviewedMove) -> Record:
    explanation = move.reason or move.praise
    return {
        "color": "black" if move.fen.split()[1] == "w" else "white",
        "phase": move.phase,
        "san": move.san,
        "uci": move.uci,
        "fen": move.fen,
        **vars(move.eval),
        "loss": move.loss,
        "judgement": move.judgement,
        "best": move.best and move.best.san,
        "cause": move.reason and move.reason.cause,
        "text": explanation and explanation.text,
        "motifs": " ".join(explanation.motifs) if explanation else None,
        "clock": move.clock,
    }


@dataclass(frozen=True, kw_only=True)
class ReviewedMove(_model.ReviewedMove):
    """A move with its verdict."""

    def records(self) -> list[Record]:
        """One row."""
        return [_row(self)]


@dataclass(frozen=True, kw_only=True)
class Review(_model.GameReview):
    """A judged game. `str` gives it as the command line prints it, and `pgn` has it with the notes."""

    pgn: str = field(repr=False)
    _text: str = field(repr=False)
    _shown: str = field(repr=False)
    _searches: bytes = field(repr=False)

    def records(self) -> list[Record]:
        """A row for each move."""
        game = {
            "game": self.number,
            "game_id": self.id,
            "white": self.tags.get("White"),
            "black": self.tags.get("Black"),
            "white_elo": _rating(self.tags.get("WhiteElo", "")),
            "black_elo": _rating(self.tags.get("BlackElo", "")),
            "result": self.result,
            "date": self.date,
            "speed": self.speed,
            "eco": self.opening and self.opening.eco,
            "opening": self.opening and self.opening.name,
        }
        return [game | {"ply": ply} | _row(move) for ply, move in enumerate(self.moves, 1)]

    def html(self) -> str:
        """A page that needs no network."""
        return viewer() + self._shown

    def _repr_html_(self) -> str:
        return frame(self.html())

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Analysis(_model.Analysis):
    """A searched position."""

    @property
    def best(self) -> Move | None:
        """The move to play."""
        return self.lines[0].moves[0] if self.lines else None

    @property
    def eval(self) -> Assessment:
        """The best line's score, or that of a game that is over."""
        if self.lines:
            return self.lines[0].eval
        chances = {"1-0": 100.0, "0-1": 0.0}.get(self.ending["result"] if self.ending else "")
        return Assessment(cp=0, chances=50.0) if chances is None else Assessment(mate=0, chances=chances)

    def records(self) -> list[Record]:
        """One row, for the best line."""
        depth = self.lines[0].depth if self.lines else 0
        return [{"fen": self.fen, "best": self.best and self.best.san, "depth": depth} | vars(self.eval)]


@dataclass(frozen=True, kw_only=True)
class Puzzle(_model.Puzzle):
    """A position from a game, and the one way to win from it."""

    _shown: str = field(repr=False)

    def records(self) -> list[Record]:
        """One row."""
        moves = " ".join(move.uci for move in self.moves)
        themes = " ".join(self.themes)
        return [{"id": self.id, "fen": self.fen, "moves": moves, "themes": themes, "text": self.reason.text}]

    def html(self) -> str:
        """A page to solve it on."""
        return viewer() + self._shown

    def _repr_html_(self) -> str:
        return frame(self.html())


@dataclass(frozen=True, kw_only=True)
class Insights(_model.Insights):
    """What keeps going wrong for one player. Each list is a table of plain records."""

    _text: str = field(repr=False)
    _page: str = field(repr=False)

    def html(self) -> str:
        """A page that needs no network."""
        return self._page

    def _repr_html_(self) -> str:
        return frame(self._page)

    def __str__(self) -> str:
        return self._text
