//! What one side gets from one line, with the facts that show how.

use lucena_chess::{Kind, WideMove};

use super::{
    board::winnable,
    branch::{Branch, Defence},
    fact::{Fact, Motif},
    material::{CapturedPieces, MaterialGain},
    motifs::{Combination, draws, key_move, mates, timing},
    oracle::Oracle,
    pattern::{Draw, Pattern},
};

#[derive(Clone, Debug)]
pub enum Payoff {
    Mate,
    Material(CapturedPieces),
    Draw(Draw),
    /// An attack on the king, which has not yet mated or won enough to explain the score.
    Attack,
    Ending,
    Position,
}

#[derive(Clone)]
pub struct LineOutcome<'a> {
    pub branch: &'a Branch,
    pub payoff: Payoff,
    /// The one that decides is first.
    pub facts: Vec<Fact>,
    /// How much of the line shows it.
    pub end: usize,
}

impl<'a> LineOutcome<'a> {
    /// An outcome that is no more than its facts, of which there is at least one.
    pub fn of_facts(branch: &'a Branch, payoff: Payoff, facts: Vec<Fact>) -> Self {
        let end = facts.iter().map(|fact| fact.moves.len()).max().unwrap_or(1);
        Self { branch, payoff, facts, end }
    }

    /// What a good move gets by force, with no other move to compare it with.
    pub fn forced(
        branch: &'a Branch,
        last_move: Option<WideMove>,
        oracle: &mut dyn Oracle,
    ) -> Option<Self> {
        Self::mate(branch, last_move).or_else(|| Self::draw(branch)).or_else(|| {
            Some(Self::material(branch, branch.material_gain(0, 1)?, last_move, oracle))
        })
    }

    pub fn mate(branch: &'a Branch, last_move: Option<WideMove>) -> Option<Self> {
        branch.mates().then_some(())?;
        let end = branch.line.len();
        let mut facts = vec![mates::mate(&branch.line)];
        facts.extend(Combination::new(&branch.line, branch.first, end, last_move).facts());
        // A long mate is mostly the loser's last checks, so its idea is the threat that starts it.
        let is_long = end > branch.first + 5;
        facts.extend(
            mates::threat(branch, end).filter(|threat| is_long && threat.ply == branch.first),
        );
        Some(Self { branch, payoff: Payoff::Mate, facts, end }.with_defence(last_move))
    }

    pub fn material(
        branch: &'a Branch,
        gain: MaterialGain,
        last_move: Option<WideMove>,
        oracle: &mut dyn Oracle,
    ) -> Self {
        let end = gain.to;
        let mut facts = Combination::new(&branch.line, branch.first, end, last_move).facts();
        facts.extend(mates::threat(branch, end));
        facts.extend(timing::zugzwang(branch, oracle).filter(|fact| fact.ply < end));
        // An idea far down the line is not what wins a mere pawn.
        facts.retain(|fact| gain.pawns > 1 || fact.ply <= branch.first + 2);
        facts.sort_by_key(Fact::rank);
        // Of two attacks with one move, the one on the more valuable piece decides.
        if let [lead, next, ..] = &mut facts[..]
            && let Pattern::DiscoveredAttack { target, .. } = lead.pattern
            && let Pattern::Fork { targets: [_, lesser], .. } = next.pattern
            && lead.ply == next.ply
            && lesser.value() > target.value()
        {
            std::mem::swap(lead, next);
        }
        // A piece that is taken only to be paid for is not what the line wins. But a queen that
        // falls at once is the point, even if it is paid for much later.
        let captured = CapturedPieces::of(&branch.line, branch.winner, gain);
        facts.retain(|fact| match fact.pattern {
            Pattern::Hanging { victim, .. } => {
                let at_once =
                    branch.line.gain(branch.winner, 0, branch.line.stop_near(fact.ply + 1));
                captured.won.contains(&victim.kind)
                    || victim.kind == Kind::Queen && at_once >= gain.pawns
            }
            _ => true,
        });
        // Checks after the last capture add nothing.
        let last_capture = (0..end).rfind(|&ply| !branch.line.moves[ply].is_quiet());
        let end = last_capture.map_or(end, |ply| ply + 1);
        Self { branch, payoff: Payoff::Material(captured), facts, end }.with_defence(last_move)
    }

