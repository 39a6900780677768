"""Generated from crates/lucena-coach/src/model. Do not edit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict


@dataclass(frozen=True, kw_only=True)
class GameReview:
    """A game with all its moves judged."""

    number: int
    """Its place in its file, from 1."""
    id: str
    """Its identity, which is the same in every copy of the game, reviewed or not."""
    tags: dict[str, str]
    """Its tags by name."""
    player_ids: PlayerIds
    """Who played it."""
    result: str
    """Such as `1-0`, or `*` if there is none."""
    date: str | None
    """When it was played: `2024-09-05`, or `2024-09` or `2024` if no more is known."""
    speed: str | None
    """`bullet`, `blitz`, `rapid`, `classical` or `correspondence`, if its time control is known."""
    chess960: bool
    """Whether it is played by the rules of Chess960."""
    opening: Opening | None
    """That of its last named position."""
    warnings: list[str]
    """What the reader had to guess or leave out."""
    fen: str
    """The position before the first move."""
    eval: Assessment
    """How it stood at the start."""
    comments: list[str]
    """What its author wrote before the first move."""
    accuracy: Accuracy
    """How well each side played."""
    turning_points: list[int]
    """The indexes in `moves` of the few errors that did most to decide it."""
    moves: list[ReviewedMove] = field(repr=False)
    """Its main line."""
    variations_left_out: int
    """How many of its variations were not reviewed."""


class PlayerIds(TypedDict):
    """The players' names, made the same whatever their letter case, accents or order of words."""

    white: str | None
    """It is null if the game does not name White."""
    black: str | None
    """It is null if the game does not name Black."""


@dataclass(frozen=True, kw_only=True)
class Opening:
    """A named opening."""

    eco: str
    """Its code in the Encyclopaedia of Chess Openings, such as `B90`."""
    name: str
    """Such as `Sicilian Defense: Najdorf Variation`."""


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """How a position stands, from White's side. It has either `cp` or `mate`."""

    cp: int | None = None
    """White's lead in centipawns."""
    mate: int | None = None
    """The moves to mate: negative if Black gives it, and 0 after checkmate."""
    chances: float
    """White's winning chances in percent."""


class Accuracy(TypedDict):
    """Each side's accuracy from 0 to 100, by Lichess's formula."""

    white: float | None
    """It is null if White made no move."""
    black: float | None
    """It is null if Black made no move."""


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """A move with its verdict."""

    uci: str
    """It is `0000` for a null move. Castling is king-takes-rook only in Chess960."""
    san: str
    """In Standard Algebraic Notation."""
    fen: str
    """The position after it."""
    phase: str
    """`opening`, `middlegame` or `endgame`: the part of the game that it was played in."""
    eval: Assessment
    """How the position stands after it."""
    loss: float
    """The percentage points of winning chances that it gave up."""
    judgement: Judgement
    """The verdict."""
    missed_win: bool
    """Whether it is an error that left a won position unclear, or let a short mate go."""
    best: Move | None
    """The engine's choice."""
    reason: Reason | None
    """Why the best move is better."""
    praise: Praise | None
    """What the move achieves."""
    book: Opening | None
    """The named opening that it reaches."""
    variations: list[list[ReviewedMove]] = field(default_factory=list, repr=False)
    """The lines that the game gives instead of it, if they were reviewed."""
    comments: list[str]
    """What the game's author wrote after it."""
    clock: float | None
    """The seconds left after it."""
    summary: str | None = None
    """The verdict and its explanation in words. Only a move that was asked about has it."""
    fault: str | None = None
    """What is wrong with it, without naming a better move. Only an error that was asked about has it."""


Judgement = Literal["only_move", "sound", "inaccuracy", "mistake", "blunder"]


@dataclass(frozen=True, kw_only=True)
class Move:
    """A move, with the position after it."""

    uci: str
    """It is `0000` for a null move. Castling is king-takes-rook only in Chess960."""
    san: str
    """In Standard Algebraic Notation."""
    fen: str
    """The position after it."""


