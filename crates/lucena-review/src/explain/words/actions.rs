//! What each pattern's move does, to follow that move's name.

use lucena_chess::{Color, Move, Position, Square};

use super::names::{draw_name, file_name, list, mate_name, material, name};
use crate::explain::{
    board::{PlacedPiece, pieces_on},
    fact::Fact,
    pattern::{Drawback, EndingKind, Guard, Outlook, Pattern, PinUse},
    variation::Variation,
};

/// `line` starts where the fact's moves do.
#[allow(clippy::enum_glob_use, reason = "it is a table of patterns")]
#[rustfmt::skip]
pub fn action(fact: &Fact, line: &Variation) -> String {
    use Pattern::*;
    let line = line.branch(0, &fact.moves);
    let told = Action {
        pattern: &fact.pattern,
        mv: line.moves[fact.ply],
        victim: line.victim(fact.ply),
        after: line.positions[fact.ply + 1],
    };
    match fact.pattern {
        Hanging { .. } | Fork { .. } | DiscoveredAttack { .. } | DoubleCheck { .. }
        | Pin { .. } | Skewer { .. } | XRay { .. } | Clearance { .. }
        | Trap { .. } | Deflection { .. } | Overload { .. } | CapturingDefender { .. }
        | ChasedDefender { .. } | Interference { .. } | Attraction { .. } | Intermezzo { .. }
        | Sacrifice { .. } | Promotion { .. } | Zugzwang { .. } => told.tactic(),
        Mate { .. } | MateThreat { .. } | KingHunt { .. } | KingAttack { .. }
        | PawnStorm { .. } | CastlesIntoStorm { .. } | BrokenShelter { .. } | OpensFileOnKing { .. }
        | LostCastling { .. } | KingInTheCentre { .. } | Castles { .. } => told.against_the_king(),
        Draw(_) | Opposition { .. } | KeySquare { .. } | OutsideSquare { .. }
        | Simplification { .. } | RookBehind { .. } | Tablebase { .. } | KingMarch { .. } => told.ending(),
        Capture { .. } | Attack { .. } | Threat { .. } | BreakIn { .. }
        | Tempo { .. } | Challenge { .. } | Chase { .. } | PawnBreak { .. }
        | Prepares { .. } | Prevents { .. } | Space { .. } | Develops { .. } => told.quiet_move(),
        Outpost { .. } | Blockade { .. } | OpenFile { .. } | PassedPawn { .. }
        | WeakPawns { .. } | ShutIn { .. } | Overextended { .. } | Trade { .. } => told.lasting_feature(),
    }
}

/// A pattern, and the move that brings it about.
struct Action<'a> {
    pattern: &'a Pattern,
    mv: Move,
    victim: Option<PlacedPiece>,
    after: Position,
}

