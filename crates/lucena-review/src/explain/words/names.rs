//! The nouns.

use std::fmt;

use lucena_chess::{Color, Kind, Position};
use lucena_engine::KnownDraw;

use crate::explain::{
    board::{PlacedPiece, is_minor, non_pawns, pieces_on},
    fact::Motif,
    material::CapturedPieces,
    pattern::{Draw, Duty},
};

pub fn name(kind: Kind) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][kind.index() - 1]
}

/// "the king", or "the knight on e5".
impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::King => f.write_str("the king"),
            kind => write!(f, "the {} on {}", name(kind), self.square),
        }
    }
}

impl fmt::Display for Duty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piece(piece) => piece.fmt(f),
            Self::Square(square) => square.fmt(f),
        }
    }
}

/// "a, b and c".
pub fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "a rook and two pawns", for kinds that are in order.
fn counted(kinds: &[Kind]) -> String {
    list(kinds.chunk_by(|a, b| a == b).map(|same| match (same[0], same.len()) {
        (Kind::Queen, 1) => "the queen".into(),
        (kind, 1) => format!("a {}", name(kind)),
        (kind, count @ 2..=4) => format!("{} {}s", ["two", "three", "four"][count - 2], name(kind)),
        (kind, count) => format!("{count} {}s", name(kind)),
    }))
}

pub fn file_name(file: u8) -> String {
    format!("{}-file", char::from(b'a' + file))
}

/// "wins a knight for a pawn", with the verbs given.
pub fn material(captured: &CapturedPieces, [wins, promotes]: [&str; 2]) -> String {
    match (&captured.won[..], &captured.given[..]) {
        _ if captured.promotions > 0 => format!("{promotes} a pawn"),
        (won, _) if won.is_empty() || captured.promotions < 0 => format!("{wins} material"),
        ([Kind::Rook], [minor]) if is_minor(*minor) => format!("{wins} the exchange"),
        ([Kind::Rook, Kind::Pawn], [minor]) if is_minor(*minor) => {
            format!("{wins} the exchange and a pawn")
        }
        ([Kind::Rook], [minor, Kind::Pawn]) if is_minor(*minor) => {
            format!("{wins} the exchange for a pawn")
        }
        (won, []) => format!("{wins} {}", counted(won)),
        (won, given) => format!("{wins} {} for {}", counted(won), counted(given)),
    }
}

pub fn mate_name(motif: Motif) -> &'static str {
    match motif {
        Motif::BackRankMate => "a back-rank mate",
        Motif::SmotheredMate => "a smothered mate",
        Motif::AnastasiaMate => "Anastasia's mate",
        Motif::ArabianMate => "an Arabian mate",
        Motif::HookMate => "a hook mate",
        Motif::BodenMate => "Boden's mate",
        Motif::DoubleBishopMate => "a mate by two bishops",
        Motif::DovetailMate => "a dovetail mate",
        _ => "mate",
    }
}

/// `end` is the position that is drawn.
pub fn draw_name(draw: Draw, end: &Position) -> String {
    let name = match draw {
        Draw::NoPawnsLeft => return without_pawns(end),
        Draw::Repetition => "a draw by repetition",
        Draw::PerpetualCheck => "a draw by perpetual check",
        Draw::FiftyMoves => "a draw by the fifty-move rule",
        Draw::Stalemate => "a draw by stalemate",
        Draw::InsufficientMaterial | Draw::Known(KnownDraw::TooLittleMaterial) => {
            "a draw, with too little material left to force mate"
        }
        Draw::Known(KnownDraw::StoppedPawn) => "a draw, as the king stops the last pawn",
        Draw::Known(KnownDraw::WrongCorner) => {
            "a draw, as nothing can drive the king from the rook's pawn's corner"
        }
        Draw::Known(KnownDraw::BlockedPawn) => "a fortress behind the blocked pawn",
        Draw::Known(KnownDraw::PawnOnSeventh) => {
            "a draw, as the pawn on the seventh holds the queen by stalemate"
        }
        Draw::Known(KnownDraw::RookAgainstQueen) => "a fortress of rook and pawn against the queen",
    };
    name.into()
}

fn without_pawns(end: &Position) -> String {
    let mut armies = Color::ALL.map(|side| {
        let pieces = pieces_on(end, non_pawns(end) & end.board().by_color(side));
        let mut kinds: Vec<_> = pieces.map(|piece| piece.kind).collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.index()));
        kinds
    });
    armies
        .sort_by_key(|kinds| kinds.iter().copied().map(crate::explain::board::value).sum::<i32>());
    match armies.map(|kinds| counted(&kinds)) {
        [weaker, stronger] if weaker.is_empty() => {
            format!("a draw, as {stronger} alone cannot mate")
        }
        [weaker, stronger] => format!("a draw, as without pawns {stronger} cannot beat {weaker}"),
    }
}
