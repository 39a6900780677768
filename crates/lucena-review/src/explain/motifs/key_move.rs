//! What the first move of a line does, when it wins nothing by force.

use lucena_chess::{Bitboard, Game, Kind, Move, Position, Square, attacks};

use super::{Combination, loose};
use crate::explain::{
    board::{
        PlacedPiece, attacked_from, attackers, defenders, exchange, is_ending, is_minor, is_safe,
        mobility, non_pawns, pieces_on, pin_on, undeveloped, winnable,
    },
    branch::Branch,
    fact::Fact,
    material::{CapturedPieces, MaterialGain},
    oracle::Oracle,
    pattern::{Pattern, PinUse},
    variation::Variation,
};

/// The centipawns that carrying out a threat must gain.
const REAL_THREAT: i32 = 60;
/// The same, for a threat that wins no material.
const STRONG_THREAT: i32 = 150;

/// One move of the branch's winner.
struct KeyMove<'a> {
    branch: &'a Branch,
    line: &'a Variation,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}

/// A pattern, and how many plies after its move are needed to show it.
type Purpose = Option<(Pattern, usize)>;

/// The purposes of the winner's first move. Later moves belong to one line among many.
pub fn purposes(branch: &Branch, oracle: &mut dyn Oracle) -> Vec<Fact> {
    let Branch { line, first, .. } = branch;
    if *first >= line.len() {
        return Vec::new();
    }
    let found = KeyMove::at(branch, *first).purposes(oracle).into_iter().flatten();
    found.map(|(pattern, plies)| Fact::quiet(pattern, line, *first, first + 1 + plies)).collect()
}

/// The pieces that a move attacks besides threatening mate or capturing, which is why the other
/// side cannot just parry the mate or take back.
pub fn second_threat(branch: &Branch, fact: &Fact) -> Option<Fact> {
    let key = matches!(fact.pattern, Pattern::MateThreat { .. } | Pattern::Capture { .. })
        .then(|| KeyMove::at(branch, fact.ply))
        .filter(|key| !key.mv.is_castle())?;
    let (pattern, _) = key.attack_on_a_piece().or_else(|| key.double_attack())?;
    // The mate may itself be the capture of that piece.
    let is_another = !pattern
        .arrows()
        .iter()
        .any(|&(_, target)| fact.arrows().iter().any(|&(_, to)| to == target));
    is_another.then_some(())?;
    Some(Fact::quiet(pattern, key.line, key.ply, key.ply + 1))
}

/// What the winner's first move attacks or threatens.
pub fn attack(branch: &Branch, oracle: &mut dyn Oracle) -> Option<Fact> {
    let key = Some(KeyMove::at(branch, branch.first)).filter(|key| !key.mv.is_castle())?;
    let (pattern, plies) = key.attack(oracle)?;
    Some(Fact::quiet(pattern, key.line, key.ply, key.ply + 1 + plies))
}

impl<'a> KeyMove<'a> {
    fn at(branch: &'a Branch, ply: usize) -> Self {
        let line = &branch.line;
        let [before, after] = [&line.positions[ply], &line.positions[ply + 1]];
        Self { branch, line, ply, mv: line.moves[ply], before, after }
    }

    fn purposes(&self, oracle: &mut dyn Oracle) -> Vec<Purpose> {
        if self.mv.is_castle() {
            let king = self.line.mover(self.ply).square;
            return vec![(self.ply == 0).then_some((Pattern::Castles { king }, 0))];
        }

        vec![
            self.capture(),
            self.attack(oracle),
            self.pawn_break().or_else(|| self.space()),
            self.challenge(),
            self.preparation(),
            self.development(),
        ]
    }

    fn attack(&self, oracle: &mut dyn Oracle) -> Purpose {
        let on_a_piece = self.trap().or_else(|| self.pin()).or_else(|| self.double_attack());
        on_a_piece
            .or_else(|| self.chase())
            .or_else(|| self.tempo())
            .or_else(|| self.threat(oracle))
            .or_else(|| self.attack_on_a_piece())
    }

