//! Why one move is worse than another, and what a good one achieves.
//!
//! The search supplies lines and nothing else. [`motifs`] finds facts in them, [`case`] chooses the
//! facts that account for the loss, and [`words`] puts those into English. Where nothing can be
//! established, the line is given with no story.

mod account;
mod board;
mod branch;
mod case;
mod fact;
mod material;
mod motifs;
mod play;
mod reason;
#[cfg(test)]
mod tests;
mod words;

use lucena_chess::{Game, Kind, Move, Position, WideMove};

use self::{
    account::{Account, Outcome},
    branch::Branch,
    case::Case,
    play::Play,
};
pub use self::{
    board::Phase,
    branch::Oracle,
    fact::{Fact, Motif},
    reason::{Cause, Praise, Reason, Tactic},
};
use crate::{Assessment, Judgement};

/// How much of a line is shown when no particular length proves anything.
const USUAL_PLIES: usize = 6;

/// What a search expects from a position, with the move in question first.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub moves: &'a [Move],
    pub assessment: Assessment,
}

/// Two moves to compare.
pub struct Evidence<'a> {
    pub game: &'a Game,
    pub last_move: Option<WideMove>,
    pub worse: Expected<'a>,
    pub best: Expected<'a>,
    /// Whether tablebases gave both assessments.
    pub is_exact: bool,
}

pub fn reason(evidence: &Evidence<'_>, judgement: Judgement, oracle: &mut dyn Oracle) -> Reason {
    let case = Case::new(evidence, oracle);
    case.reason(&case.verdict(oracle), judgement)
}

/// For a move that costs next to nothing only because the game is decided: a reason, if it walks
/// into a short mate or simply gives a piece away.
pub fn remark(evidence: &Evidence<'_>, oracle: &mut dyn Oracle) -> Option<Reason> {
    let (us, Evidence { game, worse, best, .. }) = (evidence.game.position().turn(), evidence);
    let mate_in = |it: &Expected<'_>| it.assessment.mate_by(!us).unwrap_or(u32::MAX);
    let walks_into_mate = mate_in(worse) <= 3 && mate_in(best) > 2 * mate_in(worse) - 1;
    let [lost, otherwise] =
        [worse, best].map(|it| material::Haul::of(&Play::new(game, it.moves), us, 0));
    let gives_away = lost.pawns <= -3
        && lost.to <= 5
        && lost.pawns <= otherwise.pawns.min(0) - 3
        && worse.assessment.mate_by(us).is_none()
        && mate_in(best) == u32::MAX;
    if !walks_into_mate && !gives_away {
        return None;
    }
    let case = Case::new(evidence, oracle);
    let verdict = case.plain_loss(walks_into_mate, oracle)?;
    Some(case.reason(&verdict, Judgement::Sound))
}

/// What the best move achieves, if it is the only one: `evidence` compares it with the next best.
pub fn only_move(evidence: &Evidence<'_>, oracle: &mut dyn Oracle) -> Praise {
    let case = Case::new(evidence, oracle);
    let verdict = case.verdict(oracle);
    let (text, play) = (words::only_move(&case, &verdict), &case.best.play);
    let shown = verdict.missed.as_ref().map_or(USUAL_PLIES, |it| it.end);
    Praise { text, line: play.first(play.stop_near(shown)).into(), facts: verdict.facts() }
}

/// What a good move achieves, if it gives up a piece or the exchange and is not simply a trade.
pub fn sacrifice(game: &Game, line: Expected<'_>, oracle: &mut dyn Oracle) -> Option<Praise> {
    let (position, mv) = (game.position(), *line.moves.first()?);
    let man = board::Man::on(position, mv.from());
    if mv.is_castle() || man.kind == Kind::Pawn || board::exchange(position, mv) > -2 {
        return None;
    }
    let branch = Branch::new(Play::new(game, line.moves), line.assessment, 0, oracle);
    let account = Account::of_best(&branch, None, oracle);
    let text = words::sacrifice(&branch, man, account.as_ref())?;
    let (end, facts) = account.map_or((USUAL_PLIES, Vec::new()), |it| (it.end, it.facts));
    Some(Praise { text, line: branch.play.first(branch.play.stop_near(end)).into(), facts })
}

/// The mate or the material that a line wins by force, beyond what `last_move` has just taken.
pub fn point(
    game: &Game,
    line: Expected<'_>,
    last_move: WideMove,
    oracle: &mut dyn Oracle,
) -> Option<Praise> {
    let branch = Branch::new(Play::new(game, line.moves), line.assessment, 0, oracle);
    let just_lost =
        last_move.captured.kind().filter(|_| last_move.mv.is_capture()).map_or(0, board::worth);
    let account = Account::mate(&branch, Some(last_move)).or_else(|| {
        let haul = branch
            .haul(0, 2 + just_lost)
            .filter(|_| line.assessment.mate_by(branch.winner).is_none())?;
        Some(Account::material(&branch, haul, Some(last_move), oracle))
    })?;
    let (text, line) = (words::point(&account), branch.play.first(account.end).into());
    Some(Praise { text, line, facts: account.facts })
}

/// The mate or the material that the side to move gets from its line: "mate in 1: 4. Qxf7#".
pub fn threat(position: &Position, line: Expected<'_>, oracle: &mut dyn Oracle) -> Option<String> {
    let branch =
        Branch::new(Play::new(&Game::new(*position), line.moves), line.assessment, 0, oracle);
    // A threat is something that happens soon.
    let account = Account::mate(&branch, None).or_else(|| {
        let haul = branch.haul(0, 1).filter(|haul| haul.to <= 7)?;
        Some(Account::material(&branch, haul, None, oracle))
    })?;
    Some(words::threat(&account))
}

/// Whether anyone would find `mv`: it takes back, takes what hangs, or mates.
pub fn is_obvious(position: &Position, mv: Move, last_move: Option<WideMove>) -> bool {
    position.play(mv).is_checkmate()
        || takes_back(mv, last_move)
        || mv.is_capture() && board::exchange(position, mv) > 0
}

fn takes_back(mv: Move, last_move: Option<WideMove>) -> bool {
    mv.is_capture() && last_move.is_some_and(|last| last.mv.is_capture() && last.mv.to() == mv.to())
}

impl Case<'_> {
    fn reason(&self, verdict: &case::Verdict<'_>, judgement: Judgement) -> Reason {
        let shown = |branch: &Branch, account: &Option<Account<'_>>| {
            let is_forcing = |it: &&Account<'_>| !matches!(it.outcome, Outcome::Position);
            let end = account.as_ref().filter(is_forcing).map(|it| it.end);
            let end = end.unwrap_or_else(|| branch.play.stop_near(USUAL_PLIES));
            branch.play.first(end.max(1)).to_vec()
        };
        let (cause, facts) = (verdict.cause(), verdict.facts());
        let is_tactical = matches!(
            verdict.main().map(|it| &it.outcome),
            Some(Outcome::Mate | Outcome::Material(_))
        );
        let main_facts = verdict.main().filter(|_| is_tactical).map_or(&[][..], |it| &it.facts);
        Reason {
            text: words::reason(self, verdict, judgement),
            cause,
            tactic: main_facts.iter().find_map(|it| Tactic::of(it.motif())),
            ignores_threat: verdict.threat.is_some(),
            line: shown(&self.worse, &verdict.allowed),
            better: shown(&self.best, &verdict.missed),
            facts,
        }
    }
}