@dataclass(frozen=True, kw_only=True)
class Reason:
    """Why a move is worse than the best."""

    text: str
    """A few sentences, which name the better move."""
    cause: str
    """The kind of fault, such as `allows_mate`. New kinds may be added."""
    tactic: str | None
    """The tactic behind it, such as `fork`."""
    ignores_threat: bool
    """Whether the opponent was already threatening what the move allows."""
    line: list[Move] = field(repr=False)
    """The move, and the play that follows it."""
    better: list[Move] = field(repr=False)
    """The best move, and the play that follows that."""
    motifs: list[str]
    """The motifs of `facts`, each once."""
    facts: list[Fact] = field(repr=False)
    """What the text is made from, with the deciding fact first."""
    claims: list[Claim] = field(repr=False)
    """What the text claims, with the main claim first. It is empty if nothing was proved."""
    habit: str | None
    """The habit that it points to, such as `hanging_pieces`. It is null if nothing was proved."""


@dataclass(frozen=True, kw_only=True)
class Fact:
    """A motif on the board."""

    motif: str
    """Spelt as Lichess spells its puzzle themes, such as `backRankMate`."""
    moves: list[str]
    """The line that it arises in, in UCI, from the position before the move that is judged."""
    ply: int
    """The index in `moves` of the move that brings it about."""
    arrows: list[str]
    """Such as `c7a8`, for the position after that move. `e4e4` marks a square."""


@dataclass(frozen=True, kw_only=True)
class Claim:
    """One thing that a reason says, and its proof."""

    kind: str
    """`allows` if it is about the move played, and `misses` if it is about the better move."""
    share: float
    """The part of the move's loss that it was shown to account for, from 0 to 1."""
    lines: list[ClaimLine] = field(repr=False)
    """The lines that show it."""


@dataclass(frozen=True, kw_only=True)
class ClaimLine:
    """A line that shows a claim."""

    role: str
    """`main`, `defence` (the natural defence, and why it fails) or `comparison` (the same reply after the better move)."""
    moves: list[Move] = field(repr=False)
    """From the position before the move that is judged."""


@dataclass(frozen=True, kw_only=True)
class Praise:
    """What a good move achieves."""

    text: str
    """A sentence or two."""
    line: list[Move] = field(repr=False)
    """The move, and the play that follows it."""
    motifs: list[str]
    """The motifs of `facts`, each once."""
    facts: list[Fact] = field(repr=False)
    """What the text is made from, with the deciding fact first."""


@dataclass(frozen=True, kw_only=True)
class Insights:
    """What keeps going wrong for one player."""

    player: str
    """The player's name, or their names with a slash between them."""
    games: int
    """How many games were counted."""
    total: Tally
    """All the player's moves."""
    habits: list[Habit] = field(repr=False)
    """Every kind of error that was made, the costliest first."""
    time_trouble: Tally
    """The moves made with seconds left. Their errors count towards no habit."""
    motifs: list[MotifCount] = field(repr=False)
    """The motifs in the errors, the commonest first."""
    openings: list[OpeningTally] = field(repr=False)
    """The most played openings."""
    won_positions: WonPositions
    """The games that the player stood to win."""
    lost_positions: LostPositions
    """The games that the player stood to lose."""
    history: list[HistoryEntry] = field(repr=False)
    """Each game, the oldest first."""
    by_phase: list[Tally] = field(repr=False)
    """The moves in the opening, the middlegame and the endgame."""
    by_color: list[Tally] = field(repr=False)
    """The moves as White and as Black."""
    by_clock: list[Tally] = field(repr=False)
    """The moves by the time left after them."""


class Tally(TypedDict):
    """Some of the player's moves."""

    name: str
    """Which ones."""
    moves: int
    """How many."""
    errors: int
    """The inaccuracies, mistakes and blunders among them."""
    blunders: int
    """The blunders among them."""
    points: float
    """The winning chances that the errors gave up, in whole games."""
    too_few: bool
    """Whether the count is too small to mean much."""


