//! What one side gets from one line, with the facts that show how.

use lucena_chess::{Kind, WideMove};

use super::{
    branch::{Branch, Oracle},
    fact::{Fact, Motif, Pattern},
    material::{Haul, Spoils},
    motifs::{Combination, draws, mates, plans, timing},
    play::Play,
};

pub enum Outcome {
    Mate,
    Material(Spoils),
    Draw,
    /// An attack on the king, for which too little material is given up yet to tell of.
    Attack,
    Ending,
    Position,
}

pub struct Account<'a> {
    pub branch: &'a Branch,
    pub outcome: Outcome,
    /// The one that decides is first.
    pub facts: Vec<Fact>,
    /// How much of the line shows it.
    pub end: usize,
}

impl<'a> Account<'a> {
    /// An account that is no more than its facts, of which there is at least one.
    pub fn of_facts(branch: &'a Branch, outcome: Outcome, facts: Vec<Fact>) -> Self {
        let end = facts.iter().map(|it| it.moves.len()).max().unwrap_or(1);
        Self { branch, outcome, facts, end }
    }

    /// What the best move gets by force, with no other move to compare it with.
    pub fn of_best(
        branch: &'a Branch,
        last_move: Option<WideMove>,
        oracle: &mut dyn Oracle,
    ) -> Option<Self> {
        Self::mate(branch, last_move)
            .or_else(|| Self::draw(branch))
            .or_else(|| Some(Self::material(branch, branch.haul(0, 1)?, last_move, oracle)))
            .or_else(|| Self::attack(branch))
    }

    pub fn mate(branch: &'a Branch, last_move: Option<WideMove>) -> Option<Self> {
        let (play, first, end) = (&branch.play, branch.first, branch.play.len());
        if !branch.mates() {
            return None;
        }
        let mut facts = vec![mates::mate(play)];
        facts.extend(Combination::new(play, first, end, last_move).facts());
        Some(Self { branch, outcome: Outcome::Mate, facts, end }.with_aside(last_move))
    }

    pub fn material(
        branch: &'a Branch,
        haul: Haul,
        last_move: Option<WideMove>,
        oracle: &mut dyn Oracle,
    ) -> Self {
        let (play, first, end) = (&branch.play, branch.first, haul.to);
        let mut facts = Combination::new(play, first, end, last_move).facts();
        facts.extend(mates::threat(branch, end));
        facts.extend(timing::zugzwang(branch, oracle).filter(|it| it.ply < end));
        // An idea far down the line is not what wins a mere pawn.
        facts.retain(|it| haul.pawns > 1 || it.ply <= first + 2);
        facts.sort_by_key(Fact::rank);
        // Of two attacks with one move, the one on the dearer man decides.
        if let [lead, next, ..] = &mut facts[..]
            && let Pattern::Discovery { target, .. } = lead.pattern
            && let Pattern::Fork { targets: [_, lesser], .. } = next.pattern
            && lead.ply == next.ply
            && lesser.worth() > target.worth()
        {
            std::mem::swap(lead, next);
        }
        // A man that is taken only to be paid for is not what the line wins.
        let spoils = Spoils::of(play, branch.winner, haul);
        facts.retain(|it| !matches!(it.pattern, Pattern::Hanging { victim, .. } if !spoils.won.contains(&victim.kind)));
        let outcome = Outcome::Material(spoils);
        Self { branch, outcome, facts, end }.with_aside(last_move)
    }

    /// Where no tactic starts the line, leads with the pin or the attack that does.
    pub fn with_prelude(mut self, other: &Play, oracle: &mut dyn Oracle) -> Self {
        let (first, is_near) = (self.branch.first, self.is_near());
        if self
            .facts
            .iter()
            .all(|it| it.ply > first + 2 || !is_near && it.motif() >= Motif::Intermezzo)
        {
            let is_forcing = |it: &Fact| {
                it.ply == first
                    && it.prize >= 60
                    && matches!(it.motif(), Motif::Pin | Motif::Fork | Motif::Threat)
            };
            let prelude = plans::gains(self.branch, other, oracle).into_iter().find(is_forcing);
            self.facts.splice(..0, prelude.map(|it| Fact { prize: 1, ..it }));
        }
        self
    }

    pub fn draw(branch: &'a Branch) -> Option<Self> {
        Some(Self::of_facts(branch, Outcome::Draw, vec![draws::draw(branch)?]))
    }

    pub fn attack(branch: &'a Branch) -> Option<Self> {
        let (play, first) = (&branch.play, branch.first);
        let threat = mates::threat(branch, play.stop_near(first + 4));
        let mut facts = vec![threat.or_else(|| mates::king_hunt(branch))?];
        let end = facts[0].moves.len();
        facts.extend(
            Combination { is_attack: true, ..Combination::new(play, first, end, None) }.facts(),
        );
        Some(Self::of_facts(branch, Outcome::Attack, facts).with_aside(None))
    }

    /// Adds what is wrong with taking a man that the line leaves on offer.
    fn with_aside(mut self, last_move: Option<WideMove>) -> Self {
        if let Some(aside) = self.aside() {
            let (play, first, end) = (&aside.play, self.branch.first, aside.end);
            let mut facts = Combination::new(play, first, end, last_move).facts();
            facts.extend(play.is_mate_by(self.branch.winner).then(|| mates::mate(play)));
            let known = Fact::motifs(&self.facts);
            facts.retain(|it| !known.contains(&it.motif()) && it.motif() != Motif::Mate);
            self.facts.extend(facts);
        }
        self
    }

    /// Whether the material is won soon enough for a reader to follow how: with few quiet moves on
    /// the way, and fewer still for a pawn. Otherwise it is a result of the error, not its cause.
    pub fn is_near(&self) -> bool {
        let (play, winner) = (&self.branch.play, self.branch.winner);
        let last = (0..self.end).rfind(|&ply| !play.moves[ply].is_quiet()).unwrap_or(0);
        let is_quiet = |&ply: &usize| play.moves[ply].is_quiet() && !play.gives_check(ply);
        let quiet_moves = self.branch.strokes(last).filter(is_quiet).count();
        let takes_a_piece = matches!(&self.outcome, Outcome::Material(it) if it.won.iter().any(|&kind| kind != Kind::Pawn));
        match play.gain(winner, 0, self.end).max(2 * i32::from(takes_a_piece)) {
            _ if last > self.branch.first + 12 => false,
            ..=1 => {
                quiet_moves <= usize::from(!self.facts.is_empty()) && last <= self.branch.first + 6
            }
            2..=4 => quiet_moves <= 2,
            _ => quiet_moves <= 4,
        }
    }

    /// Whether this attack, and not the pawns that it picks up, is what so many centipawns hang on.
    pub fn outweighs(&self, material: Option<&Self>, swing: i32) -> bool {
        let only_pawns = |it: &Self| match &it.outcome {
            Outcome::Material(spoils) => {
                spoils.promotions == 0 && spoils.won.iter().all(|&kind| kind == Kind::Pawn)
            }
            _ => false,
        };
        swing >= 250
            && material.is_some_and(|it| it.branch.first == self.branch.first && only_pawns(it))
    }

    pub fn aside(&self) -> Option<&'a super::branch::Aside> {
        let is_tactical =
            matches!(self.outcome, Outcome::Mate | Outcome::Material(_) | Outcome::Attack);
        self.branch.aside.as_ref().filter(|it| is_tactical && it.ply <= self.end)
    }
}
