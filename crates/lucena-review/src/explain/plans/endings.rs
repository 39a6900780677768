//! The textbook endings and their methods. One is named only if the search agrees with its result.

use lucena_chess::{Bitboard, Color, Kind, Position, Square};
use lucena_engine::KnownDraw;

use super::Named;
use crate::{
    Assessment,
    explain::board::{ahead, balance, non_pawns, passed_pawns, pieces_on},
};

/// The leads in centipawns from which an ending is won, and up to which it is drawn.
const WON: i32 = 250;
const DRAWN: i32 = 130;
/// A search overrates a fortress, so one that is plain on the board is believed up to this lead.
const FORTRESS: i32 = 400;

/// A name and a method. `{strong}` and `{weak}` stand for the sides.
type Lesson = Option<(&'static str, &'static str)>;

/// An ending as the stronger side sees it: its pawns go up the board.
struct Ending<'a> {
    position: &'a Position,
    strong: Color,
    is_won: bool,
    is_drawn: bool,
    may_be_a_fortress: bool,
}

pub fn named(position: &Position, assessment: Assessment) -> Option<Named> {
    let whites_lead = (balance(position, Color::White), assessment.lead(Color::White));
    let strong = if whites_lead >= (0, 0) { Color::White } else { Color::Black };
    let lead = assessment.lead(strong);
    let ending = Ending {
        position,
        strong,
        is_won: lead >= WON,
        is_drawn: lead.abs() <= DRAWN,
        may_be_a_fortress: lead.abs() <= FORTRESS,
    };
    let (name, method) = ending.lesson()?;
    let text =
        method.replace("{strong}", &strong.to_string()).replace("{weak}", &(!strong).to_string());
    Some(Named { name: name.into(), text })
}

