"""Whole games: reviews and puzzles."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TypeVar

from . import _native
from ._loading import load
from ._parallel import in_order
from ._results import Puzzle, Review
from ._sources import Entry, Sources, read, warn

T = TypeVar("T")


class Results(Iterator[T]):
    """A generator that has raised looks finished from then on. This keeps raising instead."""

    def __init__(self, results: Iterator[T]) -> None:
        self._results = results
        self._failure: BaseException | None = None

    def __next__(self) -> T:
        if self._failure is not None:
            raise RuntimeError("this work was interrupted before its end; start it again") from self._failure
        try:
            return next(self._results)
        except StopIteration:
            raise
        except BaseException as failure:
            self._failure = failure
            raise


def listed(texts: str | Iterable[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or [])


def _with_warnings(entries: Iterator[Entry]) -> Iterator[Entry]:
    for entry in entries:
        entry.warn()
        yield entry


def admitted(selection: _native.Selection, entries: Iterator[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if selection.admit(entry.game):
            entry.warn()
            yield entry
    for note in selection.notes():
        warn(note)


def review(
    games: Sources,
    *,
    player: str | Iterable[str] | None = None,
    variations: bool = False,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    threads: int | None = None,
    skip_bad: bool = False,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[Review]:
    """Yields the games' reviews in order. It makes `threads` at once, by default one for each core.

    `games` is PGN, the path of a file, archive or folder, a python-chess game, or a list of those.
    At most one limit is given, for each position. A game that cannot be read raises `PgnError`,
    or with `skip_bad` gives a warning. With `player`, only that side gets remarks. Variations are
    reviewed in games without a result, and with `variations` in all.
    """
    reviewers = _native.Reviewers((depth, nodes, time), threads, listed(player), variations)
    entries = _with_warnings(read(_native.Reader(language, encoding), games, skip_bad))

    def review_one(entry: Entry) -> Review:
        (line, text, pgn, page_data), searches = reviewers.review(entry.game, entry.searches)
        fields = json.loads(line)
        fields["warnings"] += entry.source_warnings
        return load(Review, fields | {"pgn": pgn, "_text": text, "_shown": page_data, "_searches": searches})

    return Results(in_order(review_one, entries, reviewers.threads, reviewers.cancel))


def split(
    games: Sources, *, skip_bad: bool = False, language: str | None = None, encoding: str | None = None
) -> Iterator[str]:
    """Yields each game as PGN, without reviewing it. Use it to share out an archive among machines."""
    entries = _with_warnings(read(_native.Reader(language, encoding), games, skip_bad))
    return Results(entry.game.pgn() for entry in entries)


def puzzles(
    games: Sources,
    *,
    player: str | Iterable[str] | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    skip_bad: bool = False,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[Puzzle]:
    """Yields the puzzles in one player's errors, or in everyone's. Reviews may be given as games."""
    names = listed(player)
    work = _native.Work((depth, nodes, time), names)
    entries = admitted(_native.Selection(names), read(_native.Reader(language, encoding), games, skip_bad))
    return Results(
        load(Puzzle, json.loads(line) | {"_shown": page_data})
        for entry in entries
        for line, page_data in work.puzzles(entry.game, entry.searches)
    )