class Habit(TypedDict):
    """A kind of error."""

    id: str
    """Its name for programs, such as `hanging_pieces`. Its drills have the same."""
    title: str
    """Its name."""
    advice: str
    """What to do about it at the board."""
    errors: int
    """How many errors are of this kind."""
    points: float
    """The winning chances that they gave up, in whole games. An error that is too deep for the player's rating counts for little."""
    too_few: bool
    """Whether the count is too small to mean much."""
    trend: dict[str, Any]
    """Whether it is going away."""
    examples: list[Example]
    """The costliest of them."""


@dataclass(frozen=True, kw_only=True)
class Trend:
    """How a habit has changed."""

    direction: Direction
    """It is `unclear` if the change could be luck."""
    text: str
    """All of this in a sentence or two."""
    unit: str
    """What a chance is: `threats`, `chances` or `moves`."""
    before: Period | None
    """The games before the latest change, or if there is none, some earlier games. It is null if there are too few games to compare."""
    after: Period
    """The games since then."""
    periods: list[Period] = field(repr=False)
    """All the games, by month or else in equal groups, for a plot."""


Direction = Literal["better", "worse", "unclear"]


@dataclass(frozen=True, kw_only=True)
class Period:
    """Some games in a row, and how often a habit showed in them."""

    label: str
    """Such as `October 2024` or `games 1 to 40`."""
    first_date: str | None
    """The date of its first game, as `2024.10.05`."""
    games: int
    """How many games."""
    chances: int
    """How often the player could have gone wrong in this way."""
    failures: int
    """How often they did."""


class Example(TypedDict):
    """One error, to be shown on a board."""

    game: str
    """The game's players and date."""
    game_id: str
    """The game's `id`."""
    ply: int
    """The half-moves of the game before the error."""
    chess960: bool
    """Whether the game is one of Chess960."""
    fen: str
    """The position before the error."""
    eval: dict[str, Any]
    """How that position stood."""
    move: dict[str, Any]
    """The error."""


class MotifCount(TypedDict):
    """How often a motif was part of an error."""

    motif: str
    """Spelt as Lichess spells its puzzle themes, such as `backRankMate`."""
    name: str
    """In words, such as `back rank mate`."""
    made: int
    """The errors that allowed it."""
    missed: int
    """The errors that missed it."""
    too_few: bool
    """Whether the count is too small to mean much."""


class OpeningTally(TypedDict):
    """The games in one family of openings with one colour. Its `too_few` goes by the games."""

    name: str
    """Which ones."""
    moves: int
    """How many."""
    errors: int
    """The inaccuracies, mistakes and blunders among them."""
    blunders: int
    """The blunders among them."""
    points: float
    """The winning chances that the errors gave up, in whole games."""
    too_few: bool
    """Whether the count is too small to mean much."""
    color: Color
    """The player's side."""
    games: int
    """How many games."""
    finished: int
    """How many of them have a result."""
    score: float
    """The player's score in those."""
    first_error: FirstError | None
    """The early move that was most often a game's first error."""


Color = Literal["white", "black"]


class FirstError(TypedDict):
    """A move that was the first error of some games."""

    times: int
    """In how many games."""
    example: Example
    """One of them."""


class WonPositions(TypedDict):
    """The finished games in which the player's chances once reached 80%."""

    games: int
    """How many there are."""
    won: int
    """How many of them were won."""
    too_few: bool
    """Whether the count is too small to mean much."""


class LostPositions(TypedDict):
    """The finished games in which the player's chances once fell to 20%."""

    games: int
    """How many there are."""
    saved: int
    """How many of them were drawn or won."""
    too_few: bool
    """Whether the count is too small to mean much."""


