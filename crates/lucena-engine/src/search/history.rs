//! History heuristics: how well moves have done so far. They guide move ordering, LMR and pruning.

use bytemuck::Zeroable;
use lucena_chess::{Bitboard, Color, WideMove};

const LIMIT: i32 = 16_384;
const PIECES_AND_TARGETS: usize = 12 * 64;

/// History gravity: adds `bonus`, scaled down as `value` nears `limit`. So old results fade, and
/// nothing overflows.
#[inline(always)]
pub fn update_with_gravity(value: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / limit) as i16;
}

/// An earlier move as a key to continuation history: its piece and its target. The default stands
/// for no move.
#[derive(Clone, Copy, Default)]
pub struct Context(u16);

impl Context {
    const COUNT: usize = PIECES_AND_TARGETS + 64;

    #[inline(always)]
    pub fn of(mv: WideMove) -> Self {
        Self((piece_and_target(mv) + 64) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Zeroable)]
pub struct History {
    /// Quiet moves by colour, whether each of their two squares is attacked, and the squares.
    butterfly: [[i16; 64 * 64]; 8],
    /// Quiet moves by an earlier move, then their own piece and target.
    continuation: [[i16; PIECES_AND_TARGETS]; Context::COUNT],
    /// Capture history: captures and promotions by piece and target, then victim.
    noisy: [[i16; 8]; PIECES_AND_TARGETS],
}

#[inline(always)]
fn piece_and_target(mv: WideMove) -> usize {
    // Black's pieces are numbered from 9. The `min` avoids bounds checks. It also covers a hash
    // move from another position, which may start on an empty square.
    let piece = mv.moved.index().wrapping_sub(1 + mv.moved.index() / 8 * 2).min(11);
    piece * 64 + mv.mv.to().index()
}

#[inline(always)]
fn butterfly_keys(mv: WideMove, attacked: Bitboard) -> (usize, usize) {
    let (from, to) = (mv.mv.from(), mv.mv.to());
    let situation = 4 * usize::from(mv.moved.belongs_to(Color::Black))
        + 2 * usize::from(attacked.has(from))
        + usize::from(attacked.has(to));
    // One piece's moves lie together, on two cache lines.
    (situation, from.index() * 64 + to.index())
}

impl History {
    #[inline(always)]
    pub fn quiet(&self, mv: WideMove, attacked: Bitboard, contexts: [Context; 3]) -> i32 {
        let (situation, squares) = butterfly_keys(mv, attacked);
        let after =
            |context: Context| i32::from(self.continuation[context.index()][piece_and_target(mv)]);
        i32::from(self.butterfly[situation][squares])
            + after(contexts[0])
            + after(contexts[1])
            + after(contexts[2]) / 2
    }

    #[inline(always)]
    pub fn noisy(&self, mv: WideMove) -> i32 {
        self.noisy[piece_and_target(mv)][mv.captured.kind_index()].into()
    }

    #[inline(always)]
    pub fn update_quiet(
        &mut self,
        mv: WideMove,
        attacked: Bitboard,
        contexts: [Context; 3],
        bonus: i32,
    ) {
        self.update_butterfly(mv, attacked, bonus * 5 / 4);
        self.update_continuation(mv, contexts, bonus);
    }

    #[inline(always)]
    pub fn update_continuation(&mut self, mv: WideMove, contexts: [Context; 3], bonus: i32) {
        for context in contexts {
            if context.index() != 0 {
                update_with_gravity(
                    &mut self.continuation[context.index()][piece_and_target(mv)],
                    bonus,
                    LIMIT,
                );
            }
        }
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, mv: WideMove, attacked: Bitboard, bonus: i32) {
        let (situation, squares) = butterfly_keys(mv, attacked);
        update_with_gravity(&mut self.butterfly[situation][squares], bonus, LIMIT);
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, mv: WideMove, bonus: i32) {
        update_with_gravity(
            &mut self.noisy[piece_and_target(mv)][mv.captured.kind_index()],
            bonus * 5 / 4,
            LIMIT,
        );
    }

    /// Butterfly history knows nothing of the position, so it goes stale as the game moves on.
    pub fn age(&mut self) {
        for value in self.butterfly.as_flattened_mut() {
            *value -= *value / 4;
        }
    }
}
