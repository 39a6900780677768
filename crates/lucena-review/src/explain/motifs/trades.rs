//! Even trades that favour a line's winner, and that the other line avoids.

use lucena_chess::{Bitboard, Color, Kind, Piece, Position, attacks};

use super::king_attack::pressure;
use crate::explain::{
    board::{
        PlacedPiece, balance, beside, edited, has_queen, is_guarded_by_a_pawn, non_pawns, winnable,
        with_piece_moved,
    },
    branch::Branch,
    fact::Fact,
    pattern::{Drawback, Pattern},
    prove::Test,
    variation::Variation,
};

/// A capture and the recapture, of pieces of equal value.
struct Trade<'a> {
    line: &'a Variation,
    /// The ply of the capture.
    ply: usize,
    /// The side that is the worse for it.
    loser: Color,
    given: PlacedPiece,
    taken: PlacedPiece,
    /// Whether the line leaves the loser level, or only a little better.
    is_drawish: bool,
}

/// Each drawback of the first trade, if that is made or offered by the line's first moves.
pub fn trade(branch: &Branch, other: &Variation) -> Vec<(Fact, Test)> {
    let Some(trade) = Trade::first_of(branch) else { return Vec::new() };
    let line = &branch.line;
    let home = line.origin(trade.given.square, trade.ply);
    let is_traded_anyway = other.capture_of(home, 0).is_some_and(|ply| ply <= trade.ply + 5);
    // The worse move may take, or put the piece where it is taken.
    let is_the_movers_choice =
        branch.is_refutation() && home == line.moves[0].from() && trade.ply <= 2;
    let usual = if is_the_movers_choice { Test::AvoidTheMove } else { Test::first_move_of(branch) };

    let mut drawbacks = vec![(trade.helps_the_recapture(), Some(usual.clone()))];
    if !is_traded_anyway {
        drawbacks.push((trade.of_the_pieces(other), Some(usual)));
        drawbacks.push((Some(Drawback::StrongKnight), trade.with_the_strong_knight()));
        drawbacks.push((trade.gives_up_the_bishop_pair(), trade.without_the_bishop_pair()));
    }
    let fact = |(drawback, test): (Option<Drawback>, Option<Test>)| {
        let Trade { loser: side, given, taken, .. } = trade;
        let pattern = Pattern::Trade { side, given, taken, drawback: drawback? };
        let ply = if is_the_movers_choice { 0 } else { trade.ply.min(branch.first) };
        Some((Fact::quiet(pattern, line, ply, trade.ply + 2), test?))
    };
    drawbacks.into_iter().filter_map(fact).collect()
}

impl<'a> Trade<'a> {
    fn first_of(branch: &'a Branch) -> Option<Self> {
        let line = &branch.line;
        let loser = !branch.winner;
        let ply = (0..=branch.first + 2).find(|&ply| line.is_recapture(ply + 1))?;
        let before = &line.positions[ply];
        let capturer = PlacedPiece::on(before, line.moves[ply].from());
        let victim = line.victim(ply).filter(|victim| victim.value() == capturer.value())?;
        let [given, taken] =
            if before.turn() == loser { [capturer, victim] } else { [victim, capturer] };
        // A later trade belongs to the first move only if that move offered it or went after it.
        let is_offered = ply <= branch.first
            || ply == branch.first + 1 && line.takes_the_last_mover(ply)
            || ply == branch.first + 2
                && capturer.square == line.moves[branch.first].to()
                && victim.square != line.moves[ply - 1].to()
                && victim.kind == Kind::Bishop;
        is_offered.then_some(Self {
            line,
            ply,
            loser,
            given,
            taken,
            is_drawish: (-100..30).contains(&branch.lead()),
        })
    }

    fn before(&self) -> &Position {
        &self.line.positions[self.ply]
    }

    fn after(&self) -> &Position {
        &self.line.positions[self.ply + 2]
    }

    /// The loser's piece was worth more to it than the other was to the winner.
    fn of_the_pieces(&self, other: &Variation) -> Option<Drawback> {
        let start = &self.line.positions[0];
        let before = self.before();
        let given = self.line.origin(self.given.square, self.ply);
        let guards_the_king =
            is_a_fianchetto(PlacedPiece { square: given, ..self.given }, self.loser)
                && attacks::king(before.king(self.loser)).has(given)
                && has_queen(self.after(), !self.loser);
        let is_behind = balance(self.after(), self.loser) < 0 && non_pawns(before).count() <= 8;
        match self.given.kind {
            Kind::Pawn => None,
            _ if has_opposite_bishops(self.after())
                && !has_opposite_bishops(start)
                && balance(start, self.loser) >= 0
                && self.is_drawish =>
            {
                Some(Drawback::OppositeBishops)
            }
            Kind::Queen if pressure(other, self.loser) >= 2 => Some(Drawback::EndsAttack),
            _ if guards_the_king => Some(Drawback::KingsGuard),
            _ => is_behind.then_some(Drawback::Behind),
        }
    }

