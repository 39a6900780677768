//! Leaving out single moves that are very unlikely to raise alpha: late move, futility, history and
//! SEE pruning.

use lucena_cpu::Cpu;

use super::{
    move_loop::{Candidate, LoopState},
    node::Node,
    params,
    static_eval::StaticEval,
    threats::Threats,
};
use crate::{
    score::Score,
    see::{piece_value, see_at_least},
};

pub struct Pruning {
    pub skip: bool,
    /// Whether to skip all later quiet moves too.
    pub skip_quiets: bool,
    /// The most that a futile move might have scored. The node's upper bound must not be below it.
    pub futility_score: Score,
}

#[inline(always)]
pub fn decide(
    cpu: impl Cpu,
    node: &Node<'_>,
    static_eval: &StaticEval,
    threats: &Threats,
    candidate: &Candidate,
    state: &LoopState,
) -> Pruning {
    let mv = candidate.wide.mv;
    let history = candidate.history;
    let gives_check = threats.gives_check(candidate.wide);
    let is_late =
        candidate.number >= lmp_threshold(node.depth, static_eval.improvement) && !gives_check;
    let reduced_depth = node.depth - candidate.base_reduction / 1024;
    let has_no_check = !node.position.in_check() && !gives_check;
    let deficit = state.window.alpha - static_eval.eval;

    let (is_futile, allowed_loss) = if mv.is_quiet() {
        let depth = (reduced_depth + history / params::history_per_ply()).max(0);
        let gain = params::futility_margin() + params::futility_margin_per_depth() * depth;
        if has_no_check && depth <= params::futility_depth() && gain <= deficit {
            return Pruning {
                skip: true,
                skip_quiets: true,
                futility_score: static_eval.eval + gain,
            };
        }
        (
            has_no_check && history < -params::history_pruning() * node.depth,
            params::see_quiet_margin() * depth * depth,
        )
    } else {
        let gain = piece_value(candidate.wide.captured)
            + params::capture_futility_margin()
            + params::capture_futility_margin_per_depth() * reduced_depth.max(0)
            + history / 32;
        let is_futile = has_no_check
            && mv.promotion().is_none()
            && reduced_depth <= params::futility_depth()
            && gain <= deficit;
        (is_futile, (params::see_capture_margin() * node.depth + history / 64).max(0))
    };
    let skip = is_futile
        || threats.may_lose_material(mv) && !see_at_least(cpu, node.position, mv, -allowed_loss);
    Pruning { skip, skip_quiets: is_late, futility_score: -Score::INFINITE }
}

/// Late move pruning (LMP): the move number from which quiet moves are skipped.
#[inline(always)]
fn lmp_threshold(depth: i32, improvement: i32) -> i32 {
    let sixteenths = params::lmp_base() + params::lmp_per_depth() * depth * depth;
    let share = params::lmp_scale() + improvement * params::lmp_scale_per_improvement() / 64;
    sixteenths * share.clamp(15, 48) / (16 * 32)
}
