//! Naming the device by which a line wins material.
//!
//! A pattern on the board is not enough. The line must go on to take a man by means of it, and that
//! man must be worth about what the line wins.

use lucena_chess::{Bitboard, Kind, Move, Position, Square, attacks};

use super::{
    Tactic,
    board::{attacked_from, defenders, exchange, man_on, worth_on},
    play::Play,
};

/// A tactic in a line.
pub struct Device {
    pub tactic: Tactic,
    /// The move that makes it, counted from the winner's first.
    pub ply: usize,
    /// What that move does: "forks the king and the rook on a8".
    pub deed: String,
}

/// The first device with which the side that moves at ply `first` of `proof` wins what it does.
pub fn find(proof: &Play, first: usize) -> Option<Device> {
    let winner = proof.positions[first].turn();
    let (pawns, won) = (proof.gain(winner, proof.moves.len()), proof.kinds_won(winner));
    let play = &proof.part(first, proof.moves.len());
    (0..play.moves.len().min(5)).step_by(2).filter(|&ply| !play.moves[ply].is_castle()).find_map(
        |ply| {
            let (before, after) = (&play.positions[ply], &play.positions[ply + 1]);
            let it = Stroke { play, ply, mv: play.moves[ply], before, after, pawns, won: &won };
            let (tactic, deed) = it
                .hanging()
                .or_else(|| it.discovery())
                .or_else(|| it.fork())
                .or_else(|| it.line_up())
                .or_else(|| it.pinned_target())
                .or_else(|| it.trap())?;
            Some(Device { tactic, ply, deed })
        },
    )
}

/// One move of the winning side.
struct Stroke<'a> {
    play: &'a Play,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
    /// What the whole line wins.
    pawns: i32,
    won: &'a [Kind],
}

type Found = Option<(Tactic, String)>;

