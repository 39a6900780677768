//! Leaving out single moves that are very unlikely to raise alpha: late move, futility, history and
//! SEE pruning.

use lucena_cpu::Cpu;

use super::{
    moves::{Candidate, Standing},
    node::Node,
    params,
    static_eval::StaticEval,
    threats::Threats,
};
use crate::{
    score::Score,
    see::{see_at_least, worth},
};

pub struct Verdict {
    pub skip: bool,
    /// Whether the quiet moves after this one are not worth a look either.
    pub is_last_quiet: bool,
    /// What a futile move might have scored. The node cannot claim to be worse than that.
    pub hope: Score,
}

#[inline(always)]
pub fn judge(
    cpu: impl Cpu,
    node: &Node<'_>,
    estimate: &StaticEval,
    threats: &Threats,
    candidate: &Candidate,
    standing: &Standing,
) -> Verdict {
    let (mv, history) = (candidate.wide.mv, candidate.history);
    let gives_check = threats.gives_check(candidate.wide);
    let is_late =
        candidate.number >= lmp_threshold(node.depth, estimate.improvement) && !gives_check;
    let reduced_depth = node.depth - candidate.base_reduction / 1024;
    let is_calm = !node.position.in_check() && !gives_check;
    let deficit = standing.window.alpha - estimate.eval;

    let (is_futile, allowed_loss) = if mv.is_quiet() {
        let depth = (reduced_depth + history / params::history_per_ply()).max(0);
        let gain = params::futility_margin() + params::futility_growth() * depth;
        if is_calm && depth <= params::futility_depth() && gain <= deficit {
            return Verdict { skip: true, is_last_quiet: true, hope: estimate.eval + gain };
        }
        (
            is_calm && history < -params::history_skip() * node.depth,
            params::quiet_loss() * depth * depth,
        )
    } else {
        let gain = worth(candidate.wide.captured)
            + params::capture_futility_margin()
            + params::capture_futility_growth() * reduced_depth.max(0)
            + history / 32;
        let is_futile = is_calm
            && mv.promotion().is_none()
            && reduced_depth <= params::futility_depth()
            && gain <= deficit;
        (is_futile, (params::capture_loss() * node.depth + history / 64).max(0))
    };
    let skip = is_futile
        || threats.may_lose_material(mv) && !see_at_least(cpu, node.position, mv, -allowed_loss);
    Verdict { skip, is_last_quiet: is_late, hope: -Score::INFINITE }
}

/// Late move pruning (LMP): ordering is good enough that a move this far down rarely matters.
#[inline(always)]
fn lmp_threshold(depth: i32, improvement: i32) -> i32 {
    let sixteenths = params::late_move_base() + params::late_move_growth() * depth * depth;
    let share = params::late_move_share() + improvement * params::late_move_improvement() / 64;
    sixteenths * share.clamp(15, 48) / (16 * 32)
}