    fn trap(&self) -> Purpose {
        let attacked = self.newly_winnable() & non_pawns(self.after);
        let victim =
            pieces_on(self.after, attacked).find(|&piece| loose::is_trapped(self.after, piece))?;
        let falls = self
            .line
            .capture_of(victim.square, self.ply + 1)
            .is_some_and(|ply| ply <= self.ply + 4);

        (falls && victim.value() > self.mover().value() && !self.after.in_check())
            .then_some((Pattern::Trap { victim }, 0))
    }

    fn mover(&self) -> PlacedPiece {
        self.line.mover(self.ply)
    }

    /// Whether the reply takes the mover, and not by giving up something worth more.
    fn is_taken(&self) -> bool {
        self.line.takes_the_last_mover(self.ply + 1)
            && exchange(self.after, self.line.moves[self.ply + 1]) > -2
    }

    /// The enemy pieces that the mover attacks and did not before.
    fn new_targets(&self) -> Bitboard {
        let old = attacked_from(self.before, self.mv.from());
        (attacked_from(self.after, self.mv.to()) - old)
            & self.after.board().by_color(self.after.turn())
    }

    /// Whether the mover attacks `square`, or backs up a piece on the same line that does.
    fn bears_on(&self, square: Square) -> bool {
        let board = self.after.board();
        let in_front = attackers(self.after, square, self.branch.winner);
        attacks::of(board.piece_on(self.mv.to()), self.mv.to(), board.occupied() - in_front)
            .has(square)
    }

    /// The enemy pieces that could be won if the other side passed, and could not before.
    fn newly_winnable(&self) -> Bitboard {
        let passed = self.after.pass().filter(|_| !self.is_taken());
        passed.map_or(Bitboard::EMPTY, |passed| winnable(&passed) - winnable(self.before))
    }

    /// It takes something that is not at once taken back, and more than the move before it took.
    fn capture(&self) -> Purpose {
        let victim = self.line.victim(self.ply)?;
        let gain =
            self.line.gain(self.branch.winner, 0, self.line.stop_near(self.ply + 1).max(self.ply));
        let is_kept =
            self.line.capture_of(self.mv.to(), self.ply + 1).is_none_or(|ply| ply > self.ply + 3);
        // A pawn that the better move takes, only to give it back, was no loss to the worse one.
        let least = if self.branch.is_refutation() { 1 } else { 2 };
        let is_a_gain = gain > 0 && (is_kept || exchange(self.before, self.mv) >= least);
        (is_a_gain && !self.line.is_recapture(self.ply)).then_some((Pattern::Capture { victim }, 0))
    }

    fn double_attack(&self) -> Purpose {
        let targets = self.newly_winnable() & self.new_targets();
        let pattern = Pattern::Attack {
            by: self.mover(),
            targets,
            is_discovered: false,
            is_hard_to_meet: false,
        };
        (targets.count() == 2).then_some((pattern, 0))
    }

    fn attack_on_a_piece(&self) -> Purpose {
        let targets = self.newly_winnable() & self.new_targets() & non_pawns(self.after);
        let pattern = Pattern::Attack {
            by: self.mover(),
            targets,
            is_discovered: false,
            is_hard_to_meet: false,
        };
        (targets.count() == 1).then_some((pattern, 0))
    }

    /// It pins a piece to one that is worth at least its own value, or attacks one that is pinned, and the pin stays.
    fn pin(&self) -> Purpose {
        pieces_on(self.after, self.new_targets() & non_pawns(self.after)).find_map(|front| {
            let (by, back) = pin_on(self.after, front)?;
            let purpose = if by == self.mover() { PinUse::Made } else { PinUse::Attacked };
            let is_binding = by.kind != front.kind && back.value() >= by.value();
            let runs =
                self.line.moves.get(self.ply + 1).is_some_and(|mv| mv.from() == front.square);
            (is_binding && !runs && !self.is_taken())
                .then_some((Pattern::Pin { by, front, back, purpose }, 0))
        })
    }

