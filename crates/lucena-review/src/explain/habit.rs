//! The habit of play that each reason points to.

use super::{Cause, Fact, Motif, Reason};

/// What a player keeps getting wrong. It displays as in JSON, such as `hanging_pieces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`title` and `advice` describe each")]
#[rustfmt::skip]
pub enum Habit {
    OverlookedThreats, HangingPieces, AllowedForks, AllowedPins, AllowedDiscoveries, TrappedPieces,
    LostDefenders, AllowedCombinations, AllowedMates, AllowedDraws,
    MissedCaptures, MissedForks, MissedPins, MissedDiscoveries, MissedCombinations, MissedMates,
    MissedDraws,
    KingSafety, MissedAttacks, AllowedInitiative, MissedInitiative, PassedPawns, PawnPlay, Trades,
    Development, PiecePlacement, Endings,
}

impl Reason {
    /// The one habit that the main claim points to. `None` if nothing was proved.
    pub fn habit(&self) -> Option<Habit> {
        let motif =
            self.facts.first().filter(|fact| self.is_of_the_main_claim(fact)).map(Fact::motif);
        Some(match self.cause {
            Cause::Unknown => return None,
            Cause::AllowsMate | Cause::LosesMaterial if self.ignores_threat => {
                Habit::OverlookedThreats
            }
            Cause::AllowsMate => Habit::AllowedMates,
            Cause::MissesMate => Habit::MissedMates,
            Cause::Stalemate | Cause::AllowsDraw => Habit::AllowedDraws,
            Cause::MissesDraw => Habit::MissedDraws,
            Cause::LosesMaterial => Habit::of_tactic(motif)[0],
            Cause::MissesMaterial => Habit::of_tactic(motif)[1],
            Cause::Ending => Habit::Endings,
            Cause::Attack | Cause::Position => {
                Habit::of_quiet_motif(motif?)[usize::from(!self.leads_with_what_it_allows())]
            }
        })
    }

    fn leads_with_what_it_allows(&self) -> bool {
        self.claims.first().is_some_and(|claim| claim.kind == super::ClaimKind::Allows)
    }

    fn is_of_the_main_claim(&self, fact: &Fact) -> bool {
        (fact.moves.first() == self.line.first()) == self.leads_with_what_it_allows()
    }
}

impl Habit {
    /// For allowing it, and for missing it.
    fn of_tactic(motif: Option<Motif>) -> [Self; 2] {
        match motif {
            Some(Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise) => {
                [Self::HangingPieces, Self::MissedCaptures]
            }
            Some(Motif::Fork) => [Self::AllowedForks, Self::MissedForks],
            Some(Motif::Pin | Motif::Skewer) => [Self::AllowedPins, Self::MissedPins],
            Some(Motif::DiscoveredAttack | Motif::DoubleCheck) => {
                [Self::AllowedDiscoveries, Self::MissedDiscoveries]
            }
            Some(Motif::TrappedPiece) => [Self::TrappedPieces, Self::MissedCombinations],
            Some(
                Motif::Deflection
                | Motif::Overloading
                | Motif::CapturingDefender
                | Motif::ChasedDefender
                | Motif::Interference,
            ) => [Self::LostDefenders, Self::MissedCombinations],
            Some(Motif::Promotion) => [Self::PassedPawns; 2],
            _ => [Self::AllowedCombinations, Self::MissedCombinations],
        }
    }

    /// For allowing it, and for missing it.
    fn of_quiet_motif(motif: Motif) -> [Self; 2] {
        match motif {
            Motif::MateThreat | Motif::ExposedKing | Motif::KingShelter => {
                [Self::KingSafety, Self::MissedAttacks]
            }
            Motif::Castling => [Self::KingSafety; 2],
            Motif::Threat | Motif::Tempo => [Self::AllowedInitiative, Self::MissedInitiative],
            Motif::PassedPawn => [Self::PassedPawns; 2],
            Motif::WeakPawn | Motif::PawnBreak | Motif::Space => [Self::PawnPlay; 2],
            Motif::Simplification | Motif::BishopPair => [Self::Trades; 2],
            Motif::Development => [Self::Development; 2],
            Motif::ActiveKing => [Self::Endings; 2],
            Motif::Pin | Motif::HangingPawn | Motif::EnPrise => Self::of_tactic(Some(motif)),
            _ => [Self::PiecePlacement; 2],
        }
    }

