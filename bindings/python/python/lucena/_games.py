"""Whole games: reviews, insights and puzzles."""

from __future__ import annotations

import json
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._loading import load
from ._results import Insights, Puzzle, Review

if TYPE_CHECKING:
    import chess.pgn

Source: TypeAlias = "str | bytes | os.PathLike[str] | chess.pgn.Game | Review"
Sources: TypeAlias = "Source | Iterable[Source]"

_EXTENSIONS = (".pgn", ".gz", ".bz2", ".zst", ".zip")
# One word that ends in an extension or has a folder in it, which no move or result does.
_NAME = re.compile(r"\S*[A-Za-z]{2}(\.[a-z]{3}|[/\\]\S*)")


def _is_path(text: str) -> bool:
    is_named_like_one = text.lower().endswith(_EXTENSIONS) or _NAME.fullmatch(text)
    return "\n" not in text and bool(is_named_like_one or os.path.exists(text))


def _open(source: Sources) -> Iterator[tuple[_native.Games, bytes]]:
    """A review comes with its searches, which need not be made again."""
    if isinstance(source, Review):
        yield _native.Games.within(source.pgn.encode()), source._searches
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        yield _native.Games.at(source), b""
    elif isinstance(source, str | bytes):
        yield _native.Games.within(source.encode() if isinstance(source, str) else source), b""
    elif "chess.pgn" in sys.modules and isinstance(source, sys.modules["chess.pgn"].Game):
        yield from _open(str(source).encode())
    elif hasattr(source, "read"):
        yield from _open(source.read())
    elif isinstance(source, Iterable):
        for each in source:
            yield from _open(each)
    else:
        raise TypeError(f"games are PGN, a path or a chess.pgn.Game, not {type(source).__name__}")


def _read(games: _native.Games, skip_bad: bool) -> Iterator[_native.Game]:
    while True:
        try:
            game = games.next()
        except _native.PgnError as error:
            if not skip_bad:
                raise
            warnings.warn(str(error), stacklevel=4)
            continue
        if game is None:
            return
        yield game


def _reviews(
    reviewer: _native.Reviewer, games: Sources, player: str | None, skip_bad: bool
) -> Iterator[_native.Review]:
    # Games are numbered through all the sources, so that records of different ones stay apart.
    before = 0
    for source, searches in _open(games):
        number = 0
        for game in _read(source, skip_bad):
            number = game.number
            if player is None or game.has(player):
                yield reviewer.review(game, before + number, searches)
        before += number


def _present(native: _native.Review) -> Review:
    value, text, pgn, shown = native.formats()
    rest = {"pgn": pgn, "_text": text, "_shown": shown, "_searches": native.searches()}
    return load(Review, json.loads(value) | rest)


def review(
    games: Sources,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    skip_bad: bool = False,
) -> Iterator[Review]:
    """Yields each game as its review is finished.

    `games` is PGN, the path of a file, archive or folder, a python-chess game, or a list of those.
    At most one limit is given, for each position. A game that cannot be read raises `PgnError`,
    or with `skip_bad` gives a warning.
    """
    return map(_present, _reviews(_native.Reviewer((depth, nodes, time)), games, None, skip_bad))


def insights(
    games: Sources,
    *,
    player: str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    skip_bad: bool = False,
) -> Insights:
    """Sums up a player, by default the one who is in all the games. Reviews may be given as games."""
    survey = _native.Survey(player)
    for each in _reviews(_native.Reviewer((depth, nodes, time)), games, player, skip_bad):
        survey.add(each)
    value, text, page = survey.finish()
    return load(Insights, json.loads(value) | {"_text": text, "_page": page})


def puzzles(
    games: Sources,
    *,
    player: str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    skip_bad: bool = False,
) -> Iterator[Puzzle]:
    """Yields the puzzles in one player's errors, or in everyone's. Reviews may be given as games."""
    reviewer, seen, has_games = _native.Reviewer((depth, nodes, time)), set(), False
    for each in _reviews(reviewer, games, player, skip_bad):
        has_games = True
        for value, shown in reviewer.puzzles(each, player):
            puzzle = load(Puzzle, json.loads(value) | {"_shown": shown})
            if puzzle.id not in seen:
                seen.add(puzzle.id)
                yield puzzle
    if player is not None and not has_games:
        raise ValueError(f"no game has {player} as White or Black")