impl Ending<'_> {
    /// The pieces and pawns of a side, such as `RP`.
    fn army(&self, side: Color) -> String {
        let pieces = pieces_on(self.position, self.position.board().by_color(side));
        let mut kinds: Vec<Kind> =
            pieces.map(|piece| piece.kind).filter(|&kind| kind != Kind::King).collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.index()));
        kinds.into_iter().map(|kind| kind.letter().to_ascii_uppercase()).collect()
    }

    /// Where the first piece of a kind stands, as the stronger side sees the board.
    fn square(&self, side: Color, kind: Kind) -> Option<Square> {
        Some(self.position.board().pieces(side, kind).first()?.relative_to(self.strong))
    }

    fn lesson(&self) -> Lesson {
        let known_draw = KnownDraw::of(self.position, self.strong).filter(|_| self.is_drawn);
        let [strong, weak] = [self.strong, !self.strong].map(|side| self.army(side));
        let pieces = [&strong, &weak].map(|army| army.trim_end_matches('P'));
        match (strong.as_str(), weak.as_str(), known_draw) {
            _ if pieces == ["B", ""] && self.is_drawn && self.has_the_wrong_bishop() => Some((
                "Wrong bishop",
                "It is a draw, as the bishop does not control the queening square. {weak}'s king goes to that corner and stays there.",
            )),
            (_, _, Some(KnownDraw::RookAgainstQueen)) => Some((
                "Fortress against the queen",
                "It is a draw. {weak} moves the rook between squares that the pawn or the king guards, so that {strong}'s king can never cross.",
            )),
            ("P", "", _) => self.king_and_pawn(),
            ("RP", "R", _) => self.rook_and_pawn(),
            ("Q", "P", _) => self.queen_against_pawn(),
            ("R", "P", _) if self.is_won => Some((
                "Rook against pawn",
                "{strong} wins by bringing the king back to the pawn. The rook cuts {weak}'s king off, or stands behind the pawn.",
            )),
            ("R", "P", _) if self.is_drawn => Some((
                "Rook against pawn",
                "It is a draw. {weak}'s king escorts the pawn and shoulders the other king away, until the rook must be given for it.",
            )),
            _ if !strong.contains('P') && !weak.contains('P') => self.without_pawns(pieces),
            _ => match pieces {
                ["", ""] => self.pawn_ending(),
                ["R", "R"] => self.rook_ending(),
                ["B", "B"] => self.opposite_bishops(),
                _ => None,
            },
        }
    }

    #[rustfmt::skip]
    fn without_pawns(&self, pieces: [&str; 2]) -> Lesson {
        let has_both_bishops = (non_pawns(self.position) & Bitboard::DARK).count() == 1;
        Some(match pieces {
            ["Q", ""] => ("Mate with the queen", "{strong} keeps the queen a knight's move from the king to drive it to the edge, leaves it two squares to avoid stalemate, and brings the king up to mate."),
            ["R", ""] => ("Mate with the rook", "{strong}'s rook shuts the king in a box. The king comes up, and the rook makes the box smaller or waits. On the edge, it checks when the kings face each other."),
            ["BB", ""] if has_both_bishops => ("Mate with two bishops", "{strong}'s bishops stand side by side as a wall, and with the king's help drive {weak}'s king to the edge and then into a corner."),
            ["BN", ""] if self.is_won => ("Mate with bishop and knight", "Mate can be forced only in a corner of the bishop's colour. {strong} drives the king to the edge, and then along it to that corner, with the knight moving in a W."),
            ["Q", "R"] if self.is_won => ("Queen against rook", "{strong} drives the king to the edge, and loses a move to bring zugzwang. The rook must then leave its king, and falls to a fork after some checks."),
            ["R", "B"] if self.is_drawn => ("Rook against bishop", "It is a draw. {weak}'s king heads for a corner that is not of the bishop's colour, where the bishop blocks the checks."),
            ["R", "N"] if self.is_drawn => ("Rook against knight", "It is a draw, as long as {weak} keeps the knight next to the king and stays out of the corners."),
            ["RB", "R"] if self.is_drawn => ("Rook and bishop against rook", "It is a draw. {weak} pins the bishop to its king from behind, which is the Cochrane defence, or keeps king and rook together on the second rank."),
            _ => return None,
        })
    }

    #[rustfmt::skip]
    fn king_and_pawn(&self) -> Lesson {
        let pawn = self.square(self.strong, Kind::Pawn)?;
        let goal = Square::new(pawn.file(), 7);
        let tempo = u8::from(self.position.turn() != self.strong);
        let is_outside = self.square(!self.strong, Kind::King)?.distance(goal) > pawn.distance(goal).min(5) + tempo;
        Some(match (self.is_won, self.is_drawn) {
            (true, _) if is_outside => ("Square of the pawn", "{weak}'s king is outside the square of the pawn, so the pawn runs and queens."),
            (true, _) => ("King and pawn against king", "{strong} wins by leading with the king, and taking the opposition to reach a key square in front of the pawn. Only then does the pawn advance."),
            (_, true) if matches!(pawn.file(), 0 | 7) => ("King and rook's pawn against king", "It is a draw. {weak}'s king reaches the corner, or shuts {strong}'s king in on the edge."),
            (_, true) => ("King and pawn against king", "It is a draw. {weak}'s king stays in front of the pawn, steps straight back, and takes the opposition whenever {strong}'s king comes forward."),
            _ => return None,
        })
    }

    #[rustfmt::skip]
    fn rook_and_pawn(&self) -> Lesson {
        let pawn = self.square(self.strong, Kind::Pawn)?;
        let king = self.square(self.strong, Kind::King)?;
        let rook = self.square(self.strong, Kind::Rook)?;
        let defender = self.square(!self.strong, Kind::King)?;
        let is_rooks_pawn = matches!(pawn.file(), 0 | 7);
        let files_away = defender.file().abs_diff(pawn.file());
        let is_in_front = files_away <= 1 && defender.rank() > pawn.rank();
        let is_rook_in_front = rook.file() == pawn.file() && rook.rank() > pawn.rank();
        let king_leads = king.rank() > pawn.rank() && king.file().abs_diff(pawn.file()) <= 1;
        let is_cut_off = (pawn.file().min(defender.file()) + 1..pawn.file().max(defender.file())).contains(&rook.file());
        let is_attacked_from_the_side = self.square(!self.strong, Kind::Rook)?.rank() == pawn.rank();
        let is_at_home = files_away >= 6 && defender.rank() == 6;
        let is_vancura = is_rooks_pawn && is_rook_in_front && is_at_home && pawn.rank() <= 5 && (is_attacked_from_the_side || self.is_drawn);
        Some(match (self.is_won, self.is_drawn) {
            (true, _) if pawn.rank() >= 5 && king_leads && !is_rooks_pawn && files_away >= 2 => ("Lucena position", "{strong} wins by building a bridge. The rook checks {weak}'s king a file further away and goes to its fourth rank. Then the king steps out, and the rook blocks the last check."),
            (true, _) if is_cut_off && !is_rooks_pawn => ("Rook and pawn against rook, with the king cut off", "{strong}'s rook keeps {weak}'s king away from the pawn, while king and pawn advance to the Lucena position."),
            (_, true) if is_in_front && pawn.rank() <= 4 && king.rank() <= 4 => ("Philidor position", "{weak} draws by keeping the king in front of the pawn and the rook on its third rank. When the pawn steps on to that rank, the rook goes to the far end and checks from behind."),
            (_, true) if is_in_front && matches!(pawn.file(), 0 | 1 | 6 | 7) => ("Back-rank defence", "Against a knight's or rook's pawn, {weak} draws by keeping the king in front of it and the rook on the back rank."),
            _ if is_rooks_pawn && is_rook_in_front && pawn.rank() == 6 && is_at_home && self.may_be_a_fortress => ("Rook in front of its pawn", "It is a draw. {weak} keeps the rook behind the pawn and the king on the two far squares of its second rank, safe from a skewer. When {strong}'s king guards the pawn, the rook checks."),
            _ if is_vancura && self.may_be_a_fortress => ("Vancura position", "{weak} draws by attacking the pawn from the side, and checking from there when {strong}'s king guards it. The rook goes behind the pawn only when that reaches the seventh rank."),
            (_, true) if files_away <= 2 && pawn.rank() >= 4 && defender.rank() >= 6 && !is_rooks_pawn => ("Short-side defence", "{weak} draws with the king on the short side of the pawn, which leaves the long side for the rook to check from."),
            (_, true) if is_cut_off && pawn.rank() <= 3 => ("Frontal defence", "{weak} draws by checking from in front of the pawn, with three squares between the two, so that {strong}'s king cannot lead it forward."),
            _ => return None,
        })
    }

    #[rustfmt::skip]
    fn queen_against_pawn(&self) -> Lesson {
        let pawn = self.square(!self.strong, Kind::Pawn).filter(|pawn| pawn.rank() == 1)?;
        let is_supported = self.square(!self.strong, Kind::King)?.distance(pawn) == 1;
        let method = match pawn.file() {
            0 | 7 if self.is_drawn => "It is a draw against a rook's pawn. {weak}'s king goes into the corner, and stalemate leaves {strong}'s king no time to come near.",
            2 | 5 if self.is_drawn => "It is a draw against a bishop's pawn. {weak}'s king goes into the corner, where taking the pawn is stalemate.",
            1 | 3 | 4 | 6 if self.is_won => "{strong}'s queen checks and comes closer until {weak}'s king must stand in front of its pawn. Each time, {strong}'s king gains a step.",
            _ => return None,
        };
        is_supported.then_some(("Queen against pawn", method))
    }

    /// A passed pawn of the stronger side on a wing, two files or more from every enemy pawn.
    fn outside_passed_pawn(&self) -> Option<Square> {
        let enemies = self.position.board().pieces(!self.strong, Kind::Pawn);
        let is_outside = |pawn: &Square| {
            enemies.into_iter().all(|enemy| enemy.file().abs_diff(pawn.file()) >= 2)
        };
        let is_on_a_wing = |pawn: &Square| !matches!(pawn.file(), 3 | 4);
        passed_pawns(self.position, self.strong)
            .map(|pawn| pawn.square)
            .find(|pawn| is_outside(pawn) && is_on_a_wing(pawn))
    }

    #[rustfmt::skip]
    fn pawn_ending(&self) -> Lesson {
        let pawns = |side| self.position.board().pieces(side, Kind::Pawn).relative_to(self.strong);
        let fifth = pawns(self.strong) & Bitboard::rank(4);
        let faced = fifth & (pawns(!self.strong) & Bitboard::rank(6)).forward(Color::Black).forward(Color::Black);
        let has_three_abreast = (faced & faced.east() & faced.west()).any();
        let has_other_pawns = pawns(self.strong).several() && pawns(!self.strong).any();
        Some(match self.is_won {
            true if has_three_abreast && self.position.turn() == self.strong => ("Breakthrough", "{strong} pushes the middle pawn, and then gives up a second pawn on the other side, so that the third runs through."),
            true if has_other_pawns && self.outside_passed_pawn().is_some() => ("Outside passed pawn", "{strong}'s passed pawn is a decoy. While {weak}'s king goes to stop it, {strong}'s king takes the pawns on the other side."),
            _ => return None,
        })
    }

    #[rustfmt::skip]
    fn rook_ending(&self) -> Lesson {
        let board = self.position.board();
        let pawns = board.by_kind(Kind::Pawn);
        let kingside = (4..8).map(Bitboard::file).fold(Bitboard::EMPTY, |all, file| all | file);
        let is_one_wing = (pawns & kingside).is_empty() || (pawns - kingside).is_empty();
        let is_a_pawn_up = balance(self.position, self.strong) == 1;
        if is_a_pawn_up && is_one_wing && self.is_drawn && passed_pawns(self.position, self.strong).count() == 0 {
            return Some(("Rook ending with all pawns on one side", "The extra pawn is not enough. {weak} keeps the rook active and the king at home, and trades pawns to reach the Philidor position."));
        }
        let behind = ahead(self.outside_passed_pawn().filter(|_| is_a_pawn_up)?, !self.strong);
        let is_behind = |side| (board.pieces(side, Kind::Rook) & behind).any();
        Some(match (is_behind(self.strong), is_behind(!self.strong)) {
            (true, false) => ("Rook behind the passed pawn", "{strong}'s rook supports the pawn from behind, so {weak}'s rook is tied to blocking it. {strong}'s king then goes to the pawn, or to the pawns on the other wing."),
            (false, true) if !self.is_won => ("Rook behind the passed pawn", "{weak}'s rook stands behind the pawn and ties {strong}'s rook to it. If {strong}'s king goes to help, the rook takes pawns on the other wing."),
            _ => return None,
        })
    }

    /// Whether all the pawns are on one edge, and the bishop is not of the colour of their corner.
    fn has_the_wrong_bishop(&self) -> bool {
        let board = self.position.board();
        let pawns = board.pieces(self.strong, Kind::Pawn);
        let is_on_dark = (board.by_kind(Kind::Bishop) & Bitboard::DARK).any();
        let is_wrong = |file| {
            let corner = Square::new(file, 7).relative_to(self.strong);
            pawns.any()
                && (pawns - Bitboard::file(file)).is_empty()
                && Bitboard::DARK.has(corner) != is_on_dark
        };
        is_wrong(0) || is_wrong(7)
    }

    fn opposite_bishops(&self) -> Lesson {
        let are_opposite = (non_pawns(self.position) & Bitboard::DARK).count() == 1;
        (are_opposite && self.may_be_a_fortress && balance(self.position, self.strong) > 0).then_some((
            "Bishops of opposite colours",
            "Extra pawns are often not enough. {weak} blockades them with king and bishop, on the colour that {strong}'s bishop cannot attack.",
        ))
    }
}