    pub fn draw(branch: &'a Branch) -> Option<Self> {
        let fact = draws::draw(branch)?;
        let Pattern::Draw(draw) = fact.pattern else { return None };
        Some(Self::of_facts(branch, Payoff::Draw(draw), vec![fact]))
    }

    /// `fact` is what shows that the king is attacked.
    pub fn attack(branch: &'a Branch, fact: Fact) -> Self {
        let combination = Combination::new(&branch.line, branch.first, fact.moves.len(), None);
        let mut facts = vec![fact];
        facts.extend(Combination { is_attack: true, ..combination }.facts());
        Self::of_facts(branch, Payoff::Attack, facts).with_defence(None)
    }

    /// Adds the tactics that punish taking a piece which the line leaves on offer.
    fn with_defence(mut self, last_move: Option<WideMove>) -> Self {
        if let Some(Defence { line, end, .. }) = self.defence() {
            let mut facts = Combination::new(line, self.branch.first, *end, last_move).facts();
            facts.extend(line.is_mate_by(self.branch.winner).then(|| mates::mate(line)));
            let known = Fact::motifs(&self.facts);
            facts.retain(|fact| !known.contains(&fact.motif()) && fact.motif() != Motif::Mate);
            self.facts.extend(facts);
        }
        self
    }

    pub fn defence(&self) -> Option<&'a Defence> {
        let is_forcing = match self.payoff {
            Payoff::Position => matches!(self.facts[0].pattern, Pattern::Capture { .. }),
            Payoff::Draw(_) | Payoff::Ending => false,
            Payoff::Mate | Payoff::Material(_) | Payoff::Attack => true,
        };
        self.branch.defence.as_ref().filter(|defence| is_forcing && defence.ply <= self.end)
    }

    /// If a quiet move starts the line and no tactic explains it, leads with what it attacks.
    pub fn explain_the_first_move(&mut self, oracle: &mut dyn Oracle) {
        let first = self.branch.first;
        let is_explained =
            self.facts.iter().any(|fact| fact.ply == first && fact.motif() < Motif::Clearance);
        let second = self.facts.first().and_then(|lead| key_move::second_threat(self.branch, lead));
        self.facts.extend(second);
        let promotes =
            matches!(&self.payoff, Payoff::Material(captured) if captured.promotions > 0);
        if is_explained
            || !self.branch.line.moves[first].is_quiet()
            || self.distance() > 10
            || promotes
        {
            return;
        }
        let attack = key_move::attack(self.branch, oracle);
        self.facts.splice(..0, attack);
    }

    /// How many plies after the winner's first move the last capture comes.
    pub fn distance(&self) -> usize {
        self.end.saturating_sub(self.branch.first + 1)
    }

    /// How many of the winner's moves on the way are not captures, checks or flights from an attack.
    pub fn quiet_moves(&self) -> usize {
        let line = &self.branch.line;
        let is_a_flight = |ply: usize| {
            let passed = line.positions[ply].pass();
            ply > self.branch.first
                && passed.is_none_or(|passed| winnable(&passed).has(line.moves[ply].from()))
        };
        let is_quiet = |&ply: &usize| {
            line.moves[ply].is_quiet() && !line.gives_check(ply) && !is_a_flight(ply)
        };
        self.branch.winner_plies(self.end).filter(is_quiet).count()
    }

    /// Whether the material is won soon enough for a reader to follow how.
    pub fn is_near(&self) -> bool {
        self.quiet_moves() <= 2 && self.distance() <= 8
    }
}
