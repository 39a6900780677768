//! What each pattern's move does, to follow that move's name.

use lucena_chess::{Bitboard, Color, Kind, Position, Square};

use super::names::{draw_name, list, mate_name, name};
use crate::explain::{
    board::{Man, attacked_from, men, passed_pawns, pin_on},
    fact::{Drawback, Fact, Guard, Material, Outlook, Pattern, PinUse},
    motifs::{Defect, Flaw},
    play::Play,
};

/// `play` starts where the fact's moves do.
#[allow(clippy::too_many_lines, reason = "it is a table, with a row for each pattern")]
pub fn deed(fact: &Fact, play: &Play) -> String {
    let play = play.branch(0, &fact.moves);
    let after = &play.positions[fact.ply + 1];
    let next_san = |mv| after.pass().map(|it| it.san(mv).to_string()).unwrap_or_default();
    match fact.pattern {
        Pattern::Hanging { victim, guard } => match guard {
            Guard::None => format!("takes {victim}, which is undefended"),
            Guard::Gone(man) => format!("takes {victim}, which {man} had been defending"),
            Guard::TooWeak => format!("takes {victim}"),
        },
        Pattern::Fork { targets: [first, second], .. } => format!("forks {first} and {second}"),
        Pattern::Discovery { by, target } if target.is_king() => {
            format!("uncovers a check from {by}")
        }
        Pattern::Discovery { by, target } => format!("uncovers an attack by {by} against {target}"),
        Pattern::DoubleCheck { .. } => "gives double check".into(),
        Pattern::Pin { front, back, purpose, .. } => {
            pin(front, back, purpose, play.victim(fact.ply))
        }
        Pattern::Skewer { front, back, .. } => format!("skewers {front} and {back}"),
        Pattern::XRay { by, through, .. } => format!("is backed up by {by}, through {through}"),
        Pattern::Clearance { by, vacated, to } if vacated == to => format!("clears {to} for {by}"),
        Pattern::Clearance { by, to, .. } => format!("clears the way to {to} for {by}"),
        Pattern::Trap { victim } => format!("traps {victim}"),
        Pattern::Deflection { defender, duty } => {
            format!("draws {defender} away from guarding {duty}")
        }
        Pattern::Overload { defender, taken, duty } => {
            format!("overloads {defender}, which cannot guard both {} and {duty}", taken.square)
        }
        Pattern::Removal { defender, duty } => {
            format!("removes {defender}, the defender of {duty}")
        }
        Pattern::Interference { defender, duty, at, is_own: true } => {
            format!("forces a block on {at} that cuts {defender} off from {duty}")
        }
        Pattern::Interference { defender, duty, .. } => format!("cuts {defender} off from {duty}"),
        Pattern::Attraction { victim, to } => format!("lures the {} to {to}", name(victim.kind)),
        Pattern::Intermezzo { pending } => format!("comes in between, before taking {pending}"),
        Pattern::Sacrifice { man } => format!("sacrifices {man}"),
        Pattern::Promotion { kind, .. } => format!("makes a {}", name(kind)),
        Pattern::Zugzwang { .. } => format!("puts {} in zugzwang", after.turn()),
        Pattern::Mate { name, .. } => format!("is {}", mate_name(name)),
        Pattern::MateThreat { first, moves } => {
            let first = next_san(first);
            if moves == 1 {
                format!("threatens {first}")
            } else {
                format!("threatens mate in {moves} with {first}")
            }
        }
        Pattern::KingHunt { to, .. } => {
            format!("starts a series of checks that drives the king to {to}")
        }
        Pattern::Draw(draw) => format!("makes {}", draw_name(draw)),
        Pattern::Opposition { .. } => "takes the opposition".into(),
        Pattern::KeySquare { pawn, .. } => format!("reaches a key square of {pawn}"),
        Pattern::OutsideSquare { pawn, king } => {
            let side = after.board().piece_on(king).color().unwrap_or(after.turn());
            format!("leaves {side}'s king outside the square of {pawn}")
        }
        Pattern::Simplification { into, result } => trade(into, result),
        Pattern::RookBehind { pawn, .. } => {
            format!("puts the rook behind the passed pawn on {}", pawn.square)
        }
        Pattern::Tablebase { before, after } => {
            let [before, after] = [before, after].map(|it| ["loss", "draw", "win"][it as usize]);
            format!("turns a {before} into a {after}")
        }
        Pattern::Flaw(flaw) => harm(&flaw, &play.positions[fact.ply], after),
        Pattern::Tempo { target, .. } => format!("drives away {target} with gain of time"),
        Pattern::Threat { victim: Some(victim), .. } => format!("threatens to win {victim}"),
        Pattern::Threat { first, .. } => {
            format!("threatens to win material with {}", next_san(first))
        }
        Pattern::LoosePawn { pawn } if fact.ply <= 1 => format!("picks up {pawn}"),
        Pattern::LoosePawn { pawn } => format!("costs {} {pawn}", after.turn()),
        Pattern::PawnBreak { target, .. } => format!("opens up play by striking at {target}"),
        Pattern::Advance { pawn } => {
            format!("puts a passed pawn {} from queening", steps(pawn.square, !after.turn()))
        }
        Pattern::Storm { .. } => format!("sends a pawn against {}'s king", after.turn()),
        Pattern::Guards { man, .. } => format!("guards {man}, which otherwise falls"),
        Pattern::Concedes { man, to } => format!("stops guarding {to}, and lets {man} in"),
        Pattern::Prevents { man, to } if man.kind == Kind::Pawn => {
            format!("stops the advance {}-{to}", man.square)
        }
        Pattern::Prevents { man, to } => format!("keeps {man} out of {to}"),
        Pattern::Activates { man, .. } => {
            format!("brings the {} into play{}", name(man.kind), post(after, man))
        }
        Pattern::Retreat { man } => {
            format!("puts the {} on a passive square", name(man.kind))
        }
        Pattern::Trade { given, drawback, .. } => bad_trade(given, drawback, &play),
        Pattern::Dawdles { man, is_again: true } => {
            format!("moves the {} again while pieces are still at home", name(man.kind))
        }
        Pattern::Dawdles { .. } => "spends a move on a pawn while pieces are still at home".into(),
        Pattern::Castles { .. } => "brings the king to safety".into(),
        Pattern::Develops { man } => format!("develops the {}", name(man.kind)),
        Pattern::QueenTrade { side, is_ahead: true, .. } => {
            format!("takes the queens off when {side} is ahead in material")
        }
        Pattern::QueenTrade { side, .. } => {
            format!("takes the queens off, which relieves {side}'s king")
        }
    }
}

