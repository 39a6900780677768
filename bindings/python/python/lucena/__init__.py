"""A strong, fast chess engine that says why a move is good or bad.

>>> game, = review("1. f3 e5 2. g4 Qh4#")
>>> game.moves[2].judgement
'blunder'
"""

from ._engine import Engine, why
from ._games import puzzles, review, split
from ._model import AnalysedLine as Line
from ._model import Assessment, Fact, Feedback, Move, Opening, OpeningPosition, Praise, Reason
from ._native import VERSION, PgnError
from ._practice import Drill, Openings, drills, import_games, insights, openings
from ._results import Analysis, Insights, Puzzle, Review, ReviewedMove, records

__version__ = VERSION
__all__ = [
    "Analysis",
    "Assessment",
    "Drill",
    "Engine",
    "Fact",
    "Feedback",
    "Insights",
    "Line",
    "Move",
    "Opening",
    "OpeningPosition",
    "Openings",
    "PgnError",
    "Praise",
    "Puzzle",
    "Reason",
    "Review",
    "ReviewedMove",
    "drills",
    "import_games",
    "insights",
    "openings",
    "puzzles",
    "records",
    "review",
    "split",
    "why",
]
