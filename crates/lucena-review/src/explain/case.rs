//! Which of the things that two lines show accounts for the difference between them.

use lucena_chess::{Color, Game, Kind, Move};

use super::{
    Cause, Evidence,
    account::{Account, Outcome},
    board::{is_ending, pieces},
    branch::{Branch, Oracle},
    fact::{Draw, Fact, Motif, Outlook, Pattern},
    material::{Haul, Spoils},
    motifs::{Combination, endings, mates, plans, timing},
    play::{HORIZON, Play},
};
use crate::Assessment;

/// The most centipawns that one pawn may be blamed for.
const PAWN_SWING: i32 = 300;
/// The points of winning chances that a centipawn of rule-of-thumb faults may be blamed for.
const POINTS_PER_CENTIPAWN: f64 = 0.45;

pub struct Case<'a> {
    pub evidence: &'a Evidence<'a>,
    pub us: Color,
    pub worse: Branch,
    pub best: Branch,
}

/// What the worse move allows, and what it misses.
#[derive(Default)]
pub struct Verdict<'a> {
    pub allowed: Option<Account<'a>>,
    pub missed: Option<Account<'a>>,
    /// The refutation's first move, if it was threatened already.
    pub threat: Option<Move>,
    /// How tablebases say that the result has changed.
    pub proof: Option<Fact>,
}

impl<'a> Verdict<'a> {
    fn of(account: Account<'a>) -> Self {
        if account.branch.first == 0 {
            Self { missed: Some(account), ..Self::default() }
        } else {
            Self { allowed: Some(account), ..Self::default() }
        }
    }

    pub fn main(&self) -> Option<&Account<'a>> {
        self.allowed.as_ref().or(self.missed.as_ref())
    }

    pub fn facts(&self) -> Vec<Fact> {
        let accounts = self.allowed.iter().chain(&self.missed);
        accounts.flat_map(|it| &it.facts).chain(&self.proof).cloned().collect()
    }

    pub fn cause(&self) -> Cause {
        let Some(Account { outcome, facts, .. }) = self.main() else {
            return if self.proof.is_some() { Cause::Ending } else { Cause::Unknown };
        };
        match (outcome, self.allowed.is_some()) {
            (Outcome::Mate, true) => Cause::AllowsMate,
            (Outcome::Mate, false) => Cause::MissesMate,
            (Outcome::Material(_), true) => Cause::LosesMaterial,
            (Outcome::Material(_), false) => Cause::MissesMaterial,
            (Outcome::Draw, true) if matches!(facts[0].pattern, Pattern::Draw(Draw::Stalemate)) => {
                Cause::Stalemate
            }
            (Outcome::Draw, true) => Cause::AllowsDraw,
            (Outcome::Draw, false) => Cause::MissesDraw,
            (Outcome::Attack, _) => Cause::Attack,
            (Outcome::Ending, _) => Cause::Ending,
            (Outcome::Position, _) => Cause::Position,
        }
    }
}

impl<'a> Case<'a> {
    pub fn new(evidence: &'a Evidence<'a>, oracle: &mut dyn Oracle) -> Self {
        let [best, worse] = [(0, evidence.best), (1, evidence.worse)].map(|(first, it)| {
            Branch::new(Play::new(evidence.game, it.moves), it.assessment, first, oracle)
        });
        Self { evidence, us: evidence.game.position().turn(), worse, best }
    }

