//! What a single move is for: the refutation, or the best move.

use lucena_chess::{Bitboard, Game, Kind, Move, Position, attacks};

use super::plans::Gain;
use crate::explain::{
    board::{
        Man, attacked_from, cheapest_capture, defenders, exchange, men, passed_pawns, pieces,
        pin_on,
    },
    branch::{Branch, Oracle},
    fact::{Guard, Pattern, PinUse},
    material::{Haul, is_minor},
    play::Play,
};

/// The winner's first move.
struct Step<'a> {
    branch: &'a Branch,
    other: &'a Play,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}

type Purpose = Option<(Pattern, i32)>;

pub(super) fn all(branch: &Branch, other: &Play, oracle: &mut dyn Oracle) -> Vec<Gain> {
    let (play, ply) = (&branch.play, branch.first);
    let Some(&mv) = play.moves.get(ply) else { return Vec::new() };
    let it =
        Step { branch, other, mv, before: &play.positions[ply], after: &play.positions[ply + 1] };
    let purposes = if mv.is_castle() {
        vec![it.castling()]
    } else {
        vec![
            it.capture(),
            it.double_attack(),
            it.discovery(),
            it.pin(),
            it.threat(oracle),
            it.tempo(),
            it.pawn_break(),
            it.pawn_storm(),
            it.prevention(),
            it.protection(),
            it.activity(),
        ]
    };
    purposes.into_iter().flatten().map(|(pattern, worth)| (pattern, ply, worth)).collect()
}

/// The squares that a piece can go to without being taken by a pawn.
pub(super) fn scope(position: &Position, man: Man) -> i32 {
    let Some(side) = position.board().piece_on(man.square).color() else { return 0 };
    let by_pawns = attacks::pawns(!side, position.board().pieces(!side, Kind::Pawn));
    (attacked_from(position, man.square) - position.board().by_color(side) - by_pawns).count()
        as i32
}

/// Whether the side to move can play `mv` without losing material by it.
pub(super) fn is_safe(position: &Position, mv: Move) -> bool {
    position.is_legal(mv) && exchange(position, mv) >= 0
}