fn pin(front: Man, back: Man, purpose: PinUse, victim: Option<Man>) -> String {
    match (purpose, victim) {
        (PinUse::Made, _) => format!("pins {front} to {back}"),
        (PinUse::Attacked, _) => format!("attacks {front}, which is pinned to {back}"),
        (PinUse::Exploited, Some(victim)) => {
            format!("takes {victim}, since {front} is pinned to {back}")
        }
        (PinUse::Exploited, None) => format!("works because {front} is pinned to {back}"),
    }
}

fn bad_trade(given: Man, drawback: Drawback, play: &Play) -> String {
    let (side, kind) = (play.positions[0].turn(), name(given.kind));
    let trade = match drawback {
        Drawback::KingsGuard => format!("trades off the {kind} that guards {side}'s king"),
        Drawback::Activity => format!("trades off {side}'s active {kind}"),
        Drawback::Behind => format!("trades off a {kind} when {side} is behind in material"),
    };
    format!("{trade}: {}", crate::numbered(&play.positions[1], &play.moves[1..]))
}

fn steps(square: Square, side: Color) -> &'static str {
    let to_go = 7 - square.relative_to(side).rank();
    ["one step", "two steps", "three steps", "four steps", "five steps", "five steps"]
        [usize::from(to_go) - 1]
}

/// Where a piece that has just moved does its work.
fn post(position: &Position, man: Man) -> String {
    let (reach, file) = (attacked_from(position, man.square), Bitboard::file(man.square.file()));
    let targets = reach & position.board().by_color(position.turn());
    match men(position, targets).max_by_key(|it| it.worth()) {
        _ if man.kind == Kind::Rook && (reach & file).count() >= 4 => {
            format!(" on the {}-file", man.square.file_letter())
        }
        Some(target) => format!(", bearing on {target}"),
        None => String::new(),
    }
}

fn trade(into: Material, result: Outlook) -> String {
    let ending = match into {
        Material::Pawns => "a pawn ending",
        Material::OppositeBishops => "an ending of opposite-coloured bishops",
        Material::Rooks => "a rook ending",
        Material::MinorPieces => "a minor-piece ending",
    };
    format!("leads to {ending} that is {}", ["lost", "about level", "won"][result as usize])
}

/// It names the sides, and so serves both for what a move allows and for what the best one gets.
fn harm(flaw: &Flaw, before: &Position, position: &Position) -> String {
    let (side, other, all) = (flaw.side, !flaw.side, men(position, flaw.squares));
    let Some(man @ Man { square, .. }) = men(position, flaw.squares).next() else {
        return format!("costs {side} the bishop pair");
    };
    let letter = |file: u8| char::from(b'a' + file);
    match flaw.defect {
        Defect::KingAttacked => format!("leaves {side}'s king under fire from {}", list(all)),
        Defect::KingInTheOpen => format!("brings {side}'s king into the open on {square}"),
        Defect::BrokenShelter(file) => {
            format!("opens up {side}'s king on the {}-file", letter(file))
        }
        Defect::LostCastling => format!("leaves {side}'s king on {square}, unable to castle"),
        Defect::IsolatedPawn(_) => format!("leaves {side} with an isolated pawn on {square}"),
        Defect::DoubledPawns(file) => format!("doubles {side}'s {}-pawns", letter(file)),
        Defect::BackwardPawn(_) => format!("leaves {side} with a backward pawn on {square}"),
        Defect::Outpost => format!("gives {other}'s knight an outpost on {square}"),
        Defect::ShutIn(kind) => format!("shuts in {side}'s {} on {square}", name(kind)),
        Defect::KnightOnTheRim => format!("leaves {side}'s knight out of play on {square}"),
        Defect::Pinned(kind) => {
            let back = pin_on(position, man).map_or(Kind::King, |(_, back)| back.kind);
            format!("leaves {side}'s {} on {square} pinned to the {}", name(kind), name(back))
        }
        Defect::OpenFile(file) => format!("gives {other}'s rook the open {}-file", letter(file)),
        Defect::RookOnTheSeventh => format!("gets {other}'s rook in to {square}"),
        Defect::NoBishopPair => format!("costs {side} the bishop pair"),
        Defect::PassedPawn(file)
            if passed_pawns(before, other).any(|it| it.square.file() == file) =>
        {
            format!("puts {other}'s passed pawn {} from queening", steps(square, other))
        }
        Defect::PassedPawn(_) => format!("gives {other} a passed pawn on {square}"),
        Defect::PassiveKing => {
            format!("brings {other}'s king towards the centre and the pawns")
        }
        Defect::Cramped(_) => format!("gives {other} space with the pawn on {square}"),
    }
}
