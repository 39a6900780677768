//! Facts into English. Nothing here looks at a board for anything but the names of moves.

mod deeds;
mod names;

use lucena_chess::{Kind, Move};

pub(super) use self::deeds::deed;
use self::names::{draw_name, mate_name, name, spoils};
use super::{
    account::{Account, Outcome},
    board::{Man, attacked_from},
    branch::Branch,
    case::{Case, Verdict},
    fact::{Draw, Fact, Motif, Pattern},
    material::Haul,
    play::Play,
    takes_back,
};
use crate::{Judgement, numbered};

/// Longer mates are shown only in the line.
const LONGEST_TOLD: usize = 9;

pub fn reason(case: &Case<'_>, verdict: &Verdict<'_>, judgement: Judgement) -> String {
    let name = format!("{}{}", case.worse.play.san(0), judgement.sign());
    let best = case.best.play.san(0);
    let mut sentences = Vec::new();
    match (&verdict.allowed, &verdict.missed) {
        (Some(allowed), missed) => {
            sentences.push(format!("{name} {}", fault(allowed, verdict.threat)));
            sentences.extend(afterthought(allowed));
            let merit = missed.as_ref().map(achievement).or_else(|| lesser_evil(case, allowed));
            let merit = merit.or_else(|| remedy(case, verdict.threat?));
            sentences.push(format!("Better was {best}{}", which(merit)));
        }
        (None, Some(missed)) => {
            sentences.extend(omission(case, missed, &name));
            sentences.extend(afterthought(missed));
        }
        (None, None) => {
            let play = &case.worse.play;
            let replies = moves(play, 1, play.stop_near(super::USUAL_PLIES));
            sentences.extend((!replies.is_empty()).then(|| format!("{name} is met by {replies}")));
            sentences.push(format!("Better was {best}"));
        }
    }
    sentences.extend(
        verdict
            .proof
            .iter()
            .map(|it| format!("By the tablebases, it {}", deed(it, &case.worse.play))),
    );
    sentences.join(". ") + "."
}

pub fn only_move(case: &Case<'_>, verdict: &Verdict<'_>) -> String {
    let (best, other) = (case.best.play.san(0), case.worse.play.san(0));
    let mut sentences = vec![match (&verdict.missed, verdict.threat) {
        (Some(account), _) => format!("{best}! {}", achievement(account)),
        (None, Some(threat)) => {
            format!("{best}! is the one good answer to the threat of {}", threatened(case, threat))
        }
        (None, None) => format!("{best}! is the only move that holds"),
    }];
    if verdict.missed.is_none() && verdict.threat.is_none() && case.best.lead() >= 150 {
        sentences[0] = format!("{best}! is the only move that keeps the advantage");
    }
    sentences.extend(verdict.missed.iter().filter_map(afterthought));
    let otherwise = verdict.allowed.as_ref().map(|it| fault(it, None));
    sentences.extend(otherwise.map(|fault| format!("The next best, {other}, {fault}")));
    sentences.join(". ") + "."
}

/// `None` if the line does not show what the man is given up for.
pub fn sacrifice(branch: &Branch, man: Man, account: Option<&Account<'_>>) -> Option<String> {
    let offer = format!("{} offers the {}", branch.play.san(0), name(man.kind));
    let Some(account) = account else {
        let haul = Haul::of(&branch.play, !branch.winner, 0);
        let line = moves(&branch.play, 1, haul.to);
        return (haul.pawns > 0 && branch.lead() >= 0)
            .then(|| format!("{offer}, and the play is worth the material: {line}."));
    };
    let mut sentences = vec![format!("{offer} and {}", achievement(account))];
    sentences.extend(afterthought(account));
    Some(sentences.join(". ") + ".")
}

pub fn point(account: &Account<'_>) -> String {
    let first = format!("{} {}", account.branch.play.san(0), achievement(account));
    [first].into_iter().chain(afterthought(account)).collect::<Vec<_>>().join(". ") + "."
}

/// What follows "White threatens".
pub fn threat(account: &Account<'_>) -> String {
    match &account.outcome {
        Outcome::Material(it) => format!("to {}: {}", spoils(it, ["win", "promote"]), how(account)),
        _ => format!("{}: {}", mate(account), moves(&account.branch.play, 0, account.end)),
    }
}