impl Step<'_> {
    fn mover(&self) -> Man {
        Man::on(self.after, self.mv.to())
    }

    fn is_best_move(&self) -> bool {
        self.branch.first == 0
    }

    fn is_taken(&self) -> bool {
        self.branch.play.takes_the_last_mover(self.branch.first + 1)
    }

    /// The enemy men that the mover attacks and did not before.
    fn new_targets(&self) -> Bitboard {
        let targets =
            attacked_from(self.after, self.mv.to()) - attacked_from(self.before, self.mv.from());
        targets & self.after.board().by_color(self.after.turn())
    }

    fn castling(&self) -> Purpose {
        let is_only_put_off = self.other.first(3).iter().step_by(2).any(|mv| mv.is_castle());
        (self.is_best_move() && !is_only_put_off)
            .then_some((Pattern::Castles { king: self.mv.castling_targets().0 }, 40))
    }

    /// If the other side were to pass, it would lose material to this move.
    fn threat(&self, oracle: &mut dyn Oracle) -> Purpose {
        let (winner, again) =
            (self.branch.winner, Game::new(self.after.pass().filter(|_| !self.is_taken())?));
        let (moves, assessment) = oracle.ask(&again)?;
        let (play, first) = (Play::new(&again, &moves), *moves.first()?);
        let haul = Haul::of(&play, winner, 0);
        let is_its_doing = first.from() == self.mv.to()
            || self.new_targets().has(first.to())
            || attacks::between(first.from(), first.to()).has(self.mv.from());
        let is_plain = play.victim(0).is_some() && exchange(again.position(), first) > 0;
        let victim = play.victim(0).filter(|_| is_plain);
        let line = &self.branch.play;
        let is_carried_out = victim.is_some_and(|it| {
            let ply = line.capture_of(it.square, self.branch.first + 1);
            ply.is_some_and(|ply| {
                ply <= self.branch.first + 4 && line.gain(winner, 0, line.stop_near(ply + 1)) > 0
            })
        });
        let is_real = (1..=5).contains(&haul.to)
            && haul.pawns > 0
            && (is_carried_out || assessment.lead(winner) >= self.branch.lead() + 60);
        let otherwise = self.other.positions.get(self.branch.first + 1).and_then(Position::pass);
        let is_there_anyway = victim.is_some()
            && otherwise.is_some_and(|it| {
                cheapest_capture(&it, first.to()).is_some_and(|mv| exchange(&it, mv) > 0)
            });
        // An attack that is parried at once says little.
        let worth = match (is_carried_out, victim) {
            (true, _) => 100,
            (false, Some(man)) if man.kind != Kind::Pawn => return None,
            (false, Some(_)) if !self.mv.is_quiet() => return None,
            (false, _) => 30,
        };
        (is_its_doing && is_real && !is_there_anyway)
            .then_some((Pattern::Threat { first, victim }, worth))
    }

    /// It takes a piece for less, even if the line wins something back much later.
    fn capture(&self) -> Purpose {
        let victim =
            self.branch.play.victim(self.branch.first).filter(|it| it.kind != Kind::Pawn)?;
        let takes_back = self.branch.play.takes_the_last_mover(self.branch.first);
        let is_kept =
            self.branch.play.gain(self.branch.winner, 0, self.branch.play.stop_near(1)) >= 2;
        let is_taken_anyway = self.other.capture_of(victim.square, 0).is_some_and(|ply| ply <= 6);
        (exchange(self.before, self.mv) >= 2 && is_kept && !takes_back && !is_taken_anyway)
            .then_some((Pattern::Hanging { victim, guard: Guard::TooWeak }, 100))
    }

    fn double_attack(&self) -> Purpose {
        let by = self.mover();
        let is_menaced =
            |it: &Man| it.worth() > by.worth() || defenders(self.after, it.square).is_empty();
        let counts = |it: &Man| it.kind != Kind::Pawn || self.after.in_check() && is_menaced(it);
        let mut targets = men(self.after, self.new_targets()).filter(counts);
        let targets = [targets.next()?, targets.next()?];
        (targets.iter().any(is_menaced) && !self.is_taken() && exchange(self.before, self.mv) >= 0)
            .then_some((Pattern::Fork { by, targets }, 100))
    }

    /// One attack alone is parried at no cost, so the mover must make another.
    fn discovery(&self) -> Purpose {
        let (board, us) = (self.after.board(), self.branch.winner);
        let sliders = (board.diagonal_sliders() | board.straight_sliders()) & board.by_color(us);
        men(self.after, sliders - Bitboard::of(self.mv.to())).find_map(|by| {
            let hit =
                attacked_from(self.after, by.square) & pieces(self.after) & board.by_color(!us);
            let target = men(self.after, hit)
                .find(|it| attacks::between(by.square, it.square).has(self.mv.from()))
                .filter(|it| {
                    it.worth() > by.worth() || defenders(self.after, it.square).is_empty()
                })?;
            let is_double = (self.new_targets() & pieces(self.after)).any();
            (is_double && (!self.is_taken() || self.mv.is_quiet()))
                .then_some((Pattern::Discovery { by, target }, 130))
        })
    }

    fn pin(&self) -> Purpose {
        men(self.after, self.new_targets() & pieces(self.after)).find_map(|front| {
            let (by, back) = pin_on(self.after, front)?;
            let purpose = PinUse::Made;
            (by == self.mover() && by.kind != front.kind && !self.is_taken())
                .then_some((Pattern::Pin { by, front, back, purpose }, 65))
        })
    }

    /// It attacks a piece, which has to move.
    fn tempo(&self) -> Purpose {
        let play = &self.branch.play;
        let (by, answer) = (self.mover(), *play.moves.get(self.branch.first + 1)?);
        // Taking a pawn only brings another.
        let is_replaced = by.kind == Kind::Pawn
            && self.is_taken()
            && play.takes_the_last_mover(self.branch.first + 2);
        let flight = if is_replaced { *play.moves.get(self.branch.first + 3)? } else { answer };
        flight.is_quiet().then_some(())?;
        let target = men(self.after, self.new_targets() & pieces(self.after))
            .find(|it| it.square == flight.from() && it.kind != by.kind && !self.after.in_check())
            .filter(|it| it.worth() > by.worth() || defenders(self.after, it.square).is_empty())?;
        // It is the worse move's fault only if the best one would not have met with the same.
        let otherwise = &self.other.positions[1];
        let is_there_anyway = !self.is_best_move()
            && is_safe(otherwise, self.mv)
            && otherwise.board().piece_on(target.square)
                == self.after.board().piece_on(target.square);
        let worth = match (is_there_anyway, by.kind == Kind::Pawn) {
            (true, true) => 55,
            (true, false) => 15,
            (false, true) => 75,
            (false, false) => 50,
        };
        Some((Pattern::Tempo { by, target }, worth))
    }

    /// A pawn offers itself to another, or a passed one goes on.
    fn pawn_break(&self) -> Purpose {
        let pawn = Some(self.mover()).filter(|it| it.kind == Kind::Pawn && self.mv.is_quiet())?;
        if passed_pawns(self.after, self.branch.winner).any(|it| it == pawn) {
            let rank = pawn.square.relative_to(self.branch.winner).rank();
            return Some((Pattern::Advance { pawn }, if rank == 6 { 130 } else { 45 }));
        }
        let pinned = |front| Some((front, pin_on(self.after, front)?));
        if let Some((front, (by, back))) =
            men(self.after, self.new_targets() & pieces(self.after)).find_map(pinned)
        {
            return Some((Pattern::Pin { by, front, back, purpose: PinUse::Attacked }, 130));
        }
        let target = men(self.after, self.new_targets()).find(|it| it.kind == Kind::Pawn)?;
        let is_only_put_off = self.other.first(4).contains(&self.mv);
        Some((Pattern::PawnBreak { pawn, target }, if is_only_put_off { 25 } else { 45 }))
    }

    /// A pawn heads for a castled king, with its own king on the other wing.
    fn pawn_storm(&self) -> Purpose {
        let (us, pawn) = (self.branch.winner, self.mover());
        let [ours, theirs] = [us, !us].map(|side| self.after.king(side));
        let is_so = pawn.kind == Kind::Pawn
            && self.mv.is_quiet()
            && !matches!(theirs.file(), 3 | 4)
            && theirs.relative_to(!us).rank() <= 1
            && pawn.square.file().abs_diff(theirs.file()) <= 1
            && pawn.square.relative_to(us).rank() >= 3
            && ours.file().abs_diff(theirs.file()) >= 2
            && !(2..=5).contains(&pawn.square.file())
            && self.after.board().pieces(us, Kind::Queen).any();
        is_so.then_some((Pattern::Storm { pawn, king: theirs }, 60))
    }

    /// The best move guards a man that the reply to the worse one goes for.
    fn protection(&self) -> Purpose {
        let reply =
            *self.other.moves.get(1).filter(|_| self.is_best_move() && self.mv.is_quiet())?;
        let (allowed, own) =
            (&self.other.positions[2], self.after.board().by_color(self.branch.winner));
        let newly =
            attacked_from(self.after, self.mv.to()) - attacked_from(self.before, self.mv.from());
        let is_prey = |man: &Man| {
            let is_hit =
                reply.to() == man.square || attacked_from(allowed, reply.to()).has(man.square);
            let falls = self.other.capture_of(man.square, 0).is_some_and(|ply| {
                ply <= 5
                    && self.other.moves[ply].to() == man.square
                    && !self.other.takes_the_last_mover(ply + 1)
            });
            is_hit && falls && self.branch.play.capture_of(man.square, 0).is_none_or(|ply| ply > 7)
        };
        Some((
            Pattern::Guards { by: self.mover(), man: men(self.after, newly & own).find(is_prey)? },
            70,
        ))
    }

    /// The best move rules out the reply that the worse one allows.
    fn prevention(&self) -> Purpose {
        let reply = *self.other.moves.get(1).filter(|it| self.is_best_move() && it.is_quiet())?;
        let (allowed, man) = (&self.other.positions[1], self.after.board().piece_on(reply.from()));
        let is_there = man == allowed.board().piece_on(reply.from()) && !self.after.in_check();
        let is_stopped = !is_safe(self.after, reply);
        let is_new = is_safe(allowed, reply) && is_safe(&self.before.pass()?, reply);
        let pattern = Pattern::Prevents { man: Man::on(allowed, reply.from()), to: reply.to() };
        (is_there
            && is_stopped
            && is_new
            && !reply.is_castle()
            && !allowed.in_check()
            && self.mv.is_quiet())
        .then_some((pattern, 50))
    }

    /// A piece comes out, or goes where it has much more to do.
    fn activity(&self) -> Purpose {
        let (man, side) = (self.mover(), self.branch.winner);
        if !self.is_best_move() || !self.mv.is_quiet() || !pieces(self.after).has(man.square) {
            return None;
        }
        let is_from_home = |mv: Move| {
            is_minor(Man::on(self.before, mv.from()).kind)
                && mv.from().relative_to(side).rank() == 0
                && self.before.fullmove_number() <= 15
        };
        let (old, new) =
            (scope(self.before, Man { square: self.mv.from(), ..man }), scope(self.after, man));
        if is_from_home(self.mv) && !is_from_home(self.other.moves[0]) && !self.after.in_check() {
            Some((Pattern::Develops { man }, 35))
        } else {
            (new >= old + 3 && new * 2 >= old * 3 && !self.after.in_check())
                .then_some((Pattern::Activates { man, from: self.mv.from() }, 30))
        }
    }
}
