"""What the engine gives back. The fields are those of the command line's JSON."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from ._native import Review as _NativeReview

Record = dict[str, Any]


class _HasRecords(Protocol):
    def records(self) -> list[Record]: ...


def records(results: Iterable[_HasRecords]) -> list[Record]:
    """The rows of many reviews, analyses or puzzles, ready for `pandas.DataFrame`."""
    return [record for result in results for record in result.records()]


def _frame(page: str) -> str:
    """A page inside a notebook, which it can neither read nor change."""
    style = "width: 100%; height: 32rem; border: 0"
    return f'<iframe title="Lucena" sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'  # noqa: E501


def _mover(fen_after: str) -> str:
    return "black" if fen_after.split()[1] == "w" else "white"


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """White's lead in centipawns or mate in moves, and White's winning chances in percent."""

    cp: int | None = None
    mate: int | None = None
    chances: float


@dataclass(frozen=True, kw_only=True)
class Move:
    """A move, with the position after it."""

    uci: str
    san: str
    fen: str


@dataclass(frozen=True, kw_only=True)
class Fact:
    """A motif on the board, which `moves[ply]` brings about."""

    motif: str
    moves: list[str]
    ply: int
    arrows: list[str]


@dataclass(frozen=True, kw_only=True)
class Praise:
    """What a good move achieves."""

    text: str
    motifs: list[str]
    line: list[Move] = field(repr=False)
    facts: list[Fact] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Reason(Praise):
    """Why a move is bad. `line` starts with it, and `better` with the best move."""

    cause: str
    tactic: str | None
    ignores_threat: bool
    better: list[Move] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class ReviewedMove(Move):
    """A move with its verdict. `loss` is in points of winning chances, and `clock` in seconds."""

    eval: Assessment
    loss: float
    judgement: Literal["only_move", "sound", "inaccuracy", "mistake", "blunder"]
    missed_win: bool
    best: Move | None
    reason: Reason | None
    praise: Praise | None
    comments: list[str] = field(default_factory=list)
    clock: float | None = None

    def records(self) -> list[Record]:
        """One row."""
        said = self.reason or self.praise
        move = {"color": _mover(self.fen), "san": self.san, "uci": self.uci, "fen": self.fen}
        verdict = {"loss": self.loss, "judgement": self.judgement, "best": self.best and self.best.san}
        words = {"text": said and said.text, "motifs": " ".join(said.motifs) if said else None}
        return [move | vars(self.eval) | verdict | words | {"clock": self.clock}]


@dataclass(frozen=True, kw_only=True)
class Opening:
    """A named opening."""

    eco: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Review:
    """A judged game. `str` gives it as the command line prints it, and `pgn` has it with the notes."""

    number: int
    tags: dict[str, str]
    result: str
    opening: Opening | None
    accuracy: dict[str, float | None]
    chess960: bool = field(repr=False)
    warnings: list[str] = field(repr=False)
    fen: str = field(repr=False)
    eval: Assessment = field(repr=False)
    comments: list[str] = field(repr=False)
    turning_points: list[int] = field(repr=False)
    moves: list[ReviewedMove] = field(repr=False)
    pgn: str = field(repr=False)
    _text: str = field(repr=False)
    _shown: str = field(repr=False)
    _searches: bytes = field(repr=False)

    def records(self) -> list[Record]:
        """A row for each move."""
        game = {"game": self.number, "white": self.tags.get("White"), "black": self.tags.get("Black")}
        return [game | {"ply": ply} | row for ply, row in enumerate(records(self.moves), 1)]

    def html(self) -> str:
        """A page that needs no network."""
        return _NativeReview.page() + self._shown

    def _repr_html_(self) -> str:
        return _frame(self.html())

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Line:
    """Best play as a search sees it."""

    depth: int
    eval: Assessment
    moves: list[Move] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A searched position. `lines` has the best first, and is empty if there is no legal move."""

    fen: str
    lines: list[Line]
    nodes: int
    ending: dict[str, str] | None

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
class Puzzle:
    """`fen` is the position before the opponent's move, which is the first of `moves`."""

    id: str
    fen: str
    themes: list[str]
    moves: list[Move] = field(repr=False)
    reason: Praise = field(repr=False)
    missed_with: str | None = field(repr=False)
    ply: int = field(repr=False)
    chess960: bool = field(repr=False)
    tags: dict[str, str] = field(repr=False)
    opening: Opening | None = field(repr=False)
    _shown: str = field(repr=False)

    def records(self) -> list[Record]:
        """One row."""
        moves, themes = " ".join(move.uci for move in self.moves), " ".join(self.themes)
        return [{"id": self.id, "fen": self.fen, "moves": moves, "themes": themes, "text": self.reason.text}]

    def html(self) -> str:
        """A page to solve it on."""
        return _NativeReview.page() + self._shown

    def _repr_html_(self) -> str:
        return _frame(self.html())


@dataclass(frozen=True, kw_only=True)
class Insights:
    """What keeps going wrong for one player. Each list is a table of plain records."""

    player: str
    games: int
    total: Record
    habits: list[Record] = field(repr=False)
    motifs: list[Record] = field(repr=False)
    by_phase: list[Record] = field(repr=False)
    by_color: list[Record] = field(repr=False)
    by_clock: list[Record] = field(repr=False)
    openings: list[Record] = field(repr=False)
    won_positions: Record = field(repr=False)
    lost_positions: Record = field(repr=False)
    history: list[Record] = field(repr=False)
    _text: str = field(repr=False)
    _page: str = field(repr=False)

    def html(self) -> str:
        """A page that needs no network."""
        return self._page

    def _repr_html_(self) -> str:
        return _frame(self._page)

    def __str__(self) -> str:
        return self._text
