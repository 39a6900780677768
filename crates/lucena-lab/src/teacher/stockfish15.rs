//! Stockfish 15.1's network, and the others that the crate `nnue-rs` reads.

use anyhow::{Result, anyhow};
use lucena_chess::{Color, Position, Square};
use lucena_engine::lab::UNITS_PER_PAWN;
use nnue_rs::{Accumulator, Network};

/// The score that Stockfish 15.1 prints as 100 centipawns.
const TEACHER_PAWN: i32 = 361;

pub struct Teacher(Network);

impl Teacher {
    pub fn read(file: &[u8]) -> Result<Self> {
        let network = Network::from_bytes(compress_old_layout(file).as_deref().unwrap_or(file));
        network.map(Self).map_err(|error| anyhow!("{error}"))
    }

    pub fn labeller(&self) -> Labeller<'_> {
        let start = Position::start();
        let summed = (start, self.0.accumulator(&Seen(&start)));
        Labeller { network: &self.0, recent: vec![summed; 64], spare: self.0.empty_accumulator() }
    }
}

/// Stockfish 15 writes its first three arrays as they are, and `nnue-rs` reads them only in the
/// compressed form of later versions. `None` if the file is not of the old kind.
fn compress_old_layout(file: &[u8]) -> Option<Vec<u8>> {
    const MARK: &[u8] = b"COMPRESSED_LEB128";
    const INPUTS: usize = 22_528;
    const WIDTH: usize = 1024;
    const LAYER_HASH: u32 = 0x7f23_4cb8 ^ (2 * WIDTH as u32);

    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let start = 16 + word(8)? as usize;
    let (head, mut rest) = file.split_at_checked(start)?;
    if word(start - 4)? != LAYER_HASH || rest.starts_with(MARK) {
        return None;
    }
    let mut converted = head.to_vec();
    for (count, size) in [(WIDTH, 2), (INPUTS * WIDTH, 2), (INPUTS * 8, 4)] {
        let mut packed = Vec::new();
        for bytes in rest.split_off(..count * size)?.chunks(size) {
            let value = match *bytes {
                [low, high] => i16::from_le_bytes([low, high]).into(),
                _ => i32::from_le_bytes(bytes.try_into().ok()?).into(),
            };
            leb128::write::signed(&mut packed, value).ok()?;
        }
        converted.extend([MARK, &(packed.len() as u32).to_le_bytes(), &packed].concat());
    }
    converted.extend(rest);
    Some(converted)
}

/// Labels each position by updating the sums of a recent one with the same king squares.
pub struct Labeller<'a> {
    network: &'a Network,
    recent: Vec<(Position, Accumulator)>,
    spare: Accumulator,
}

impl Labeller<'_> {
    /// The teacher's static score for the side to move, in the units of Lucena's search.
    pub fn label(&mut self, position: &Position) -> i32 {
        let [white, black] = Color::ALL.map(|side| position.king(side).index());
        // Kings a step or two apart from each other's squares get different slots.
        let slot = (white + white / 8 * 3) % 8 * 8 + (black + black / 8 * 3) % 8;
        let (earlier, sums) = &mut self.recent[slot];
        let changed = earlier.board().differences(position.board());
        let [removed, added] = [&*earlier, position].map(|it| {
            let piece = |at: Square| Some((at.index() as u8, convert(it.board().piece_on(at))?));
            changed.into_iter().filter_map(piece).collect::<Vec<_>>()
        });
        if removed.len() + added.len() < position.board().occupied().count() as usize {
            let (before, after) = (Seen(earlier), Seen(position));
            self.network.update_changes(&before, &after, &removed, &added, sums, &mut self.spare);
            std::mem::swap(sums, &mut self.spare);
        } else {
            self.network.refresh(&Seen(position), sums);
        }
        *earlier = *position;
        let score = self.network.evaluate_accumulator(sums, SIDES[position.turn().index()]);
        score * UNITS_PER_PAWN / TEACHER_PAWN
    }
}

const SIDES: [nnue_rs::Color; 2] = [nnue_rs::Color::White, nnue_rs::Color::Black];

fn convert(piece: lucena_chess::Piece) -> Option<nnue_rs::Piece> {
    use nnue_rs::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    let kind = [Pawn, Knight, Bishop, Rook, Queen, King][piece.kind()?.index() - 1];
    Some(nnue_rs::Piece::new(SIDES[piece.color()?.index()], kind))
}

/// A position as the teacher's library reads it.
struct Seen<'a>(&'a Position);

impl nnue_rs::Board for Seen<'_> {
    fn side_to_move(&self) -> nnue_rs::Color {
        SIDES[self.0.turn().index()]
    }

    fn king_square(&self, color: nnue_rs::Color) -> u8 {
        self.0.king(Color::ALL[usize::from(color == nnue_rs::Color::Black)]).index() as u8
    }

    fn for_each_piece(&self, visit: &mut dyn FnMut(u8, nnue_rs::Piece)) {
        for square in self.0.board().occupied() {
            if let Some(piece) = convert(self.0.board().piece_on(square)) {
                visit(square.index() as u8, piece);
            }
        }
    }
}
