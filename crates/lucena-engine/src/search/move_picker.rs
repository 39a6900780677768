//! Staged move generation: moves one at a time, with the most promising first.
//!
//! Most nodes are refuted by their first move or two, so each group of moves is generated and
//! scored only when the groups before it have failed, and none is ever fully sorted.

use arrayvec::ArrayVec;
use lucena_chess::{Kind, Move, MoveList, Position};
use lucena_cpu::{Cpu, enter};

use super::{Search, params, queue::Queue, threats::Threats};
use crate::see::{piece_value, see_at_least};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    wants_quiets: bool,
    /// The noisy moves, and later the quiet ones.
    queue: Queue,
    /// The noisy moves put off until last, and how many of those have been given out.
    bad_noisy: ArrayVec<Move, { MoveList::CAPACITY }>,
    bad_noisy_given: usize,
}

impl MovePicker {
    /// A picker for [`Self::next`].
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::HashMove,
            tt_move,
            killer: killer.filter(|_| killer != tt_move),
            wants_quiets: true,
            queue: Queue::new(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_given: 0,
        }
    }

    /// A picker for [`Self::next_noisy`].
    #[inline(always)]
    pub fn noisy(tt_move: Option<Move>) -> Self {
        Self::new(tt_move.filter(|mv| !mv.is_quiet()), None)
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// The hash move, then the captures and promotions by victim and history, good or bad.
    #[inline(always)]
    pub fn next_noisy<C: Cpu>(
        &mut self,
        search: &Search<'_, '_, C>,
        position: &Position,
    ) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.tt_move
                && position.is_legal_with(search.cpu, mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            let picker = &mut *self;
            enter!(search.cpu, picker.generate_noisy(search, position));
        }
        self.pop(search, position)
    }

    /// Every legal move, or after [`Self::skip_quiets`] only the noisy ones.
    #[inline(always)]
    pub fn next<C: Cpu>(
        &mut self,
        search: &Search<'_, '_, C>,
        position: &Position,
        threats: &Threats,
    ) -> Option<Move> {
        while matches!(self.stage, Stage::HashMove | Stage::GenerateNoisy | Stage::GoodNoisy) {
            match self.next_noisy(search, position) {
                Some(mv)
                    if self.stage == Stage::GoodNoisy
                        && is_bad_capture(search, position, threats, mv) =>
                {
                    self.bad_noisy.push(mv);
                }
                Some(mv) => return Some(mv),
                None => self.stage = Stage::Killer,
            }
        }
        if !self.wants_quiets {
            self.stage = Stage::BadNoisy;
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            if let Some(mv) = self.killer
                && position.is_legal_with(search.cpu, mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            let picker = &mut *self;
            enter!(search.cpu, picker.generate_quiet(search, position, threats));
        }
        if self.stage == Stage::Quiet {
            if let Some(mv) = self.pop(search, position) {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy_given += 1;
        self.bad_noisy.get(self.bad_noisy_given - 1).copied()
    }

    /// The best move in the queue, other than the hash move and the killer, which came earlier.
    #[inline(always)]
    fn pop<C: Cpu>(&mut self, search: &Search<'_, '_, C>, position: &Position) -> Option<Move> {
        loop {
            let mv = Some(self.queue.pop()?);
            search.prefetch_child(position, self.queue.peek());
            if mv != self.tt_move && mv != self.killer {
                return mv;
            }
        }
    }

    #[inline(always)]
    fn generate_noisy<C: Cpu>(&mut self, search: &Search<'_, '_, C>, position: &Position) {
        let history = &*search.worker.history;
        position.visit_noisy(
            search.cpu,
            #[inline(always)]
            |wide| {
                let queening = if wide.mv.promotion() == Some(Kind::Queen) { 1000 } else { 0 };
                // Most valuable victim (MVV) and capture history. The attacker's value only breaks
                // ties.
                let priority = 16 * (piece_value(wide.captured) + queening) + history.noisy(wide)
                    - 4 * wide.moved.kind_index() as i32;
                self.queue.push(wide.mv, priority);
            },
        );
        self.queue.close();
        search.prefetch_child(position, self.queue.peek());
    }

    #[inline(always)]
    fn generate_quiet<C: Cpu>(
        &mut self,
        search: &Search<'_, '_, C>,
        position: &Position,
        threats: &Threats,
    ) {
        let history = &*search.worker.history;
        let contexts = search.worker.stack.contexts(search.ply);
        self.queue.clear();
        position.visit_quiet(
            search.cpu,
            #[inline(always)]
            |wide| {
                let safe_check = threats.gives_check(wide) & !threats.attacked.has(wide.mv.to());
                let priority = history.quiet(wide, threats.attacked, contexts)
                    + params::ordering_check_bonus() * i32::from(safe_check)
                    + params::ordering_escape_bonus() * threats.escape(wide);
                self.queue.push(wide.mv, priority);
            },
        );
        self.queue.close();
        search.prefetch_child(position, self.queue.peek());
    }
}

/// An underpromotion, or a capture that loses too much by SEE. Good history allows a larger loss.
#[inline(always)]
fn is_bad_capture<C: Cpu>(
    search: &Search<'_, '_, C>,
    position: &Position,
    threats: &Threats,
    mv: Move,
) -> bool {
    let margin =
        search.worker.history.noisy(position.widen(mv)) / 48 + params::good_capture_margin();
    mv.promotion().is_some_and(|kind| kind != Kind::Queen)
        || threats.may_lose_material(mv) && !see_at_least(search.cpu, position, mv, -margin)
}