impl Stroke<'_> {
    fn enemies(&self) -> Bitboard {
        self.after.board().by_color(self.after.turn())
    }

    /// The enemy men that the moved piece attacks.
    fn targets(&self) -> Bitboard {
        attacked_from(self.after, self.mv.to()) & self.enemies()
    }

    fn is_king(&self, square: Square) -> bool {
        self.after.board().piece_on(square).is(Kind::King)
    }

    fn is_large(&self, worth: i32) -> bool {
        worth * 2 > self.pawns
    }

    /// Whether the man on `square` is what the line wins.
    fn is_the_prize(&self, position: &Position, square: Square) -> bool {
        let kind = position.board().piece_on(square).kind();
        kind.is_some_and(|kind| self.won.contains(&kind))
            && self.is_large(worth_on(position, square))
    }

    /// The capture, within the winner's next two moves, of the man now on `square`.
    fn payoff(&self, square: Square) -> Option<Move> {
        let ply = self.play.capture_of(square, self.ply + 1).filter(|&ply| ply <= self.ply + 4)?;
        self.is_the_prize(self.after, square).then(|| self.play.moves[ply])
    }

    /// Whether the man on `attacker` takes the one on `square` where it stands.
    fn takes(&self, attacker: Square, square: Square) -> bool {
        self.payoff(square).is_some_and(|mv| mv.from() == attacker && mv.to() == square)
    }

    /// Whether an attack from one square on the man on another demands an answer.
    fn is_menace(&self, attacker: Square, square: Square) -> bool {
        worth_on(self.after, square) > worth_on(self.after, attacker)
            || defenders(self.after, square).is_empty()
    }

    fn hanging(&self) -> Found {
        let square = self.mv.capture_square();
        let is_made_good = |pause| self.play.gain(self.before.turn(), pause) <= 0;
        if self.ply > 0
            || !self.mv.is_capture()
            || self.play.pauses().next().is_some_and(is_made_good)
            || !self.is_the_prize(self.before, square)
            || !self.is_large(exchange(self.before, self.mv))
        {
            return None;
        }
        let victim = man_on(self.before, square);
        let guards = self.after.board().attackers(self.mv.to()) & self.enemies();
        let can_take_back =
            self.after.legal_moves().iter().any(|it| it.is_capture() && it.to() == self.mv.to());
        Some(match guards.first() {
            None if defenders(self.before, square).is_empty() => {
                (Tactic::Hanging, format!("takes {victim}, which is undefended"))
            }
            Some(guard)
                if !can_take_back && !guards.several() && self.after.pinned().has(guard) =>
            {
                (
                    Tactic::Pin,
                    format!("takes {victim}, since {} is pinned", man_on(self.after, guard)),
                )
            }
            _ => (Tactic::Hanging, format!("takes {victim}")),
        })
    }

    fn fork(&self) -> Found {
        let from = self.mv.to();
        let taken = self.targets().into_iter().find(|&square| self.takes(from, square))?;
        let is_worth_naming = |&it: &Square| {
            it != taken && self.is_menace(from, it) && self.is_large(worth_on(self.after, it))
        };
        let other = self
            .targets()
            .into_iter()
            .filter(is_worth_naming)
            .max_by_key(|&it| worth_on(self.after, it))?;
        let mut pair = [other, taken];
        pair.sort_by_key(|&it| -worth_on(self.after, it));
        let [first, second] = pair.map(|it| man_on(self.after, it));
        Some((Tactic::Fork, format!("forks {first} and {second}")))
    }

    /// A pin or a skewer: two men on one line from the moved piece.
    fn line_up(&self) -> Found {
        let (board, from) = (self.after.board(), self.mv.to());
        self.targets().into_iter().find_map(|front| {
            let through =
                attacks::of(board.piece_on(from), from, board.occupied() - Bitboard::of(front));
            let back = ((through & self.enemies()) - self.targets()).first()?;
            let [in_front, behind] = [front, back].map(|it| man_on(self.after, it));
            if worth_on(self.after, back) > worth_on(self.after, front) {
                let is_held = self.is_menace(from, back);
                let falls = self.payoff(front).is_some() || self.takes(from, back);
                (is_held && falls).then(|| (Tactic::Pin, format!("pins {in_front} to {behind}")))
            } else {
                let gives_way =
                    self.play.moves.get(self.ply + 1).is_some_and(|it| it.from() == front);
                (gives_way && self.takes(from, back))
                    .then(|| (Tactic::Skewer, format!("skewers {in_front} and {behind}")))
            }
        })
    }

    /// An attack on a man that a pin to its king keeps from running.
    fn pinned_target(&self) -> Found {
        let was_attacked = attacked_from(self.before, self.mv.from());
        let mut held = ((self.targets() & self.after.pinned()) - was_attacked).into_iter();
        let square =
            held.find(|&square| self.payoff(square).is_some_and(|mv| mv.to() == square))?;
        Some((
            Tactic::Pin,
            format!("attacks {}, which is pinned to the king", man_on(self.after, square)),
        ))
    }

    fn discovery(&self) -> Found {
        let board = self.after.board();
        let sliders = (board.diagonal_sliders() | board.straight_sliders())
            - self.enemies()
            - Bitboard::of(self.mv.to());
        let uncovered = |slider: Square| {
            let targets = (attacked_from(self.after, slider) & self.enemies())
                - attacked_from(self.before, slider);
            targets
                .into_iter()
                .find(|&it| attacks::between(slider, it).has(self.mv.from()))
                .map(|it| (slider, it))
        };
        let mover_collects =
            self.targets().into_iter().any(|square| self.takes(self.mv.to(), square))
                || self.mv.is_capture()
                    && self.is_the_prize(self.before, self.mv.to())
                    && self.play.capture_of(self.mv.to(), self.ply + 1).is_none();
        let (slider, target) =
            sliders.into_iter().filter_map(uncovered).find(|&(slider, target)| {
                self.takes(slider, target)
                    || mover_collects
                        && self.is_menace(slider, target)
                        && worth_on(self.after, target) >= 3
            })?;
        let [slider, victim] = [slider, target].map(|it| man_on(self.after, it));
        let deed = if self.is_king(target) {
            format!("uncovers a check from {slider}")
        } else {
            format!("uncovers an attack by {slider} against {victim}")
        };
        Some((Tactic::DiscoveredAttack, deed))
    }

    /// An attack on a piece that is lost wherever it goes.
    fn trap(&self) -> Found {
        let moves = self.after.legal_moves();
        let is_trapped = |&square: &Square| {
            let mut flights = moves.iter().filter(|it| it.from() == square);
            (3..100).contains(&worth_on(self.after, square))
                && !self.after.in_check()
                && !self.after.pinned().has(square)
                && self.is_menace(self.mv.to(), square)
                && self.payoff(square).is_some()
                && flights.all(|&flight| exchange(self.after, flight) < 0)
        };
        let square = self.targets().into_iter().find(is_trapped)?;
        Some((Tactic::TrappedPiece, format!("traps {}", man_on(self.after, square))))
    }
}