    /// It attacks a piece, which has to move.
    fn tempo(&self) -> Purpose {
        let flight = *self.line.moves.get(self.ply + 1).filter(|mv| mv.is_quiet())?;
        let attacked = self.newly_winnable() & self.new_targets() & non_pawns(self.after);
        let target =
            pieces_on(self.after, attacked).find(|target| target.square == flight.from())?;
        let fled = &self.line.positions[self.ply + 2];
        let rank = |square: Square| square.relative_to(self.after.turn()).rank();
        let goes_back = rank(flight.to()) < rank(target.square);
        let is_worse_off = is_minor(target.kind)
            && !flight.is_castle()
            && goes_back
            && (rank(flight.to()) <= 1
                || mobility(fled, flight.to()) * 2 <= mobility(self.after, target.square));
        (!flight.is_castle()).then_some((
            Pattern::Tempo { by: self.mover(), target, flight: flight.to(), is_worse_off },
            1,
        ))
    }

    /// The piece that it drives away is attacked again at once.
    fn chase(&self) -> Purpose {
        let (Pattern::Tempo { by, target, flight, .. }, _) = self.tempo()? else { return None };
        let next = self.line.moves.get(self.ply + 2).filter(|mv| !mv.is_castle())?;
        let is_attacked_again = Self::at(self.branch, self.ply + 2).newly_winnable().has(flight);
        (is_attacked_again && next.is_quiet())
            .then_some((Pattern::Chase { by, target }, 3.min(self.line.len() - self.ply - 1)))
    }

    /// If the other side were to pass, it would lose material because of this move.
    fn threat(&self, oracle: &mut dyn Oracle) -> Purpose {
        let winner = self.branch.winner;
        let passed = Game::new(self.after.pass().filter(|_| !self.is_taken())?);
        let answer = oracle.best_line(&passed)?;
        let first = *answer.moves.first()?;
        let threat = Variation::new(&passed, &answer.moves);
        let gain = MaterialGain::of(&threat, winner, 0);
        let is_carried_out = self.line.moves.get(self.ply + 2) == Some(&first);
        let wins = CapturedPieces::of(&threat, winner, gain);
        let is_real = gain.pawns > 0
            && (wins.promotions == 0 || first.promotion().is_some())
            && gain.to <= 5
            && (is_carried_out
                || answer.assessment.lead(winner) >= self.branch.lead() + REAL_THREAT);
        // A blow at the king may be worth much, though no material falls at once.
        let breaks_in = first.is_capture()
            && !threat.positions[1].is_checkmate()
            && attacks::king(self.after.king(!winner)).has(first.to())
            && answer.assessment.lead(winner) >= self.branch.lead() + STRONG_THREAT;
        let is_discovered = attacks::between(first.from(), first.to()).has(self.mv.from());
        let is_its_doing =
            first.from() == self.mv.to() || is_discovered || self.bears_on(first.to());
        let is_visible = !first.is_quiet()
            || threat.gives_check(0)
            || Combination::new(&threat, 0, gain.to, None).facts().iter().any(|fact| fact.ply == 0);
        let was_there_before = first.is_capture() && winnable(self.before).has(first.to());
        // A pawn that attacks a pawn is a break, whatever it would win.
        let is_a_break = self.mover().kind == Kind::Pawn
            && first.from() == self.mv.to()
            && threat.victim(0).is_some_and(|victim| victim.kind == Kind::Pawn);
        ((is_real || breaks_in) && is_its_doing && is_visible && !was_there_before && !is_a_break)
            .then_some(())?;

        let pattern = if breaks_in && !non_pawns(self.after).has(first.to()) || !is_real {
            Pattern::BreakIn { first }
        } else if first.is_capture() && self.newly_winnable().has(first.to()) {
            // A piece just moves away, and a pawn is just defended, unless the line shows otherwise.
            let falls = self
                .line
                .capture_of(first.to(), self.ply + 1)
                .is_some_and(|ply| ply <= self.ply + 8);
            let is_hard_to_meet = !non_pawns(self.after).has(first.to()) && falls;
            let by = if is_discovered {
                PlacedPiece::on(self.after, first.from())
            } else {
                self.mover()
            };
            Pattern::Attack {
                by,
                targets: Bitboard::of(first.to()),
                is_discovered,
                is_hard_to_meet,
            }
        } else {
            Pattern::Threat { first, wins }
        };
        Some((pattern, 0))
    }