    /// The first story that holds, from the most forcing to the least.
    pub fn verdict(&self, oracle: &mut dyn Oracle) -> Verdict<'_> {
        let is_plain = |it: &Account<'_>| {
            let is_forced = matches!(
                it.facts[0].pattern,
                Pattern::Draw(Draw::Stalemate | Draw::PerpetualCheck)
            );
            is_forced || it.end <= 2
        };
        // A side that repeats after many moves has run out of ideas, and has not been forced to.
        let is_by_choice =
            |it: &Account<'_>| it.facts[0].motif() == Motif::Repetition && it.end > 6;
        let can_be_followed = |it: &Account<'_>| it.end <= HORIZON;
        let is_pawn_ending = pieces(self.evidence.game.position()).is_empty();
        let mut material = self.material(1, oracle).or_else(|| self.material(2, oracle));
        let account = self
            .allows_mate()
            .filter(can_be_followed)
            .or_else(|| self.allows_draw().filter(is_plain))
            .or_else(|| self.misses_mate().filter(can_be_followed))
            .or_else(|| self.ending(oracle).filter(|_| is_pawn_ending))
            .or_else(|| self.attack().filter(|it| it.outweighs(material.as_ref(), self.swing())))
            .or_else(|| material.take_if(|it| it.is_near()))
            .or_else(|| self.misses_draw())
            .or_else(|| self.ending(oracle))
            .or_else(|| self.allows_mate())
            .or_else(|| self.misses_mate())
            .or_else(|| self.allows_draw().filter(|it| !is_by_choice(it)))
            .or_else(|| self.attack());
        let verdict = account.map(Verdict::of).or_else(|| self.position(oracle));
        let last_resort = material.or_else(|| self.allows_draw()).filter(|_| self.loss() >= 10.0);
        let mut verdict = verdict.or(last_resort.map(Verdict::of)).unwrap_or_default();
        verdict.threat = verdict.allowed.as_ref().and_then(|it| self.ignored_threat(it, oracle));
        if verdict.allowed.is_some() && verdict.missed.is_none() {
            verdict.missed = self.merit_of_the_best(&verdict, oracle);
        }
        verdict.proof = self.tablebase_proof();
        verdict
    }

    /// A mate or a loss of material, whatever it does to the chances.
    pub fn plain_loss(&self, is_mate: bool, oracle: &mut dyn Oracle) -> Option<Verdict<'_>> {
        let last_move = self.evidence.last_move;
        let account = if is_mate {
            Account::mate(&self.worse, last_move)?
        } else {
            let haul = Haul::of(&self.worse.play, !self.us, 0);
            (haul.pawns >= 3).then(|| Account::material(&self.worse, haul, last_move, oracle))?
        };
        Some(Verdict { threat: self.ignored_threat(&account, oracle), ..Verdict::of(account) })
    }

    /// In centipawns.
    fn swing(&self) -> i32 {
        self.best.lead() + self.worse.lead()
    }

    /// In points of winning chances.
    fn loss(&self) -> f64 {
        self.best.assessment.chances(self.us) - self.worse.assessment.chances(self.us)
    }

    fn outlooks(&self) -> [Outlook; 2] {
        let outlook = |assessment: Assessment| match assessment.lead(self.us) {
            ..=-150 => Outlook::Lost,
            150.. => Outlook::Won,
            _ => Outlook::Drawn,
        };
        [self.best.assessment, self.worse.assessment].map(outlook)
    }

    fn allows_mate(&self) -> Option<Account<'_>> {
        let is_new = self.best.assessment.mate_by(!self.us).is_none();
        Account::mate(&self.worse, self.evidence.last_move).filter(|_| is_new)
    }

    fn misses_mate(&self) -> Option<Account<'_>> {
        let is_missed = self.worse.assessment.mate_by(self.us).is_none();
        Account::mate(&self.best, self.evidence.last_move).filter(|_| is_missed)
    }

    fn allows_draw(&self) -> Option<Account<'_>> {
        Account::draw(&self.worse).filter(|_| self.best.lead() > 0)
    }

    fn misses_draw(&self) -> Option<Account<'_>> {
        Account::draw(&self.best).filter(|_| self.worse.lead() >= 100)
    }

    /// Material is to blame only as far as the two lines differ in it, and if that fits the swing.
    fn material(&self, least_pawns: i32, oracle: &mut dyn Oracle) -> Option<Account<'_>> {
        let (worse, best) = (&self.worse.play, &self.best.play);
        // Where both moves take the same thing, the story starts after that.
        let common = worse.gain(self.us, 0, 1);
        let from = usize::from(
            common > 0 && common == best.gain(self.us, 0, 1) && !best.takes_the_last_mover(1),
        );
        let [ours, otherwise] =
            [worse, best].map(|play| Haul::of_at_least(least_pawns, play, self.us, from));
        // The best line may give as much away, but only long after: that is another story.
        let is_only_later = otherwise.pawns < 0 && otherwise.to >= ours.to + 6;
        let in_the_end = best.pauses().next_back().map_or(0, |ply| best.gain(self.us, from, ply));
        let is_won_back = otherwise.pawns < 0 && in_the_end >= 0;
        let difference =
            if is_only_later || is_won_back { 0 } else { otherwise.pawns } - ours.pawns;
        let (lost, missed) =
            (self.worse.haul(from, least_pawns), self.best.haul(from, least_pawns));
        let size = |haul: Option<Haul>| haul.map_or(0, |it| it.pawns);
        let (branch, haul) = if size(lost) >= size(missed).clamp(1, 2) {
            (&self.worse, lost?)
        } else {
            (&self.best, missed?)
        };
        let is_a_pawn = Spoils::of(&branch.play, branch.winner, haul).won == [Kind::Pawn];
        let is_too_little = is_a_pawn && haul.pawns <= 1 && self.swing() > PAWN_SWING;
        // A line may give up a great deal for an attack that is nearly enough.
        let is_too_much = difference * 100 > self.swing() * 4 + 100
            || difference * 60 > self.swing() && branch.loser_sacrifices(haul.to);
        // A man that falls in both lines is not the difference between them.
        let other = if branch.first == 0 { worse } else { best };
        let victim = branch.play.victim(branch.first).filter(|_| haul.to <= 2);
        let is_the_same = victim.is_some()
            && victim == other.victim(branch.first)
            && !other.takes_the_last_mover(branch.first + 1);
        (difference > 0 && !is_too_little && !is_too_much && !is_the_same).then(|| {
            Account::material(branch, haul, self.evidence.last_move, oracle)
                .with_prelude(other, oracle)
        })
    }

    fn ending(&self, oracle: &mut dyn Oracle) -> Option<Account<'_>> {
        let [before, after] = self.outlooks();
        let sides = [(&self.worse, &self.best, after), (&self.best, &self.worse, before)];
        if self.loss() < 10.0 {
            return None;
        }
        sides.into_iter().find_map(|(branch, other, result)| {
            let trade = endings::simplification(&branch.play, &other.play, result);
            let trade = trade.filter(|_| branch.first == 1 || result > Outlook::Lost);
            let mut facts: Vec<_> = trade.into_iter().collect();
            if before != after && is_ending(&branch.play.positions[branch.play.stop_near(2)]) {
                facts.extend(endings::technique(branch, &other.play));
                facts.extend(timing::zugzwang(branch, oracle));
            }
            let (play, first) = (&branch.play, branch.first);
            let end = branch.haul(0, 1).map_or(0, |haul| haul.to);
            let tactics = Combination::new(play, first, end, None).facts();
            (!facts.is_empty()).then(|| {
                facts.extend(tactics);
                Account::of_facts(branch, Outcome::Ending, facts)
            })
        })
    }

    fn attack(&self) -> Option<Account<'_>> {
        let threatens = |branch| Account::attack(branch).filter(|it| it.branch.lead() > -50);
        let is_new = |it: &Account<'_>, other: &Branch| {
            let (ply, play) = (it.facts[0].ply, &it.branch.play);
            let comes_anyway = other.play.first(ply + 3).contains(&play.moves[ply]);
            !comes_anyway && (ply > 0 || mates::threat_after(&other.play.positions[1]).is_none())
        };
        let allowed = threatens(&self.worse).filter(|it| is_new(it, &self.best));
        allowed.or_else(|| threatens(&self.best).filter(|it| is_new(it, &self.worse)))
    }

    /// The largest quiet gain in each line, if together they are large enough.
    fn position(&self, oracle: &mut dyn Oracle) -> Option<Verdict<'_>> {
        let sides = [(&self.worse, &self.best), (&self.best, &self.worse)];
        let [allowed, missed] = sides.map(|(branch, other)| {
            let mut facts = plans::gains(branch, &other.play, oracle);
            facts
                .extend(endings::technique(branch, &other.play).map(|it| Fact { prize: 70, ..it }));
            facts.retain(|it| it.motif() != Motif::HangingPawn || self.swing() <= PAWN_SWING);
            facts.sort_by_key(|fact| -fact.prize);
            let lead = facts.first()?.clone();
            let goes_with_it = |it: &&Fact| {
                let is_an_attack = |it: &Fact| {
                    matches!(
                        it.motif(),
                        Motif::Fork | Motif::Threat | Motif::Tempo | Motif::Pin | Motif::PawnBreak
                    )
                };
                it.ply == lead.ply
                    && ![it.pattern, lead.pattern]
                        .iter()
                        .any(|it| matches!(it, Pattern::Trade { .. }))
                    && it.motif() != lead.motif()
                    && !(is_an_attack(it) && is_an_attack(&lead))
            };
            let second = facts.iter().find(goes_with_it).cloned();
            Some(Account::of_facts(
                branch,
                Outcome::Position,
                [lead].into_iter().chain(second).collect(),
            ))
        });
        let verdict = Verdict { allowed, missed, ..Verdict::default() };
        // With few men left, one feature can decide the game.
        let weight = match self.evidence.game.position() {
            position if pieces(position).is_empty() => 4.0,
            position if is_ending(position) => 2.0,
            _ => 1.0,
        };
        let total: i32 = verdict.facts().iter().map(|fact| fact.prize).sum();
        let is_enough = f64::from(total) * POINTS_PER_CENTIPAWN * weight >= self.loss();
        (total > 0 && is_enough).then_some(verdict)
    }

    /// Why the best move is best, beyond avoiding what the worse one allows.
    fn merit_of_the_best(
        &self,
        verdict: &Verdict<'_>,
        oracle: &mut dyn Oracle,
    ) -> Option<Account<'_>> {
        let is_quiet = verdict.cause() == Cause::Position;
        let account = Account::of_best(&self.best, self.evidence.last_move, oracle)?;
        let is_worth_telling = match account.outcome {
            Outcome::Mate => true,
            Outcome::Material(_) => {
                account.end <= 5
                    && self.worse.play.gain(self.us, 0, 1)
                        < self.best.play.gain(self.us, 0, account.end)
            }
            Outcome::Draw => self.outlooks()[1] == Outlook::Lost && account.end <= 8,
            _ => false,
        };
        (is_worth_telling && !is_quiet).then_some(account)
    }

    /// The refutation's first move, if it would have worked just as well after a pass.
    fn ignored_threat(&self, account: &Account<'_>, oracle: &mut dyn Oracle) -> Option<Move> {
        let play = &self.worse.play;
        let passed = Game::new(play.positions[0].pass()?);
        let reply = play.positions[1].widen(*play.moves.get(1)?);
        let is_tactical = matches!(account.outcome, Outcome::Mate | Outcome::Material(_));
        // It must get down to it at once, or it was no threat that one could see.
        let is_direct = matches!(account.outcome, Outcome::Mate) && account.end <= 6
            || account.facts.iter().any(|it| it.ply == 1);
        if !is_tactical || !is_direct || !passed.position().is_legal(reply.mv) {
            return None;
        }
        let mut threatened = passed.clone();
        threatened.play(reply.mv);
        let rest =
            if threatened.ending().is_some() { Vec::new() } else { oracle.ask(&threatened)?.0 };
        let threat = Play::new(&passed, &[&[reply.mv], &rest[..]].concat());
        let haul = Haul::of(&threat, !self.us, 0);
        let ideas = Fact::motifs(&Combination::new(&threat, 0, haul.to, None).facts());
        let is_the_same =
            |it: &Fact| it.motif() == Motif::MateThreat || ideas.contains(&it.motif());
        let is_real = threat.is_mate_by(!self.us) && threat.len() < account.end
            || !matches!(account.outcome, Outcome::Mate)
                && haul.pawns * 2 > play.gain(!self.us, 0, account.end)
                && account.facts.iter().find(|it| it.ply == 1).is_some_and(is_the_same);
        (is_real && passed.position().widen(reply.mv) == reply).then_some(reply.mv)
    }

    fn tablebase_proof(&self) -> Option<Fact> {
        let [before, after] = self.outlooks();
        let (pattern, moves) =
            (Pattern::Tablebase { before, after }, self.worse.play.first(1).into());
        (self.evidence.is_exact && before != after).then_some(Fact {
            pattern,
            moves,
            ply: 0,
            prize: 0,
        })
    }
}
