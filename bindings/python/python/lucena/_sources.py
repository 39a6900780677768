"""The many things that Python programs hold games in."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._results import Review

if TYPE_CHECKING:
    import chess.pgn

Source: TypeAlias = "str | bytes | os.PathLike[str] | chess.pgn.Game | Review"
Sources: TypeAlias = "Source | Iterable[Source]"

_EXTENSIONS = (".pgn", ".gz", ".bz2", ".xz", ".zst", ".zip", ".json", ".ndjson", ".jsonl")
# One word that ends in an extension or has a folder in it, which no move or result does.
_FILE_NAME = re.compile(r"\S*[A-Za-z]{2}(\.[a-z]{3}|[/\\]\S*)")


@dataclass(frozen=True)
class Entry:
    """A game, and what its source knew about it."""

    game: _native.Game
    searches: bytes | None
    source_warnings: list[str]

    def warn(self) -> None:
        for message in self.game.warnings + self.source_warnings:
            warn(message)


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    level = 1
    while sys._getframe(level).f_back and sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(message, stacklevel=level + 1)


def read(reader: _native.Reader, source: Sources, skip_bad: bool) -> Iterator[Entry]:
    searches = None
    source_warnings = []
    if isinstance(source, Review):
        reader.open_text(source.pgn, source.number)
        searches = source._searches
    elif isinstance(source, str) and len(source.split()) == 1 and reader.open_remote(source):
        pass
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        reader.open_path(source)
    elif isinstance(source, str):
        reader.open_text(source, None)
    elif isinstance(source, bytes):
        reader.open_bytes(source)
    elif "chess.pgn" in sys.modules and isinstance(source, sys.modules["chess.pgn"].Game):
        reader.open_text(str(source), None)
        players = f"{source.headers.get('White')} - {source.headers.get('Black')}"
        source_warnings = [f"python-chess read only a part of {players}: {error}" for error in source.errors]
    elif hasattr(source, "read"):
        text = source.read()
        yield from read(reader, text, skip_bad)
        return
    elif isinstance(source, Iterable):
        for each in source:
            yield from read(reader, each, skip_bad)
        return
    else:
        raise TypeError(f"games are PGN, a path or a chess.pgn.Game, not {type(source).__name__}")
    for game in _games(reader, skip_bad):
        yield Entry(game, searches, source_warnings)
    for note in reader.take_notes():
        warn(note)


def _games(reader: _native.Reader, skip_bad: bool) -> Iterator[_native.Game]:
    while True:
        try:
            game = reader.next()
        except _native.PgnError as error:
            if not skip_bad:
                raise
            warn(str(error))
            continue
        if game is None:
            return
        yield game


def _is_path(text: str) -> bool:
    is_named_like_one = text.lower().endswith(_EXTENSIONS) or _FILE_NAME.fullmatch(text)
    return "\n" not in text and bool(is_named_like_one or os.path.exists(text))
