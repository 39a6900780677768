"""One player's many games: fetching them, and their insights, drills and openings."""

from __future__ import annotations

import datetime
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _model, _native
from ._games import Results, admitted, listed
from ._loading import load
from ._results import Insights, Record, frame
from ._sources import Sources, read, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

Day: TypeAlias = "str | datetime.date"
FilePath: TypeAlias = "str | os.PathLike[str]"
Grade: TypeAlias = Literal["again", "hard", "good"]


class Options(TypedDict, total=False):
    """Which games to use, how to read them, and how hard to search them."""

    player: str | Iterable[str] | None
    since: Day | None
    until: Day | None
    speed: str | Iterable[str] | None
    color: str | None
    last: int | None
    depth: int | None
    nodes: int | None
    time: float | None
    skip_bad: bool
    language: str | None
    encoding: str | None


@dataclass(frozen=True, kw_only=True)
class Drill(_model.Drill):
    """A question about a position from the player's own games."""

    _json: str = field(repr=False)

    def answer(self, answer: str | Sequence[str], *, depth: int | None = None) -> _model.Feedback:
        """Judges a move, `safe` or `unsafe`, or in a game against the engine all the moves so far."""
        feedback = _native.answer(self._json, listed(answer), (depth, None, None))
        return load(_model.Feedback, json.loads(feedback))

    def record(self, grade: Grade, progress: FilePath, *, now: datetime.datetime | None = None) -> None:
        """Adds how it went to a file of progress, which the command and the app can use too."""
        _native.record(progress, self.id, grade, _milliseconds(now))

    def records(self) -> list[Record]:
        """One row."""
        columns = ["id", "kind", "habit", "fen", "color", "prompt", "game_id", "ply", "state"]
        return [{name: getattr(self, name) for name in columns} | {"accepted": " ".join(self.accepted)}]


@dataclass(frozen=True, kw_only=True)
class Openings:
    """A player's opening tree. `str` gives it as the command line prints it."""

    positions: list[_model.OpeningPosition] = field(repr=False)
    _text: str = field(repr=False)
    _page: str = field(repr=False)

    def records(self) -> list[Record]:
        """A row for each move of each position."""
        return [
            {"color": position.color, "fen": position.fen, "line": position.line}
            | {name: getattr(move, name) for name in ["san", "uci", "games", "finished", "score", "errors"]}
            | vars(move.eval)
            for position in self.positions
            for move in position.moves
        ]

    def html(self) -> str:
        """A page that needs no network."""
        return self._page

    def _repr_html_(self) -> str:
        return frame(self._page)

    def __str__(self) -> str:
        return self._text


def _milliseconds(time: datetime.datetime | None) -> int:
    return int((time or datetime.datetime.now(datetime.timezone.utc)).timestamp() * 1000)


def _day(day: Day | None) -> str | None:
    return day.strftime("%Y-%m-%d") if isinstance(day, datetime.date) else day


def _history(games: Sources, options: Options, repertoire: Sources | None = None) -> _native.History:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    limits = (options.get("depth"), options.get("nodes"), options.get("time"))
    names = listed(options.get("player"))
    since, until = _day(options.get("since")), _day(options.get("until"))
    choice = (since, until, listed(options.get("speed")), options.get("color"), options.get("last"))
    reader = _native.Reader(options.get("language"), options.get("encoding"))
    reader.choose(choice)
    chapters = [] if repertoire is None else list(read(_native.Reader(None, None), repertoire, False))
    for chapter in chapters:
        chapter.warn()
    history = _native.History(limits, names, choice, [chapter.game for chapter in chapters])
    entries = admitted(_native.Selection(names), read(reader, games, options.get("skip_bad", False)))
    if options.get("last"):
        every = list(entries)
        entries = (every[place] for place in history.latest([entry.game for entry in every]))
    for entry in entries:
        history.add(entry.game, entry.searches)
    return history


def import_games(
    sources: str | Iterable[str], path: FilePath, *, since: Day | None = None, last: int | None = None
) -> int:
    """Adds to a PGN file the games that it lacks, and returns how many.

    A source is `lichess:NAME`, `chesscom:NAME`, or a link to a Lichess game or study. If this raises
    `OSError`, the games that had come are in the file.
    """
    added, notes = _native.import_games(listed(sources), path, (_day(since), None, [], None, last))
    for note in notes:
        warn(note)
    return added


def insights(games: Sources, **options: Unpack[Options]) -> Insights:
    """Sums up a player, who may have several names. By default it is the one who is in all the games.

    Reviews may be given as games.
    """
    line, text, page = _history(games, options).insights()
    return load(Insights, json.loads(line) | {"_text": text, "_page": page})


def openings(
    games: Sources, *, repertoire: Sources | None = None, moves: int = 15, **options: Unpack[Options]
) -> Openings:
    """A player's opening tree, from the first `moves` of each game."""
    lines, text, page = _history(games, options, repertoire).openings(moves)
    positions = [load(_model.OpeningPosition, json.loads(line)) for line in lines.split("\n") if line]
    return Openings(positions=positions, _text=text, _page=page)


def drills(
    games: Sources,
    *,
    habit: str | None = None,
    repertoire: Sources | None = None,
    progress: FilePath | None = None,
    now: datetime.datetime | None = None,
    **options: Unpack[Options],
) -> Iterator[Drill]:
    """Yields a player's drills: those that are due, then the new ones, then those for later."""
    history = _history(games, options, repertoire)
    history.list_drills(habit, progress, _milliseconds(now))
    return Results(load(Drill, json.loads(line) | {"_json": line}) for line in iter(history.next_drill, None))