/// What the worse move does, to follow its name.
fn fault(account: &Account<'_>, threat: Option<Move>) -> String {
    let (play, first) = (&account.branch.play, &account.facts.first());
    let fault = match &account.outcome {
        Outcome::Mate if threat.is_some() && account.end == 2 => {
            format!("allows {}", mate(account))
        }
        Outcome::Mate => format!("allows {}{}", mate(account), proof(account, 1)),
        Outcome::Material(it) => {
            let when = if account.is_near() { "" } else { " in the long run" };
            let taken = play.victim(0).filter(|_| it.follows_a_capture);
            let then = taken.map(|man| format!("takes {man}, but then ")).unwrap_or_default();
            format!(
                "{then}{}{when}: {}",
                spoils(it, ["loses", "lets the opponent promote"]),
                how(account)
            )
        }
        Outcome::Draw => match (drawn_by(account), account.end) {
            (Draw::Stalemate, 1) => "gives stalemate".into(),
            (draw @ Draw::Known(_), _) => {
                format!("leads to {}{}", draw_name(draw), proof(account, 1))
            }
            (draw, 1) => format!("completes {}", draw_name(draw)),
            (draw, _) => format!("allows {}{}", draw_name(draw), proof(account, 1)),
        },
        Outcome::Attack => format!("allows an attack on the king: {}", how(account)),
        Outcome::Ending => match first {
            Some(fact)
                if matches!(fact.motif(), Motif::Simplification | Motif::SquareOfThePawn) =>
            {
                format!("{}{}", deed(fact, play), proof(account, 1))
            }
            _ => format!("spoils the ending: {}", how(account)),
        },
        Outcome::Position if account.facts[0].ply == 1 => {
            format!("allows {}, which {}", play.san(1), features(account, 1))
        }
        Outcome::Position => features(account, 1),
    };
    let passed = play.positions[0].pass().zip(threat);
    match passed {
        Some((passed, threat)) => {
            format!("ignores the threat of {} and {fault}", passed.san(threat))
        }
        None => fault,
    }
}

/// The two sentences for a move whose fault is what it leaves undone.
fn omission(case: &Case<'_>, account: &Account<'_>, name: &str) -> Vec<String> {
    let (play, best) = (&account.branch.play, account.branch.play.san(0));
    let whole = || format!("Better was {}", moves(play, 0, account.end.min(LONGEST_TOLD + 4)));
    let by_its_idea = || match told(account).first() {
        Some(fact) if fact.ply == 0 => {
            format!("Better was {best}, which {}", chain(account, 0, true))
        }
        Some(_) => format!("Better was {best}: {}", chain(account, 1, false)),
        None => whole(),
    };
    match &account.outcome {
        Outcome::Mate if account.end > LONGEST_TOLD => {
            vec![format!("{name} misses {}", mate(account)), format!("Better was {best}")]
        }
        Outcome::Mate => vec![format!("{name} misses {}", mate(account)), whole()],
        Outcome::Material(it) => {
            let is_recapture =
                takes_back(play.moves[0], case.evidence.last_move) && account.end == 1;
            let chance = spoils(it, [if is_recapture { "win back" } else { "win" }, "promote"]);
            let when = if account.is_near() { "" } else { " in the long run" };
            vec![format!("{name} misses a chance to {chance}{when}"), by_its_idea()]
        }
        Outcome::Draw => vec![format!("{name} misses {}", draw_name(drawn_by(account))), whole()],
        Outcome::Attack => vec![format!("{name} misses an attack on the king"), by_its_idea()],
        Outcome::Ending | Outcome::Position => {
            vec![format!("Better than {name} was {best}, which {}", achievement(account))]
        }
    }
}