impl Action<'_> {
    fn tactic(&self) -> String {
        let after = &self.after;
        match *self.pattern {
            Pattern::Hanging { victim, guard } => match guard {
                Guard::None => format!("takes {victim}, which is undefended"),
                Guard::Gone(piece) => format!("takes {victim}, which {piece} had been defending"),
                Guard::TooWeak => format!("takes {victim}"),
            },
            Pattern::Fork { targets: [first, second], .. } => format!("forks {first} and {second}"),
            Pattern::DiscoveredAttack { by, target } if target.is_king() => {
                format!("uncovers a check from {by}")
            }
            Pattern::DiscoveredAttack { by, target } => {
                format!("uncovers an attack by {by} against {target}")
            }
            Pattern::DoubleCheck { .. } => "gives double check".into(),
            Pattern::Pin { front, back, purpose, .. } => pin(front, back, purpose, self.victim),
            Pattern::Skewer { front, back, .. } => format!("skewers {front} and {back}"),
            Pattern::XRay { by, through, .. } => format!("is backed up by {by}, through {through}"),
            Pattern::Clearance { by, vacated, to } if vacated == to => {
                format!("clears {to} for {by}")
            }
            Pattern::Clearance { by, to, .. } => format!("clears the way to {to} for {by}"),
            Pattern::Trap { victim } => format!("traps {victim}"),
            Pattern::Deflection { defender, duty } => {
                format!("draws {defender} away from guarding {duty}")
            }
            Pattern::Overload { defender, taken, duty } => {
                format!("overloads {defender}, which cannot guard both {} and {duty}", taken.square)
            }
            Pattern::CapturingDefender { defender, duty } => {
                format!("removes {defender}, the defender of {duty}")
            }
            Pattern::ChasedDefender { defender, duty } => {
                format!("drives away {defender}, which guards {duty}")
            }
            Pattern::Interference { defender, duty, at, is_own: true } => {
                format!("forces a block on {at} that cuts {defender} off from {duty}")
            }
            Pattern::Interference { defender, duty, .. } => {
                format!("cuts {defender} off from {duty}")
            }
            Pattern::Attraction { victim, to } => {
                format!("lures the {} to {to}", name(victim.kind))
            }
            Pattern::Intermezzo { pending } => format!("comes in between, before taking {pending}"),
            Pattern::Sacrifice { piece } => format!("sacrifices {piece}"),
            Pattern::Promotion { kind, .. } => format!("makes a {}", name(kind)),
            Pattern::Zugzwang { .. } => format!("puts {} in zugzwang", after.turn()),
            _ => unreachable!("`action` sorts the patterns"),
        }
    }

    fn against_the_king(&self) -> String {
        let after = &self.after;
        match *self.pattern {
            Pattern::Mate { name, .. } => format!("is {}", mate_name(name)),
            Pattern::MateThreat { first, moves } => {
                let first = self.next_san(first);
                if moves == 1 {
                    format!("threatens {first}")
                } else {
                    format!("threatens mate in {moves} with {first}")
                }
            }
            Pattern::KingHunt { to, .. } => {
                format!("starts a series of checks that drives the king to {to}")
            }
            Pattern::KingAttack { attackers, .. } => {
                let kinds = pieces_on(after, attackers).map(|piece| name(piece.kind));
                format!("builds up an attack on {}'s king with the {}", after.turn(), list(kinds))
            }
            Pattern::PawnStorm { .. } => {
                format!("starts a pawn storm against {}'s king", after.turn())
            }
            Pattern::CastlesIntoStorm { next } => format!(
                "castles into a pawn storm: {} goes on with {}, to open files against the king",
                after.turn(),
                next.to()
            ),
            Pattern::BrokenShelter { side, .. } => {
                format!("weakens the pawns in front of {side}'s king")
            }
            Pattern::OpensFileOnKing { pawn } => format!(
                "takes a pawn, but opens the {} against {}'s own king",
                file_name(pawn.file()),
                !after.turn()
            ),
            Pattern::LostCastling { side, king } => {
                format!("leaves {side}'s king on {king}, unable to castle")
            }
            Pattern::KingInTheCentre { side, .. } => {
                format!("leaves {side}'s king in the centre while lines open against it")
            }
            Pattern::Castles { .. } => "gets the king out of the centre".into(),
            _ => unreachable!("`action` sorts the patterns"),
        }
    }

    fn ending(&self) -> String {
        let after = &self.after;
        match *self.pattern {
            Pattern::Draw(draw) => format!("makes {}", draw_name(draw, after)),
            Pattern::Opposition { .. } => "takes the opposition".into(),
            Pattern::KeySquare { pawn, .. } => format!("reaches a key square of {pawn}"),
            Pattern::OutsideSquare { pawn, king } => {
                let side = after.board().piece_on(king).color().unwrap_or(after.turn());
                format!("leaves {side}'s king outside the square of {pawn}")
            }
            Pattern::Simplification { into, result } => simplification(into, result),
            Pattern::RookBehind { pawn, .. } => {
                format!("puts the rook behind the passed pawn on {}", pawn.square)
            }
            Pattern::Tablebase { before, after } => change_of_result([before, after]),
            Pattern::KingMarch { target: Some(target), .. } => {
                format!("sends the king after {target}")
            }
            Pattern::KingMarch { to, .. } => format!("brings the king up, on its way to {to}"),
            _ => unreachable!("`action` sorts the patterns"),
        }
    }

    fn quiet_move(&self) -> String {
        let after = &self.after;
        match *self.pattern {
            Pattern::Capture { victim } => format!("takes {victim}"),
            Pattern::Attack { by, targets, is_discovered, .. } => {
                let both = if targets.several() { "both " } else { "" };
                let targets = list(pieces_on(after, targets));
                if is_discovered {
                    format!("uncovers an attack by {by} on {targets}")
                } else {
                    format!("attacks {both}{targets}")
                }
            }
            Pattern::Threat { first, ref wins } => {
                format!(
                    "threatens {}, {}",
                    self.next_san(first),
                    material(wins, ["winning", "promoting"])
                )
            }
            Pattern::BreakIn { first } => format!(
                "piles up on {}, and threatens to break in with {}",
                first.to(),
                self.next_san(first)
            ),
            Pattern::Tempo { target, flight, .. } => {
                let rank = |square: Square| square.relative_to(after.turn()).rank();
                let direction = if rank(flight) < rank(target.square) { "back" } else { "away" };
                format!("drives {target} {direction} to {flight}")
            }
            Pattern::Challenge { target, .. } => format!(
                "challenges the active {} on {}, to trade it off",
                name(target.kind),
                target.square
            ),
            Pattern::Chase { target, .. } => {
                format!("starts to chase {target}, gaining a move each time")
            }
            Pattern::PawnBreak { target, opens_file: Some(file), .. } => {
                format!("breaks against {target} to open the {}", file_name(file))
            }
            Pattern::PawnBreak { target, .. } if matches!(target.square.file(), 3 | 4) => {
                format!("strikes at {target} in the centre")
            }
            Pattern::PawnBreak { target, .. } => format!("strikes at {target}"),
            Pattern::Prepares { next } => format!("prepares {}", self.next_san(next)),
            Pattern::Prevents { reply } => {
                format!("stops the move {}-{}", reply.from(), reply.to())
            }
            Pattern::Space { pawn } if matches!(pawn.square.file(), 3 | 4) => {
                "gains space in the centre".into()
            }
            Pattern::Space { pawn } => format!("gains space on the {}", wing(pawn.square)),
            Pattern::Develops { piece } => format!("brings the {} into play", name(piece.kind)),
            _ => unreachable!("`action` sorts the patterns"),
        }
    }

    fn lasting_feature(&self) -> String {
        match *self.pattern {
            Pattern::Outpost { piece } => {
                format!(
                    "plants the {} on {}, where no pawn can attack it",
                    name(piece.kind),
                    piece.square
                )
            }
            Pattern::Blockade { pawn, .. } => {
                format!("blockades the backward pawn on {}", pawn.square)
            }
            Pattern::OpenFile { rook } => format!("takes the open {}", file_name(rook.file())),
            Pattern::PassedPawn { side, pawn, is_new: true } => {
                format!("gives {side} a passed {}-pawn", pawn.file_letter())
            }
            Pattern::PassedPawn { side, pawn, .. } if self.mv.to() == pawn => {
                format!("brings {side}'s passed pawn {} from queening", steps(pawn, side))
            }
            Pattern::PassedPawn { side, pawn, .. } => {
                format!("runs {side}'s passed pawn on to {pawn}")
            }
            Pattern::WeakPawns { side, pawns, are_isolated } => {
                let isolated = if are_isolated { ", isolated" } else { "" };
                format!("leaves {side} with doubled{isolated} pawns on {}", list(pawns))
            }
            Pattern::ShutIn { side, piece } => {
                format!("shuts in {side}'s {} on {}", name(piece.kind), piece.square)
            }
            Pattern::Overextended { pawn } => {
                format!("pushes the pawn too far: it cannot be held on {}", pawn.square)
            }
            Pattern::Trade { side, given, taken, drawback } => {
                trade(side, [given, taken], drawback)
            }
            _ => unreachable!("`action` sorts the patterns"),
        }
    }

    /// The name of a move that the same side would make next.
    fn next_san(&self, mv: Move) -> String {
        self.after.pass().map(|passed| passed.san(mv).to_string()).unwrap_or_default()
    }
}

