//! From winning chances to verdicts. `docs/review.md` gives these formulas to users.

use lucena_chess::{Color, Move, Position};

use crate::{Assessment, Opening, Praise, Reason, Record};

/// The chances, in percent, from which a side is winning.
const WINNING: f64 = 70.0;
/// A win counts as missed when the chances fall below this.
const UNCLEAR: f64 = 60.0;
const MOST_TURNING_POINTS: usize = 3;

/// How good a move was. It displays in words, such as `only move`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Judgement {
    /// The best move, where any other would have been a blunder, and no obvious capture.
    #[strum(to_string = "only move")]
    OnlyMove,
    /// A move that gave up less than 5 points of winning chances, or less than 10 if it is a move of
    /// a named opening.
    Sound,
    /// One that gave up 5 or more, let a short mate go, or gave away a piece in a won game.
    Inaccuracy,
    /// One that gave up 10 or more.
    Mistake,
    /// One that gave up 15 or more.
    Blunder,
}

fn lets_short_mate_go(mover: Color, before: Assessment, after: Assessment) -> bool {
    matches!((before.mate_by(mover), after.mate_by(mover)), (Some(..=3), None))
}

impl Judgement {
    /// For a move by `mover` that turned `before` into `after`.
    pub(crate) fn of(mover: Color, before: Assessment, after: Assessment) -> Self {
        match before.chances(mover) - after.chances(mover) {
            15.0.. => Self::Blunder,
            10.0.. => Self::Mistake,
            5.0.. => Self::Inaccuracy,
            _ if lets_short_mate_go(mover, before, after) => Self::Inaccuracy,
            _ => Self::Sound,
        }
    }

    /// Whether this is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self > Self::Sound
    }

    /// What is printed after the move, such as `??`.
    pub fn sign(self) -> &'static str {
        match self {
            Self::OnlyMove => "!",
            Self::Sound => "",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// The same as a numeric annotation glyph of PGN.
    pub fn glyph(self) -> Option<u8> {
        match self {
            Self::OnlyMove => Some(1),
            Self::Sound => None,
            Self::Inaccuracy => Some(6),
            Self::Mistake => Some(2),
            Self::Blunder => Some(4),
        }
    }
}

/// What there is to say about one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// Where it was played.
    pub position: Position,
    /// The move. `None` is a null move, which is not judged.
    pub played: Option<Move>,
    /// The engine's choice.
    pub best: Option<Move>,
    /// How the position stood with best play.
    pub before: Assessment,
    /// How it stands after the move.
    pub after: Assessment,
    /// The verdict.
    pub judgement: Judgement,
    /// Why the best move is better. Every error has one, and so has a move that gives away a piece
    /// or allows a short mate when the game is already decided.
    pub reason: Option<Reason>,
    /// What it achieves, if it is an only move, a sound sacrifice or a gambit. Any good move that
    /// is asked about may have it.
    pub praise: Option<Praise>,
    /// The named opening that it reaches.
    pub book: Option<Opening>,
    /// The lines that the game gives instead of it, in their order. It is empty unless they were
    /// reviewed.
    pub variations: Vec<Vec<MoveReview>>,
}

/// Two moves in one position, each with its own verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveComparison {
    /// The one with the higher score.
    pub better: MoveReview,
    /// The other.
    pub worse: MoveReview,
    /// Why that is worse. `None` if they are too close to tell apart.
    pub reason: Option<Reason>,
}

impl MoveReview {
    /// The points of winning chances that the move gave up.
    pub fn loss(&self) -> f64 {
        let (before, after) = self.chances();
        if self.played.is_none() || self.played == self.best {
            0.0
        } else {
            (before - after).max(0.0)
        }
    }

    /// Whether this is an error that left a won position unclear, or let a short mate go.
    pub fn misses_win(&self) -> bool {
        let mover = self.position.turn();
        let (before, after) = self.chances();
        self.judgement.is_error()
            && (before >= WINNING && after < UNCLEAR
                || lets_short_mate_go(mover, self.before, self.after))
    }