/// What the best move does, to follow its name.
fn achievement(account: &Account<'_>) -> String {
    let lead = account.facts.first();
    match &account.outcome {
        Outcome::Mate if account.end == 1 => "mates".into(),
        Outcome::Mate => format!("forces {}{}", mate(account), proof(account, 0)),
        Outcome::Material(it) => {
            let wins = spoils(it, ["wins", "promotes"]);
            match told(account).first().map(|it| (it.ply, it.motif())) {
                Some((0, Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise)) => wins,
                Some((0, _)) => format!("{wins}: it {}", chain(account, 0, true)),
                Some(_) => format!("{wins}: {}", chain(account, 1, false)),
                None => format!("{wins}{}", proof(account, 0)),
            }
        }
        Outcome::Draw => format!("holds {}{}", draw_name(drawn_by(account)), proof(account, 0)),
        Outcome::Attack | Outcome::Ending => match lead {
            Some(fact) if fact.ply == 0 || fact.motif() == Motif::Simplification => {
                let line = if fact.ply == 0 { String::new() } else { proof(account, 0) };
                format!("{}{line}", deed(fact, &account.branch.play))
            }
            _ => format!("makes progress: {}", chain(account, 1, false)),
        },
        Outcome::Position => features(account, 0),
    }
}

/// The best move loses material too, which a reader of its line should be told.
fn lesser_evil(case: &Case<'_>, allowed: &Account<'_>) -> Option<String> {
    let haul = Haul::of(&case.best.play, case.us, 0);
    let is_less = (1 + allowed.branch.play.gain(case.us, 0, allowed.end)..0).contains(&haul.pawns);
    (matches!(allowed.outcome, Outcome::Material(_)) && is_less && haul.to <= 8)
        .then(|| "gives up less".into())
}

/// How the best move meets a threat that the worse one ignores.
fn remedy(case: &Case<'_>, threat: Move) -> Option<String> {
    let play = &case.best.play;
    let (mv, start) = (play.moves[0], &play.positions[0]);
    let prey = threat.is_capture().then(|| Man::on(start, threat.capture_square()));
    if case.best.assessment.mate_by(!case.us).is_some() || Haul::of(play, case.us, 0).pawns < 0 {
        return None;
    }
    let is_mate = case.worse.mates();
    Some(match prey.filter(|_| !is_mate && !mv.is_castle()) {
        _ if play.victim(0).is_some_and(|it| it.square == threat.from()) => {
            format!("takes the {} first", name(Man::on(start, threat.from()).kind))
        }
        Some(prey) if prey.square == mv.from() && mv.is_quiet() => {
            format!("moves the {} away", name(prey.kind))
        }
        Some(prey)
            if prey.kind != Kind::Queen
                && prey.square != mv.from()
                && attacked_from(&play.positions[1], mv.to()).has(prey.square) =>
        {
            format!("defends the {}", name(prey.kind))
        }
        _ => None?,
    })
}

/// The idea of a mate, or what is wrong with taking a man on offer.
fn afterthought(account: &Account<'_>) -> Option<String> {
    let play = &account.branch.play;
    if let Some(aside) = account.aside().filter(|_| !matches!(account.outcome, Outcome::Mate)) {
        let (man, line) = (aside.play.victim(aside.ply)?, moves(&aside.play, aside.ply, aside.end));
        let verdict = if aside.play.end().is_checkmate() { "allows mate" } else { "is no help" };
        return (aside.end - aside.ply <= LONGEST_TOLD).then(|| {
            format!(
                "After {}, taking the {} {verdict}: {line}",
                play.san(aside.ply - 1),
                name(man.kind)
            )
        });
    }
    let is_an_idea = |it: &&Fact| {
        !matches!(
            it.motif(),
            Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise | Motif::Promotion
        )
    };
    let idea = account.facts.iter().skip(1).filter(|it| it.moves == play.moves).find(is_an_idea)?;
    (matches!(account.outcome, Outcome::Mate) && account.end <= LONGEST_TOLD)
        .then(|| format!("{} {}", play.san(idea.ply), deed(idea, play)))
}

fn threatened(case: &Case<'_>, threat: Move) -> String {
    case.best.play.positions[0].pass().map(|it| it.san(threat).to_string()).unwrap_or_default()
}

fn which(clause: Option<String>) -> String {
    clause.map(|it| format!(", which {it}")).unwrap_or_default()
}

fn mate(account: &Account<'_>) -> String {
    let moves = (account.end - account.branch.first).div_ceil(2);
    format!("{} in {moves}", mate_name(account.facts[0].motif()))
}

fn drawn_by(account: &Account<'_>) -> Draw {
    let Pattern::Draw(draw) = account.facts[0].pattern else { unreachable!("a draw has its fact") };
    draw
}

