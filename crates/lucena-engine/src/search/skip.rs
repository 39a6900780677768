//! Leaving out single moves that are very unlikely to raise alpha.

use lucena_cpu::Cpu;

use super::{
    estimate::Estimate,
    moves::{Candidate, Standing},
    node::Node,
    params,
    threats::Threats,
};
use crate::exchange::{gains_at_least, worth};

pub struct Verdict {
    pub skip: bool,
    /// Whether the quiet moves after this one are not worth a look either.
    pub is_last_quiet: bool,
}

#[inline(always)]
pub fn judge(
    cpu: impl Cpu,
    node: &Node<'_>,
    estimate: &Estimate,
    threats: &Threats,
    candidate: &Candidate,
    standing: &Standing,
) -> Verdict {
    let (mv, history) = (candidate.wide.mv, candidate.history);
    let is_late = candidate.number >= quiet_move_quota(node.depth, estimate.improving);
    let reduced_depth = node.depth - candidate.lateness / 1024;
    let is_calm = !node.position.in_check() && !threats.gives_check(candidate.wide);
    let deficit = standing.window.alpha - estimate.eval;

    let (is_futile, allowed_loss) = if mv.is_quiet() {
        let depth = (reduced_depth + history / params::history_per_ply()).max(0);
        let gain = params::futility_margin() + params::futility_growth() * depth;
        if is_calm && depth <= params::futility_depth() && gain <= deficit {
            return Verdict { skip: true, is_last_quiet: true };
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
        || threats.may_lose_material(mv) && !gains_at_least(cpu, node.position, mv, -allowed_loss);
    Verdict { skip, is_last_quiet: is_late }
}

/// Late move pruning: ordering is good enough that a move this far down the list rarely matters.
#[inline(always)]
fn quiet_move_quota(depth: i32, improving: bool) -> i32 {
    let sixteenths = params::late_move_base() + params::late_move_growth() * depth * depth;
    sixteenths / if improving { 16 } else { 32 }
}
