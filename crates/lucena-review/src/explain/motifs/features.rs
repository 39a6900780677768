//! Lasting changes that favour a line's winner, and that the other line does not have. Each comes
//! with the way to undo it, so that a search can tell whether it matters.

use lucena_chess::{Bitboard, Color, Kind, Position, Setup, Square};

use super::king_attack::pressure;
use crate::explain::{
    board::{
        PlacedPiece, beside, defenders, has_queen, is_ending, is_hole, is_minor, mobility,
        non_pawns, passed_pawns, pieces_on, winnable, with_piece_moved,
    },
    branch::Branch,
    fact::Fact,
    pattern::Pattern,
    prove::Test,
    variation::Variation,
};

type Change = Option<(Fact, Test)>;

struct Lines<'a> {
    branch: &'a Branch,
    line: &'a Variation,
    other: &'a Variation,
    winner: Color,
    loser: Color,
}

pub fn changes(branch: &Branch, other: &Variation) -> Vec<(Fact, Test)> {
    let lines =
        Lines { branch, line: &branch.line, other, winner: branch.winner, loser: !branch.winner };
    let mut changes = vec![lines.passed_pawn(), lines.king_march()];
    for ply in lines.forced_plies_of_the_loser() {
        changes.extend([
            lines.weak_pawns(ply),
            lines.broken_shelter(ply),
            lines.lost_castling(ply),
        ]);
    }
    changes.extend(branch.winner_plies(branch.first + 5).map(|ply| lines.strong_square(ply)));
    changes.extend((0..=branch.first).map(|ply| lines.shut_in(ply)));
    if branch.is_refutation() {
        changes.extend([
            lines.overextended(),
            lines.opens_file_on_king(),
            lines.king_in_the_centre(),
        ]);
    }
    changes.into_iter().flatten().collect()
}