/// Facts that all come with one move, and the exchanges from ply `start` if they are a part of it.
fn features(account: &Account<'_>, start: usize) -> String {
    let deeds = account.facts.iter().map(|it| deed(it, &account.branch.play));
    let line = if account.facts[0].ply > start { proof(account, start) } else { String::new() };
    let (play, ply) = (&account.branch.play, account.facts[0].ply);
    let capture = play
        .victim(ply)
        .filter(|_| {
            ply == start
                && !play.takes_the_last_mover(ply)
                && !play.takes_the_last_mover(ply + 1)
                && account.facts.iter().all(|it| {
                    !matches!(it.motif(), Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise)
                })
        })
        .map(|man| format!("takes {man}"));
    names::list(capture.into_iter().chain(deeds)) + &line
}

fn moves(play: &Play, start: usize, end: usize) -> String {
    numbered(&play.positions[start], &play.first(end)[start..])
}

/// ": 12. Nf3 e5", unless that would say no more than the move's name, or far too much.
fn proof(account: &Account<'_>, start: usize) -> String {
    let is_told = account.end > 1 && account.end <= start + LONGEST_TOLD;
    if is_told {
        format!(": {}", moves(&account.branch.play, start, account.end))
    } else {
        String::new()
    }
}

/// The winner's ideas if it has any, and else its moves.
fn how(account: &Account<'_>) -> String {
    let (play, first) = (&account.branch.play, account.branch.first);
    if told(account).is_empty() {
        moves(play, first, account.end)
    } else {
        chain(account, first, false)
    }
}

/// The fact that decides and one that prepares or follows it, in the order played.
fn told<'a>(account: &'a Account<'_>) -> Vec<&'a Fact> {
    let line = &account.branch.play.moves;
    let mut facts = account.facts.iter().filter(|it| line.starts_with(&it.moves));
    // The moves themselves show a promotion, a clearance or a sacrifice better than words.
    let is_an_idea =
        |it: &&Fact| !matches!(it.motif(), Motif::Promotion | Motif::Clearance | Motif::Sacrifice);
    let Some(lead) = facts.next().filter(is_an_idea) else { return Vec::new() };
    let adds_something = |it: &&Fact| {
        it.ply != lead.ply
            && it.motif() != lead.motif()
            && it.motif() < Motif::Intermezzo
            && it.prize >= 2
            && it.ply <= lead.ply + 4
    };
    let mut told: Vec<_> = [lead].into_iter().chain(facts.find(adds_something)).collect();
    told.sort_by_key(|it| it.ply);
    told
}

/// "after Rh8+ Kxh8, Nxf7+ forks ...". With `is_named`, the first move has been mentioned already.
fn chain(account: &Account<'_>, mut start: usize, is_named: bool) -> String {
    let play = &account.branch.play;
    let links = told(account).into_iter().map(|fact| {
        let lead_up: Vec<_> = (start..fact.ply).map(|ply| play.san(ply)).collect();
        start = fact.ply + 1;
        let is_its_threat = |it: &&Fact| {
            it.motif() == Motif::MateThreat
                && it.ply == fact.ply
                && play.moves.starts_with(&it.moves)
        };
        let threat =
            account.facts.iter().find(is_its_threat).filter(|_| fact.motif() != Motif::MateThreat);
        let mut deeds: Vec<_> = threat.into_iter().chain([fact]).map(|it| deed(it, play)).collect();
        // An idea must not hide that its move takes a piece.
        let takes_back = play.takes_the_last_mover(fact.ply) && play.victim(fact.ply - 1).is_some();
        let is_a_trade = takes_back || play.takes_the_last_mover(fact.ply + 1);
        let is_untold =
            |it: &Man| it.worth() >= 3 && !is_a_trade && !deeds.concat().contains(&it.to_string());
        let capture = play.victim(fact.ply).filter(is_untold);
        deeds.splice(..0, capture.map(|man| format!("takes {man}")));
        match (&lead_up[..], names::list(deeds)) {
            ([], deed) if is_named => {
                deed.replace(", which is", ", as it is").replace(", which cannot", ", as it cannot")
            }
            ([], deed) => format!("{} {deed}", play.san(fact.ply)),
            (_, deed) => format!("after {}, {} {deed}", lead_up.join(" "), play.san(fact.ply)),
        }
    });
    links.collect::<Vec<_>>().join(", and ")
}
