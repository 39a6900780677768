//! A priority queue of moves that is never sorted.

use arrayvec::ArrayVec;
use lucena_chess::{Move, MoveList};

const LANES: usize = 8;
/// The lowest key, whose low half is no move.
const NONE: i32 = i32::MIN;

/// Each key is a priority with its move in the low half, so finding the best is a plain maximum,
/// which vector instructions take eight keys at a time.
pub struct Queue {
    keys: ArrayVec<i32, { MoveList::CAPACITY + LANES }>,
    /// The next key to pop. All larger keys have been popped already, so no key is ever removed.
    best: i32,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: ArrayVec::new(), best: NONE }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.keys.clear();
        self.best = NONE;
    }

    /// A priority must fit 18 bits, of which the lowest two are dropped.
    #[inline(always)]
    pub fn push(&mut self, mv: Move, priority: i32) {
        debug_assert!(priority.abs() < 1 << 17);
        let key = priority >> 2 << 16 | i32::from(mv.to_bits());
        self.best = self.best.max(key);
        self.keys.push(key);
    }

    /// Fills the last vector. This must follow the last push.
    #[inline(always)]
    pub fn close(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[NONE; LANES]);
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits(self.best as u16)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move> {
        let mv = self.peek()?;
        let mut best = [NONE; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            let keys = keys.map(|key| if key < self.best { key } else { NONE });
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        self.best = best.into_iter().fold(NONE, i32::max);
        Some(mv)
    }
}