    /// The loser takes first, and the winner's recapture improves its position.
    fn helps_the_recapture(&self) -> Option<Drawback> {
        let winner = !self.loser;
        let [before, after] = [self.before(), self.after()];

        let piece = self.line.mover(self.ply + 1);
        (before.turn() == self.loser && !self.line.takes_the_last_mover(self.ply + 2))
            .then_some(())?;
        let faults = |position: &Position| {
            let pawns = position.board().pieces(winner, Kind::Pawn);
            let is_faulty = |&file: &Bitboard| {
                (pawns & file).several()
                    || (pawns & file).any() && (pawns & beside(file)).is_empty()
            };
            (0..8).map(Bitboard::file).filter(is_faulty).count()
        };
        let central_pawns = |position: &Position, side| {
            let centre =
                (Bitboard::file(3) | Bitboard::file(4)) & (Bitboard::rank(3) | Bitboard::rank(4));
            (position.board().pieces(side, Kind::Pawn) & centre).count()
        };
        let gives_up_the_centre = self.given.kind == Kind::Pawn
            && central_pawns(after, self.loser) < central_pawns(before, self.loser)
            && central_pawns(after, self.loser) < central_pawns(after, winner)
            && central_pawns(after, winner) >= central_pawns(before, winner);
        if gives_up_the_centre {
            Some(Drawback::Centre)
        } else {
            (piece.kind == Kind::Pawn && faults(after) < faults(before))
                .then_some(Drawback::MendsPawns)
        }
    }

    /// If the knight that is given up had a post in the centre: puts the loser's other knight there.
    fn with_the_strong_knight(&self) -> Option<Test> {
        let start = &self.line.positions[0];
        let post = self.line.origin(self.given.square, self.ply);
        let is_strong = self.given.kind == Kind::Knight
            && (2..=5).contains(&post.file())
            && (4..=5).contains(&post.relative_to(self.loser).rank())
            && is_guarded_by_a_pawn(start, post, self.loser);
        self.undo(|position| {
            let knight = position.board().pieces(self.loser, Kind::Knight).first()?;
            with_piece_moved(position, knight, post).filter(|_| is_strong)
        })
    }

    fn gives_up_the_bishop_pair(&self) -> Option<Drawback> {
        let has_pair =
            |position: &Position, side| position.board().pieces(side, Kind::Bishop).several();
        let is_bishop_for_knight =
            self.given.kind == Kind::Bishop && self.taken.kind == Kind::Knight;
        (is_bishop_for_knight && has_pair(self.after(), !self.loser))
            .then_some(Drawback::BishopPair)
    }

    /// Turns the winner's bishop that no longer has an opponent into a knight.
    fn without_the_bishop_pair(&self) -> Option<Test> {
        let winner = !self.loser;
        let colour =
            if Bitboard::DARK.has(self.given.square) { Bitboard::DARK } else { !Bitboard::DARK };
        self.undo(|position| {
            let bishop = (position.board().pieces(winner, Kind::Bishop) & colour).first()?;
            edited(position, &[(bishop, Piece::new(winner, Kind::Knight))])
        })
    }

    /// Makes a change at the first quiet point after the trade where it leaves nothing to be taken.
    fn undo(&self, change: impl Fn(&Position) -> Option<Position>) -> Option<Test> {
        self.line.quiet_plies().filter(|&ply| ply > self.ply).take(3).find_map(|ply| {
            let position = &self.line.positions[ply];
            let undone = change(position)?;
            (winnable(&undone) - winnable(position)).is_empty().then(|| Test::undo(ply, &undone))
        })
    }
}

/// Whether each side's only minor piece is a bishop, and they are on different colours.
fn has_opposite_bishops(position: &Position) -> bool {
    let board = position.board();
    let bishops = board.by_kind(Kind::Bishop);
    board.by_kind(Kind::Knight).is_empty()
        && bishops.count() == 2
        && (bishops & Bitboard::DARK).count() == 1
        && (bishops & board.by_color(Color::White)).count() == 1
}

fn is_a_fianchetto(piece: PlacedPiece, side: Color) -> bool {
    piece.kind == Kind::Bishop
        && piece.square.relative_to(side).rank() == 1
        && matches!(piece.square.file(), 1 | 6)
}