class HistoryEntry(TypedDict):
    """How the player did in one game."""

    date: str
    """As `2024.01.31 18:05:00`, or as much of it as the game gives."""
    accuracy: float | None
    """From 0 to 100."""
    score: float | None
    """1 for a win, 0.5 for a draw and 0 for a loss."""


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A position from a game, and the one way to win from it."""

    id: str
    """The same for the same position and moves."""
    fen: str
    """The position before the opponent's move."""
    chess960: bool
    """Whether the game is one of Chess960."""
    moves: list[Move] = field(repr=False)
    """The opponent's move, and then the solver's moves and the replies in turn."""
    themes: list[str]
    """Spelt as Lichess spells them."""
    reason: Praise
    """What the solution achieves, from the position after the opponent's move."""
    missed_with: str | None
    """The move that was played in the game instead, in SAN, if the solution was missed."""
    is_opponents_side: bool
    """Whether the solver has the side of the player's opponent, and punishes the player's error."""
    error: str
    """Which error led here, in a sentence."""
    url: str | None
    """The game on the web, at this position if the site allows."""
    ply: int
    """The half-moves of the game before the solver's first."""
    tags: dict[str, str]
    """The game's tags."""
    opening: Opening | None
    """The game's opening."""


@dataclass(frozen=True, kw_only=True)
class Drill:
    """A question about a position from the player's own games."""

    id: str
    """The same for the same question about the same position, with any game, engine or release."""
    kind: DrillKind
    """What it asks."""
    habit: str
    """The `id` of a habit, or else `time_trouble`, `repertoire` or `other`."""
    habit_title: str
    """The same in words."""
    fen: str
    """The position. In a `threat` it has the opponent to move."""
    color: Color
    """The player's side."""
    chess960: bool
    """Whether the game is one of Chess960."""
    accepted: list[str]
    """Right answers in UCI, the best first. Any other move is judged when it is tried. It is empty if the answer is not one move."""
    prompt: str
    """The question."""
    hint: str
    """Some help."""
    hint_square: str | None
    """The square of the piece that should move."""
    solution: str
    """The answer and its reason."""
    last_move: str | None
    """The move that led to the position, in UCI."""
    candidate: Move | None
    """The move whose `safety` is in question."""
    is_safe: bool | None
    """Whether that move is safe."""
    mistake: ReviewedMove | None
    """The error that was made in the game, from the position with the player to move."""
    game: str | None
    """The game's players and date."""
    game_id: str | None
    """The game's `id`."""
    ply: int
    """The half-moves before the position."""
    url: str | None
    """The game on the web, at this position if the site allows."""
    state: DrillState
    """Whether to ask it now."""
    due: int | None
    """When to ask it again, if it has been asked."""


DrillKind = Literal["threat", "safety", "better_move", "convert", "hold", "repertoire"]


DrillState = Literal["due", "new", "later"]


@dataclass(frozen=True, kw_only=True)
class DrillCounts:
    """How many drills there are."""

    due: int
    """Those that should be asked again now."""
    new: int
    """Those that have never been asked."""
    later: int
    """The rest."""
    next_due: int | None
    """When the first of the rest will be due."""


@dataclass(frozen=True, kw_only=True)
class Feedback:
    """What comes of an answer to a drill."""

    outcome: Outcome
    """Whether it was right."""
    text: str
    """The same in words. After a wrong move it has that move's own reason, and not the answer."""
    move: ReviewedMove | None
    """The move that was tried, if the engine was asked about it."""
    reply: Move | None
    """The engine's next move, in a game against it."""


Outcome = Literal["right", "wrong", "continue"]


@dataclass(frozen=True, kw_only=True)
class OpeningPosition:
    """A position in a player's openings, by whichever order of moves it came."""

    color: Color
    """The player's side. Each side has a tree of its own."""
    fen: str
    """The position. A move leads to the one whose first four fields are the same."""
    games: int
    """How many games reached it."""
    finished: int
    """How many of them have a result."""
    score: float
    """The player's score in those: 1 for a win and 0.5 for a draw."""
    eval: Assessment
    """How it stands."""
    moves: list[OpeningMove] = field(repr=False)
    """What was played here, the commonest first."""
    player: str
    """The player's name."""
    line: str
    """One way to reach it, such as `1. e4 c5 2. c3`."""
    ply: int
    """The half-moves of that line."""
    opening: Opening | None
    """The last named position on that line."""
    weak_spot: WeakSpot | None
    """What the player does badly here, if it is one of the worst places."""
    repertoire: list[str]
    """The repertoire's moves here, in UCI."""
    departures: list[Departure] = field(repr=False)
    """The games that left the repertoire here."""


