"""A strong, fast chess engine that says why a move is good or bad.

>>> game, = review("1. f3 e5 2. g4 Qh4#")
>>> game.moves[2].judgement
'blunder'
"""

from ._engine import Engine, why
from ._games import insights, puzzles, review, split
from ._model import AnalysedLine as Line
from ._model import Assessment, Fact, Move, Opening, Praise, Reason
from ._native import VERSION, PgnError
from ._results import Analysis, Insights, Puzzle, Review, ReviewedMove, records

__version__ = VERSION
__all__ = [
    "Analysis",
    "Assessment",
    "Engine",
    "Fact",
    "Insights",
    "Line",
    "Move",
    "Opening",
    "PgnError",
    "Praise",
    "Puzzle",
    "Reason",
    "Review",
    "ReviewedMove",
    "insights",
    "puzzles",
    "records",
    "review",
    "split",
    "why",
]