    /// Its name for a player, such as "Hanging pieces".
    pub fn title(self) -> &'static str {
        self.words()[0]
    }

    /// What to do about it at the board, in a sentence or two.
    pub fn advice(self) -> &'static str {
        self.words()[1]
    }

    #[rustfmt::skip]
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::OverlookedThreats => ["Overlooking the opponent's threat", "After each of their moves, ask what they would play if it were their turn again."],
            Self::HangingPieces => ["Hanging pieces", "Before you move, check that the square is safe, and what your piece was guarding where it stood."],
            Self::AllowedForks => ["Walking into forks", "Keep your pieces defended. Look for a square from which one enemy piece would attack two of them."],
            Self::AllowedPins => ["Walking into pins and skewers", "Notice when two of your pieces stand on one line, above all with your king or queen."],
            Self::AllowedDiscoveries => ["Walking into discovered attacks", "Follow the lines of their bishops, rooks and queen through the pieces in front of them."],
            Self::TrappedPieces => ["Getting pieces trapped", "Before a piece goes forward or to the edge, find its way back."],
            Self::LostDefenders => ["Relying on a weak defender", "If only one piece guards something, ask whether it can be taken, chased or drawn away."],
            Self::AllowedCombinations => ["Miscounting forcing lines", "Play through their checks and captures to the last one, and count the material only then."],
            Self::AllowedMates => ["Walking into mate", "Look at every check that they will have, and at where your king could go."],
            Self::AllowedDraws => ["Letting the opponent escape with a draw", "When you are ahead, look for their checks, for stalemate, and at which pawns you must keep."],
            Self::MissedCaptures => ["Not taking pieces that hang", "On every move, look at each capture that you have before anything else."],
            Self::MissedForks => ["Missing forks", "Find their king and undefended pieces, and then a square that attacks two of them."],
            Self::MissedPins => ["Missing pins and skewers", "Look for two of their pieces on one line. Attack a pinned piece again."],
            Self::MissedDiscoveries => ["Missing discovered attacks", "When one of your pieces masks another, try each of its moves, checks first."],
            Self::MissedCombinations => ["Missing combinations", "Try your checks, captures and threats in turn, even those that seem to lose material."],
            Self::MissedMates => ["Missing mates", "When their king has few squares, look at every check before you take anything."],
            Self::MissedDraws => ["Missing a saving draw", "When you are worse, look for perpetual check, stalemate, or a way to take their last pawn."],
            Self::KingSafety => ["Neglecting your king", "Castle in time, and think twice before you move a pawn or a defender away from your king."],
            Self::MissedAttacks => ["Missing attacks on the king", "When you have more pieces near their king than they do, look for checks and threats of mate."],
            Self::AllowedInitiative => ["Letting the opponent gain time", "Before you move, look for replies that attack something of yours, above all with a pawn."],
            Self::MissedInitiative => ["Missing active moves", "Before a quiet move, look for one that makes a threat and improves your position too."],
            Self::PassedPawns => ["Misjudging passed pawns", "Block theirs early, and push yours. Before a trade, see whose pawn it sets free."],
            Self::PawnPlay => ["Misjudging pawn play", "Know the pawn breaks of both sides. Before a pawn moves or takes, picture the structure after it."],
            Self::Trades => ["Making the wrong trades", "Judge a trade by what stays on the board, and by what the recapture does for them."],
            Self::Development => ["Slow development", "In the opening, bring out a new piece unless there is something more urgent."],
            Self::PiecePlacement => ["Misplacing pieces", "Improve your worst piece, and keep theirs out of the holes in your position."],
            Self::Endings => ["Misjudging endings", "Bring your king up. Calculate a pawn ending to the end before you trade into it."],
        }
    }
}