@dataclass(frozen=True, kw_only=True)
class OpeningMove:
    """A move in a player's openings, by either side."""

    uci: str
    """It is `0000` for a null move. Castling is king-takes-rook only in Chess960."""
    san: str
    """In Standard Algebraic Notation."""
    fen: str
    """The position after it."""
    games: int
    """In how many games it was played."""
    finished: int
    """How many of them have a result."""
    score: float
    """The player's score in those."""
    eval: Assessment
    """How the position stands after it."""
    errors: int
    """In how many games it was an error of the player's."""
    reason: str | None
    """Why it is an error."""


@dataclass(frozen=True, kw_only=True)
class WeakSpot:
    """A place where the player scores badly, or keeps going wrong."""

    rank: int
    """From 1 for the one that has cost most."""
    text: str
    """The line, and what goes wrong in it."""


@dataclass(frozen=True, kw_only=True)
class Departure:
    """The move with which a game left the repertoire."""

    game: str
    """The game's players and date."""
    game_id: str
    """The game's `id`."""
    by: Mover | None
    """Who left it. It is null if the game followed the repertoire to the end of a line."""
    move: str | None
    """The move, in SAN. It is null if the game ended here."""
    text: str
    """The same in a sentence."""


Mover = Literal["player", "opponent"]


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A searched position."""

    fen: str
    """The position."""
    lines: list[AnalysedLine] = field(repr=False)
    """The best first. There are none if there is no legal move."""
    nodes: int
    """The positions that the search visited."""
    ending: Ending | None
    """How the game has ended, if it has."""
    threat: str | None
    """The mate or the material that the opponent would get if it were their move, in words."""
    terms: dict[str, int]
    """White's lead in each term of the classical evaluation, in centipawns."""
    why: ReviewedMove | None
    """The verdict on the move that was asked about."""
    comparison: Comparison | None
    """Why one of two moves that were asked about is better."""
    plans: Plans | None
    """What each side is playing for, if that was asked."""


@dataclass(frozen=True, kw_only=True)
class AnalysedLine:
    """Best play as a search sees it."""

    depth: int
    """In plies."""
    eval: Assessment
    """How the position stands with this line."""
    moves: list[Move] = field(repr=False)
    """At least one."""


class Ending(TypedDict):
    """How a game has ended."""

    text: str
    """In words."""
    result: str
    """`1-0`, `0-1` or `1/2-1/2`."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Two moves in one position."""

    better: ReviewedMove
    """The one with the higher score, with its own verdict."""
    worse: ReviewedMove
    """The other."""
    text: str
    """Which is better and why, in words."""
    reason: Reason | None
    """Why `worse` is worse than `better`. It is null if they are about equally good."""


@dataclass(frozen=True, kw_only=True)
class Plans:
    """What each side is playing for. All of it is empty where tactics decide."""

    structure: Named | None
    """The pawn structure, if it has a name."""
    ending: Named | None
    """The textbook ending, with its method."""
    white: list[Idea] = field(repr=False)
    """White's ideas, with the most important first."""
    black: list[Idea] = field(repr=False)
    """Black's ideas."""


@dataclass(frozen=True, kw_only=True)
class Named:
    """A position that the textbooks have a name for."""

    name: str
    """Such as `Carlsbad structure` or `Lucena position`."""
    text: str
    """What marks it, or how it is played."""


@dataclass(frozen=True, kw_only=True)
class Idea:
    """One thing that a side is playing for."""

    kind: str
    """`plan`, `pawn_break`, `pawn_advance`, `route` or `worst_piece`. New kinds may be added."""
    text: str
    """A sentence."""
    arrows: list[str]
    """Such as `c7c5`, for the position as it stands."""