pub fn change_of_result(outlooks: [Outlook; 2]) -> String {
    let [before, after] = outlooks.map(|outlook| ["loss", "draw", "win"][outlook as usize]);
    format!("turns a {before} into a {after}")
}

fn pin(
    front: PlacedPiece,
    back: PlacedPiece,
    purpose: PinUse,
    victim: Option<PlacedPiece>,
) -> String {
    match (purpose, victim) {
        (PinUse::Made, _) => format!("pins {front} to {back}"),
        (PinUse::Attacked, _) => format!("attacks {front}, which is pinned to {back}"),
        (PinUse::Exploited, Some(victim)) => {
            format!("takes {victim}, since {front} is pinned to {back}")
        }
        (PinUse::Exploited, None) => format!("works because {front} is pinned to {back}"),
    }
}

/// It names the sides, and so serves both for what a move allows and for what the best one gets.
fn trade(side: Color, [given, taken]: [PlacedPiece; 2], drawback: Drawback) -> String {
    let other = !side;
    let kind = name(given.kind);
    let pieces = if given.kind == taken.kind {
        format!("{kind}s")
    } else {
        format!("{side}'s {kind} for a {}", name(taken.kind))
    };
    match drawback {
        Drawback::EndsAttack => format!("trades queens, and so ends {side}'s attack on the king"),
        Drawback::Behind => format!("trades {pieces} while {side} is behind in material"),
        Drawback::KingsGuard => format!("trades off the bishop that guards {side}'s king"),
        Drawback::BishopPair => {
            format!("trades {side}'s bishop for a knight, and so gives {other} the bishop pair")
        }
        Drawback::StrongKnight => format!("trades off {side}'s strong knight in the centre"),
        Drawback::Centre => format!("gives up the centre to {other}'s pawns"),
        Drawback::OppositeBishops => {
            "leaves bishops of opposite colours, which makes a draw likely".into()
        }
        Drawback::MendsPawns => format!("trades {pieces} and mends {other}'s pawns"),
    }
}

fn steps(pawn: Square, side: Color) -> &'static str {
    let to_go = 7 - pawn.relative_to(side).rank();
    ["no step", "one step", "two steps", "three steps", "four steps"]
        .get(usize::from(to_go))
        .unwrap_or(&"five steps")
}

fn wing(square: Square) -> &'static str {
    if square.file() < 4 { "queenside" } else { "kingside" }
}

fn simplification(into: EndingKind, result: Outlook) -> String {
    let ending = match into {
        EndingKind::Pawns => "a pawn ending",
        EndingKind::OppositeBishops => "an ending of opposite-coloured bishops",
        EndingKind::Rooks => "a rook ending",
        EndingKind::Queens => "a queen ending",
        EndingKind::MinorPieces => "a minor-piece ending",
    };
    format!("leads to {ending} that is {}", ["lost", "about level", "won"][result as usize])
}
