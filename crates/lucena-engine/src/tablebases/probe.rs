//! Probing the tables for one position.

use lucena_chess::{Color, Kind, Position};
use shakmaty::{ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{SyzygyError, Wdl};

use super::Tablebases;
use crate::Settings;

/// The result of best play for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

/// Tablebases with the rules for using them in one search.
#[derive(Clone)]
pub struct Prober {
    tablebases: Tablebases,
    max_pieces: u32,
    min_depth: u32,
    pub(super) fifty_moves: bool,
}

impl Prober {
    pub fn new(settings: &Settings) -> Option<Self> {
        let tablebases = settings.tablebases.clone()?;
        let max_pieces = tablebases.max_pieces().min(settings.tablebase_pieces);
        Some(Self {
            tablebases,
            max_pieces,
            min_depth: settings.tablebase_depth,
            fifty_moves: settings.tablebase_fifty_moves,
        })
    }

    /// Whether a probe is allowed. Tables know nothing of castling.
    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        position.board().occupied().count() <= self.max_pieces
            && position.castling_rooks().is_empty()
    }

    /// The largest tables are the least likely to be in memory.
    #[inline(always)]
    pub fn should_probe(&self, position: &Position, depth: i32) -> bool {
        let is_largest = position.board().occupied().count() == self.max_pieces;
        self.covers(position) && (!is_largest || depth as u32 >= self.min_depth)
    }

    /// The result, assuming that the halfmove clock is zero.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        Some(match self.wdl(position)? {
            Wdl::Win => Outcome::Win,
            Wdl::Loss => Outcome::Loss,
            Wdl::CursedWin if !self.fifty_moves => Outcome::Win,
            Wdl::BlessedLoss if !self.fifty_moves => Outcome::Loss,
            _ => Outcome::Draw,
        })
    }

    pub(super) fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.noting_failure(self.tablebases.0.tables.probe_wdl_after_zeroing(&convert(position)?))
    }

    /// Distance to zeroing (DTZ): the plies until the winner captures, moves a pawn or mates. It is
    /// negative for the loser, 0 in a draw, and over 100 when the fifty-move rule saves the game.
    /// It may be one too low.
    pub fn distance_to_zero(&self, position: &Position) -> Option<i32> {
        let distance = self.tablebases.0.tables.probe_dtz(&convert(position)?);
        Some(self.noting_failure(distance)?.ignore_rounding().0)
    }

    fn noting_failure<T>(&self, result: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { material, metric, .. }) = &result {
            let describe = || format!("the {metric} table {material} is damaged or unreadable");
            self.tablebases.0.first_failure.get_or_init(describe);
        }
        result.ok()
    }
}

/// The position as the tables' library wants it, given that nobody can castle.
fn convert(position: &Position) -> Option<Chess> {
    let board = position.board();
    let [pawn, knight, bishop, rook, queen, king] =
        Kind::ALL.map(|kind| board.by_kind(kind).0.into());
    let [white, black] = Color::ALL.map(|side| board.by_color(side).0.into());
    let by_role = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = Setup {
        board: shakmaty::Board::try_from_bitboards(by_role, ByColor { black, white }).ok()?,
        turn: shakmaty::Color::from_white(position.turn() == Color::White),
        ep_square: position.en_passant().map(|square| shakmaty::Square::new(square.index() as u32)),
        ..Setup::empty()
    };
    let converted = Chess::from_setup(setup, CastlingMode::Standard);
    converted.or_else(PositionError::ignore_impossible_check).ok()
}