impl Lines<'_> {
    /// The worse move itself, and the loser's early recaptures and answers to checks.
    fn forced_plies_of_the_loser(&self) -> impl Iterator<Item = usize> {
        let start = 1 - self.branch.first;
        (start..self.line.len().min(self.branch.first + 4)).step_by(2).filter(|&ply| {
            ply == 0 || self.line.is_recapture(ply) || self.line.positions[ply].in_check()
        })
    }

    /// The other line's position, at about the same distance and at least three moves on.
    fn otherwise(&self, ply: usize) -> &Position {
        &self.other.positions[self.other.stop_near(ply.max(6))]
    }

    /// Puts the piece that is on `square` after the move at `ply` back on `home`, at the next quiet
    /// point of the line where that leaves nothing new to be taken.
    fn put_back(&self, ply: usize, square: Square, home: Square) -> Option<Test> {
        self.line.quiet_plies().filter(|&quiet| quiet > ply).take(3).find_map(|quiet| {
            let position = &self.line.positions[quiet];
            let undone =
                with_piece_moved(position, self.line.follow(square, ply + 1, quiet)?, home)?;
            let is_calm = (winnable(&undone) - winnable(position)).is_empty() && !undone.in_check();
            is_calm.then(|| Test::undo(quiet, &undone))
        })
    }

    fn fact(&self, pattern: Pattern, ply: usize) -> Fact {
        Fact::quiet(pattern, self.line, ply, ply + 1)
    }

    /// A pawn of the loser captures, and is doubled by it.
    fn weak_pawns(&self, ply: usize) -> Change {
        let mv = self.line.moves[ply];
        let pawn = Some(self.line.mover(ply)).filter(|piece| piece.kind == Kind::Pawn)?;
        (mv.is_capture() && !self.line.takes_the_last_mover(ply + 1)).then_some(())?;
        let file = Bitboard::file(pawn.square.file());
        let weaknesses = |position: &Position| {
            let pawns = position.board().pieces(self.loser, Kind::Pawn);
            [(pawns & file).several(), (pawns & file).any() && (pawns & beside(file)).is_empty()]
        };
        let after = &self.line.positions[ply + 1];
        let [are_doubled, are_isolated] = weaknesses(after);
        let is_there_anyway = [self.otherwise(ply), &self.other.positions[self.other.stop_near(3)]]
            .map(weaknesses)
            .contains(&weaknesses(after));
        // A capture of the worse move's own accord may be bad for many other reasons.
        let has_to_take = ply > 0 || self.other.moves[0].to() == mv.to();
        let is_new = are_doubled && !is_there_anyway && has_to_take && ply <= self.branch.first + 1;
        is_new.then_some(())?;
        let pawns = after.board().pieces(self.loser, Kind::Pawn) & file;
        let pattern = Pattern::WeakPawns { side: self.loser, pawns, are_isolated };
        Some((self.fact(pattern, ply), self.put_back(ply, pawn.square, mv.from())?))
    }

    /// A pawn in front of the loser's king leaves its place, with the enemy queen on the board.
    fn broken_shelter(&self, ply: usize) -> Change {
        let mv = self.line.moves[ply];
        let after = &self.line.positions[ply + 1];
        let king = after.king(self.loser);
        let is_shelter = self.line.mover(ply).kind == Kind::Pawn
            && mv.from().file().abs_diff(king.file()) <= 1
            && mv.from().distance(king) <= 2
            && king.relative_to(self.loser).rank() <= 1
            && !matches!(mv.from().file(), 3 | 4);
        let stays_otherwise =
            self.otherwise(ply).board().pieces(self.loser, Kind::Pawn).has(mv.from());

        // A push weakens little, unless the line goes on to use it.
        let is_felt =
            mv.is_capture() || pressure(self.line, self.winner) > pressure(self.other, self.winner);
        (is_shelter && is_felt && stays_otherwise && has_queen(after, self.winner)).then_some(())?;
        let pattern = Pattern::BrokenShelter { side: self.loser, pawn_from: mv.from() };
        Some((self.fact(pattern, ply), self.put_back(ply, mv.to(), mv.from())?))
    }

    fn lost_castling(&self, ply: usize) -> Change {
        let mv = self.line.moves[ply];
        let before = &self.line.positions[ply];
        let rooks = before.castling_rooks() & before.board().by_color(self.loser);
        let king_moves = |line: &Variation, ply: usize| {
            let mv = line.moves[ply];
            !mv.is_castle() && mv.from() == line.positions[ply].king(self.loser)
        };
        let moves_anyway = (0..self.other.len().min(6)).any(|ply| king_moves(self.other, ply));
        let is_lost = rooks.any() && king_moves(self.line, ply) && !moves_anyway;
        (is_lost && !is_ending(before)).then_some(())?;
        let with_rights = |test| {
            let Test::Undo { ply, undone } = test else { return None };
            let mut setup = Setup::from(&*undone);
            setup.castling_rooks |= rooks;
            Some(Test::undo(ply, &setup.try_into().ok()?))
        };
        let test = self.put_back(ply, mv.to(), mv.from()).and_then(with_rights);
        let pattern = Pattern::LostCastling { side: self.loser, king: mv.to() };
        Some((self.fact(pattern, ply), test.unwrap_or(Test::first_move_of(self.branch))))
    }

    /// The winner gets a passed pawn, or one of them gets well ahead of where it does otherwise.
    fn passed_pawn(&self) -> Change {
        let end = self.line.stop_near(self.branch.first + 5);
        let rank = |square: Square| square.relative_to(self.winner).rank();
        let is_passed = |position: &Position, square| {
            passed_pawns(position, self.winner).any(|pawn| pawn.square == square)
        };
        let pawn = passed_pawns(&self.line.positions[end], self.winner)
            .max_by_key(|pawn| rank(pawn.square))?;
        let home = self.line.origin(pawn.square, end);
        let other_end = self.other.stop_near(end);
        let otherwise = self.other.follow(home, 0, other_end);
        let otherwise =
            otherwise.filter(|&square| is_passed(&self.other.positions[other_end], square));
        let lead = if rank(pawn.square) >= 5 { 1 } else { 2 };
        otherwise.is_none_or(|square| rank(square) + lead <= rank(pawn.square)).then_some(())?;

        let is_new = !is_passed(&self.line.positions[0], home);
        let square_at = |ply| self.line.follow(home, 0, ply).unwrap_or(home);
        let ply = if is_new {
            (0..end).rfind(|&ply| !is_passed(&self.line.positions[ply], square_at(ply)))?
        } else {
            (0..end).find(|&ply| square_at(ply + 1) != home)?
        };
        let last_step = (ply..end).rfind(|&ply| square_at(ply) != pawn.square).unwrap_or(ply);
        let square = if is_new { square_at(ply + 1) } else { pawn.square };
        let pattern = Pattern::PassedPawn { side: self.winner, pawn: square, is_new };
        // Later on it is one result among many, and a pawn in its own half is no danger yet.
        (ply <= self.branch.first + 3 && (is_new || rank(pawn.square) >= 5)).then_some(())?;
        let test = if ply <= self.branch.first + 1 {
            if ply < self.branch.first {
                Test::AvoidTheMove
            } else {
                Test::first_move_of(self.branch)
            }
        } else {
            self.put_back(last_step, pawn.square, home)?
        };
        Some((Fact::quiet(pattern, self.line, ply, last_step + 1), test))
    }

    /// In an ending, the winner's king walks forward, and further than it does otherwise.
    fn king_march(&self) -> Change {
        is_ending(&self.line.positions[0]).then_some(())?;
        let from = self.line.positions[0].king(self.winner);
        let is_a_step =
            |&ply: &usize| self.line.mover(ply).is_king() && !self.line.positions[ply].in_check();
        let steps: Vec<_> =
            self.branch.winner_plies(self.branch.first + 7).filter(is_a_step).collect();
        let (&ply, &last) = steps.first().zip(steps.last())?;
        let to = self.line.moves[last].to();
        let end = &self.line.positions[last + 1];
        let enemy_pawns = self.line.positions[0].board().pieces(self.loser, Kind::Pawn);
        let target = enemy_pawns.into_iter().min_by_key(|pawn| pawn.distance(to))?;
        let otherwise = self.otherwise(last + 1).king(self.winner);
        let is_nearer = |than: Square| target.distance(to) + 2 <= target.distance(than);
        (ply == self.branch.first && is_nearer(from) && otherwise.distance(to) >= 2)
            .then_some(())?;
        let target = (target.distance(to) <= 1 && !has_queen(end, self.loser))
            .then_some(PlacedPiece { kind: Kind::Pawn, square: target });
        let fact = Fact::quiet(Pattern::KingMarch { from, to, target }, self.line, ply, last + 1);
        Some((fact, Test::first_move_of(self.branch)))
    }

    /// A piece of the winner takes an outpost or an open file, or blockades a pawn.
    fn strong_square(&self, ply: usize) -> Change {
        let mv = self.line.moves[ply];
        let after = &self.line.positions[ply + 1];
        let piece =
            Some(self.line.mover(ply)).filter(|piece| non_pawns(after).has(piece.square))?;
        let is_taken_soon =
            self.line.capture_of(piece.square, ply + 1).is_some_and(|taken| taken <= ply + 3);
        let gets_there_anyway = (0..self.other.len().min(8)).any(|ply| {
            self.other.mover(ply) == piece && self.other.positions[ply].turn() == self.winner
        });
        // Once material has changed hands, a good square is a side issue.
        let is_even = self.line.gain(self.winner, 0, ply) == 0;
        (is_even && !is_taken_soon && !gets_there_anyway).then_some(())?;

        let rank = piece.square.relative_to(self.winner).rank();
        let board = after.board();
        let stays = self.line.follow(piece.square, ply + 1, ply + 3) == Some(piece.square);
        let has_pawn_behind = (defenders(after, piece.square) & board.by_kind(Kind::Pawn)).any();
        let is_outpost = is_minor(piece.kind)
            && (4..=5).contains(&rank)
            && has_pawn_behind
            && is_hole(after, piece.square, self.winner);
        let is_open_file = mv.from().file() != piece.square.file()
            && (Bitboard::file(piece.square.file()) & board.by_kind(Kind::Pawn)).is_empty();
        let in_front =
            Bitboard::of(piece.square).forward(self.winner) & board.pieces(self.loser, Kind::Pawn);
        let is_half_open = (Bitboard::file(piece.square.file())
            & board.pieces(self.winner, Kind::Pawn))
        .is_empty();
        let is_a_blockade = rank >= 4
            && is_half_open
            && is_hole(after, piece.square, self.winner)
            && ply == self.branch.first;
        let blockaded = pieces_on(after, in_front).next().filter(|_| is_a_blockade);
        let pattern = if is_outpost && stays {
            Pattern::Outpost { piece }
        } else if let Some(pawn) = blockaded.filter(|_| stays) {
            Pattern::Blockade { piece, pawn }
        } else if piece.kind == Kind::Rook
            && is_open_file
            && ply == self.branch.first
            && !is_ending(after)
        {
            Pattern::OpenFile { rook: piece.square }
        } else {
            return None;
        };
        let test = if ply == self.branch.first {
            Test::first_move_of(self.branch)
        } else {
            self.put_back(ply, piece.square, self.line.origin(mv.from(), ply))?
        };
        Some((self.fact(pattern, ply), test))
    }

    /// A pawn's move leaves a bishop of the loser with next to no squares, for some time.
    fn shut_in(&self, ply: usize) -> Change {
        (ply < self.line.len() && self.line.mover(ply).kind == Kind::Pawn).then_some(())?;
        let [before, after] = [ply, ply + 1].map(|ply| &self.line.positions[ply]);
        let later = &self.line.positions[self.line.stop_near(ply + 5)];
        let is_shut_in = |&bishop: &Square| {
            mobility(after, bishop) <= 2
                && mobility(before, bishop) >= mobility(after, bishop) + 3
                && later.board().pieces(self.loser, Kind::Bishop).has(bishop)
                && mobility(later, bishop) <= 2
        };
        let square = after.board().pieces(self.loser, Kind::Bishop).into_iter().find(is_shut_in)?;
        let pattern = Pattern::ShutIn { side: self.loser, piece: PlacedPiece::on(after, square) };
        let test = if ply < self.branch.first {
            Test::AvoidTheMove
        } else {
            Test::first_move_of(self.branch)
        };
        Some((self.fact(pattern, ply), test))
    }

    /// The worse move grabs a pawn on a file next to its own castled king, and the winner attacks.
    fn opens_file_on_king(&self) -> Change {
        let pawn = self
            .line
            .victim(0)
            .filter(|victim| victim.kind == Kind::Pawn && !self.line.is_recapture(1))?
            .square;
        let after = &self.line.positions[1];
        let king = after.king(self.loser);
        let is_opened = (after.board().pieces(self.winner, Kind::Pawn)
            & Bitboard::file(pawn.file()))
        .is_empty();
        let is_near = !matches!(king.file(), 3 | 4) && pawn.file().abs_diff(king.file()) <= 1;
        let can_attack =
            has_queen(after, self.winner) && after.board().pieces(self.winner, Kind::Rook).any();
        let is_attacked = pressure(self.line, self.winner) > pressure(self.other, self.winner);
        (is_opened && is_near && can_attack && is_attacked && self.other.victim(0).is_none())
            .then(|| (self.fact(Pattern::OpensFileOnKing { pawn }, 0), Test::PlayAnother))
    }

    /// The worse move pushes a pawn far up the board, where it is rounded up.
    fn overextended(&self) -> Change {
        let mv = self.line.moves[0];
        let pawn =
            Some(self.line.mover(0)).filter(|piece| piece.kind == Kind::Pawn && mv.is_quiet())?;
        let falls = self.line.capture_of(pawn.square, 1).filter(|ply| (3..=7).contains(ply))?;
        let is_far = pawn.square.relative_to(self.loser).rank() >= 5;
        let is_lost = self.line.moves[falls].to() == pawn.square
            && !self.line.takes_the_last_mover(falls + 1);
        let is_kept = self.other.capture_of(mv.from(), 0).is_none_or(|ply| ply > falls + 4);
        (is_far && is_lost && is_kept).then(|| {
            (
                Fact::quiet(Pattern::Overextended { pawn }, self.line, 0, falls + 1),
                Test::PlayAnother,
            )
        })
    }

    /// The other line castles. This one does not, and the winner gets at the king.
    fn king_in_the_centre(&self) -> Change {
        let castles = |line: &Variation| line.first(5).iter().step_by(2).any(|mv| mv.is_castle());
        let king = self.line.positions[0].king(self.loser);
        (castles(self.other) && !castles(self.line) && matches!(king.file(), 3 | 4))
            .then_some(())?;
        let is_exposed = |&ply: &usize| {
            let position = &self.line.positions[ply + 1];
            let pawns = position.board().by_kind(Kind::Pawn) & Bitboard::file(king.file());
            let heavy =
                position.board().straight_sliders() & position.board().by_color(self.winner);
            let is_open =
                !pawns.several() && (pawns & position.board().by_color(self.winner)).is_empty();
            let has_opened = pawns
                != self.line.positions[0].board().by_kind(Kind::Pawn) & Bitboard::file(king.file());
            let is_on_the_file =
                is_open && has_opened && (heavy & Bitboard::file(king.file())).any();
            let is_checked = position.in_check() && !self.line.takes_the_last_mover(ply + 1);
            has_queen(position, self.winner) && (is_checked || is_on_the_file)
        };
        let ply = self.branch.winner_plies(8).find(is_exposed)?;
        // The king goes to the corner, and the rook takes its place.
        let corner = Square::new(7, king.rank());
        let test = self.line.quiet_plies().take(3).find_map(|quiet| {
            let position = &self.line.positions[quiet];
            let undone =
                with_piece_moved(position, position.king(self.loser), Square::new(6, king.rank()))?;
            let undone = with_piece_moved(&undone, corner, king)?;
            (winnable(&undone) - winnable(position)).is_empty().then(|| Test::undo(quiet, &undone))
        });
        let pattern = Pattern::KingInTheCentre { side: self.loser, king };
        Some((Fact::quiet(pattern, self.line, 0, ply + 1), test?))
    }
}