    /// It offers to trade off an enemy rook or queen that has got in, or that holds an open file.
    fn challenge(&self) -> Purpose {
        let by = Some(self.mover())
            .filter(|piece| matches!(piece.kind, Kind::Rook | Kind::Queen) && self.mv.is_quiet())?;
        let target =
            pieces_on(self.after, self.new_targets()).find(|target| target.kind == by.kind)?;
        let has_got_in = target.square.relative_to(self.branch.winner).rank() <= 2;
        let holds_a_file = by.kind == Kind::Rook && by.square.file() == target.square.file();
        let is_traded = self
            .line
            .capture_of(target.square, self.ply + 1)
            .is_some_and(|ply| ply <= self.ply + 4);
        ((has_got_in || holds_a_file) && is_traded)
            .then_some((Pattern::Challenge { by, target }, 0))
    }

    /// A pawn attacks another, and one of them soon takes the other.
    fn pawn_break(&self) -> Purpose {
        let pawn =
            Some(self.mover()).filter(|piece| piece.kind == Kind::Pawn && self.mv.is_quiet())?;
        let target =
            pieces_on(self.after, self.new_targets()).find(|piece| piece.kind == Kind::Pawn)?;
        let is_the_capture = |&ply: &usize| {
            let squares = [self.line.moves[ply].from(), self.line.moves[ply].to()];
            squares.contains(&pawn.square) && squares.contains(&target.square)
        };
        let capture = (self.ply + 1..self.line.len().min(self.ply + 5)).find(is_the_capture);
        let end = capture.map_or(self.ply + 1, |ply| self.line.exchange_end(ply));
        let own_pawns = self.line.positions[end].board().pieces(self.branch.winner, Kind::Pawn);
        let file = pawn.square.file();
        let opens_file = (own_pawns & Bitboard::file(file)).is_empty().then_some(file);
        Some((Pattern::PawnBreak { pawn, target, opens_file }, end - self.ply - 1))
    }

    /// A central pawn crosses the middle of the board and stays there.
    fn space(&self) -> Purpose {
        let pawn = self.mover();
        let rank = pawn.square.relative_to(self.branch.winner).rank();
        let least_rank = if matches!(pawn.square.file(), 3 | 4) { 3 } else { 4 };
        let stays =
            self.line.capture_of(pawn.square, self.ply + 1).is_none_or(|ply| ply > self.ply + 6);
        let is_space = pawn.kind == Kind::Pawn && self.mv.is_quiet() && rank >= least_rank;
        (is_space && stays && !is_ending(self.after) && defenders(self.after, pawn.square).any())
            .then_some((Pattern::Space { pawn }, 0))
    }

    /// The winner's next move strikes, and only this one has made it possible.
    fn preparation(&self) -> Purpose {
        let next = *self.line.moves.get(self.ply + 2).filter(|_| self.mv.is_quiet())?;
        let position = &self.line.positions[self.ply + 2];
        let piece = self.line.mover(self.ply + 2);
        let after_next = &self.line.positions[self.ply + 3];
        let hits = attacked_from(after_next, piece.square)
            & after_next.board().by_color(after_next.turn());
        let is_a_gain = after_next.pass().is_some_and(|passed| (winnable(&passed) & hits).any());
        let strikes = next.is_capture()
            || after_next.in_check()
            || is_a_gain
            || piece.kind == Kind::Pawn && hits.any();
        let is_a_reaction = self.line.takes_the_last_mover(self.ply + 2) || position.in_check();
        let is_new = !is_safe(self.before, next)
            && self.after.pass().is_some_and(|passed| is_safe(&passed, next));
        let is_another_piece = next.from() != self.mv.to() && !piece.is_king();
        (strikes && is_new && is_another_piece && !is_a_reaction && !next.is_castle())
            .then_some((Pattern::Prepares { next }, 0))
    }

    fn development(&self) -> Purpose {
        let at_home = undeveloped(self.before, self.branch.winner);
        let is_early = self.before.fullmove_number() <= 15;
        (self.ply == 0 && is_early && at_home.has(self.mv.from()) && self.mv.is_quiet())
            .then_some((Pattern::Develops { piece: self.mover() }, 0))
    }
}