    fn chances(&self) -> (f64, f64) {
        (self.before.chances(self.position.turn()), self.after.chances(self.position.turn()))
    }

    /// Whether this is a mistake or blunder that changed who, if anyone, was winning.
    fn turns_game(&self) -> bool {
        let state = |chances: f64| (chances >= WINNING, chances <= 100.0 - WINNING);
        self.judgement >= Judgement::Mistake && state(self.chances().0) != state(self.chances().1)
    }
}

/// A game with all its moves judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game as it was given.
    pub record: Record,
    /// How it stood at the start.
    pub start: Assessment,
    /// One for each move of its main line.
    pub moves: Vec<MoveReview>,
    /// How many of its variations were not reviewed, counting those inside others.
    pub variations_left_out: usize,
    /// The one side whose moves have remarks, after [`Self::keep_remarks_of`].
    pub annotated_side: Option<Color>,
}

impl Review {
    /// The places in [`Self::moves`] of the few errors that did most to decide the game, in order.
    pub fn turning_points(&self) -> Vec<usize> {
        let mut places: Vec<_> =
            (0..self.moves.len()).filter(|&ply| self.moves[ply].turns_game()).collect();
        places.sort_by(|&a, &b| self.moves[b].loss().total_cmp(&self.moves[a].loss()));
        places.truncate(MOST_TURNING_POINTS);
        places.sort_unstable();
        places
    }

    /// Drops the reasons and the praise for the other side's moves. Its verdicts stay.
    pub fn keep_remarks_of(&mut self, side: Color) {
        fn keep(moves: &mut [MoveReview], side: Color) {
            for mv in moves {
                if mv.position.turn() != side {
                    mv.reason = None;
                    mv.praise = None;
                }
                mv.variations.iter_mut().for_each(|variation| keep(variation, side));
            }
        }
        keep(&mut self.moves, side);
        self.annotated_side = Some(side);
    }

    /// The moves of one side.
    pub fn moves_by(&self, side: Color) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(move |mv| mv.position.turn() == side)
    }
}

#[cfg(test)]
mod tests {
    use super::{Assessment::*, Judgement::*, *};

    fn whites_move(before: i32, after: i32) -> MoveReview {
        let position = Position::start();
        let [before, after] = [before, after].map(Centipawns);
        let [played, best] = ["a3", "e4"].map(|san| position.parse_san(san).ok());
        let judgement = Judgement::of(Color::White, before, after);
        MoveReview {
            position,
            played,
            best,
            before,
            after,
            judgement,
            reason: None,
            praise: None,
            book: None,
            variations: Vec::new(),
        }
    }

    #[test]
    fn a_loss_counts_for_less_once_the_game_is_decided() {
        let verdicts = [-45, -50, -100, -150].map(|after| whites_move(0, after).judgement);
        assert_eq!(verdicts, [Sound, Inaccuracy, Mistake, Blunder]);
        assert_eq!(whites_move(1200, 900).judgement, Sound);
        assert_eq!(Judgement::of(Color::Black, Centipawns(0), Centipawns(150)), Blunder);
    }

    #[test]
    fn only_a_short_mate_must_be_seen() {
        let judge = |moves| {
            Judgement::of(Color::White, Mate { winner: Color::White, moves }, Centipawns(1500))
        };
        assert_eq!([judge(3), judge(4)], [Inaccuracy, Sound]);
    }

    #[test]
    fn a_game_is_summed_up_by_its_losses() {
        let moves =
            [(0, 0), (600, 300), (300, 0), (0, -170)].map(|(a, b)| whites_move(a, b)).to_vec();
        assert_eq!(
            moves.iter().map(MoveReview::misses_win).collect::<Vec<_>>(),
            [false, false, true, false]
        );
        let review = Review {
            record: Record::new(Position::start(), &[]),
            start: Centipawns(0),
            moves,
            variations_left_out: 0,
            annotated_side: None,
        };
        assert_eq!(review.turning_points(), [2]);
        assert_eq!(review.accuracy(Color::Black), None);
    }
}
