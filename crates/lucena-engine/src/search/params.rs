//! Every number that steers the search, declared once with its range and meaning.
//!
//! Each is a function that returns a constant or, under the `tune` feature, a value that can be
//! set while the engine runs. Margins are in the units of a score, reductions in 1024ths of a ply.

macro_rules! parameters {
    ($($(#[doc = $doc:literal])+ $name:ident = $value:literal in $min:literal..=$max:literal;)+) => {
        $(
            $(#[doc = $doc])+
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return PARAMETERS[Index::$name as usize].get();
                #[cfg(not(feature = "tune"))]
                return $value;
            }

            const _: () = assert!($min <= $value && $value <= $max);
        )+

        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index {
            $($name),+
        }

        /// Every search parameter.
        #[cfg(feature = "tune")]
        pub static PARAMETERS: [Parameter; [$(Index::$name),+].len()] = [$(Parameter {
            name: stringify!($name),
            default: $value,
            range: $min..=$max,
            value: std::sync::atomic::AtomicI32::new($value),
        }),+];
    };
}

/// A number that steers the search, shared by every engine in the process.
#[cfg(feature = "tune")]
#[derive(Debug)]
pub struct Parameter {
    /// Its name in the source.
    pub name: &'static str,
    /// Its value in an ordinary build.
    pub default: i32,
    /// The values that make sense.
    pub range: std::ops::RangeInclusive<i32>,
    value: std::sync::atomic::AtomicI32,
}

#[cfg(feature = "tune")]
impl Parameter {
    #[inline(always)]
    fn get(&self) -> i32 {
        self.value.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// Sets the nearest value that is in range.
    pub fn set(&self, value: i32) {
        let value = value.clamp(*self.range.start(), *self.range.end());
        self.value.store(value, std::sync::atomic::Ordering::Relaxed);
    }
}

parameters! {
    /// The network's score is multiplied by this when no pieces are left, in 1024ths.
    eval_scale_base = 860 in 600..=1200;
    /// What each pawn's worth of pieces adds to that scale, in 16ths of a 1024th.
    eval_scale_per_material = 68 in 0..=160;
    /// The share of an evaluation that is lost as the halfmove clock reaches 100, in 256ths.
    fifty_move_damping = 109 in 0..=200;

    /// Aspiration windows: half the width of an iteration's first window.
    aspiration_margin = 12 in 4..=40;
    /// How much the window grows after each fail high or fail low, in percent.
    aspiration_growth = 45 in 20..=120;

    /// Hindsight: a move reduced by this many plies gets one back if the evaluation likes it.
    hindsight_reduction = 3 in 1..=6;
    /// A reduced move that lost this much evaluation is reduced by one more ply.
    hindsight_margin = 90 in 0..=250;
    /// Internal iterative reduction (IIR): the least depth at which it applies.
    iir_depth = 4 in 2..=8;
    /// A position whose evaluation is this far above beta always counts as improving.
    improving_margin = 60 in 0..=200;

    /// Reverse futility pruning (RFP): the greatest depth at which it applies.
    rfp_depth = 10 in 4..=16;
    /// How far above beta the evaluation must be, per ply of depth.
    rfp_margin = 67 in 30..=140;
    /// Taken off the RFP margin when the position is improving.
    rfp_improving = 62 in 0..=140;
    /// How far the score that RFP returns is moved towards beta, in percent.
    rfp_blend = 44 in 0..=90;
    /// Razoring: how far below alpha the evaluation must be.
    razor_margin = 240 in 80..=600;
    /// Added to the razoring margin, per ply of depth squared.
    razor_margin_per_depth = 160 in 50..=400;
    /// Null move pruning (NMP): how far above beta the evaluation must be.
    nmp_margin = 127 in 0..=350;
    /// Taken off the NMP margin, per ply of depth.
    nmp_margin_per_depth = 12 in 0..=30;
    /// The reduction of the search after a null move.
    nmp_reduction = 4900 in 3000..=7000;
    /// Added to the NMP reduction, per ply of depth.
    nmp_reduction_per_depth = 320 in 150..=500;
    /// Each time that the evaluation beats beta by this much, NMP reduces by one more ply.
    nmp_eval_per_ply = 155 in 80..=400;
    /// From this depth on, a null move cutoff is verified, in case of zugzwang.
    nmp_verification_depth = 14 in 8..=24;
    /// `ProbCut`: how far above beta a shallow search of a capture must score.
    probcut_margin = 170 in 80..=350;
    /// Taken off the `ProbCut` margin when the position is improving.
    probcut_improving = 45 in 0..=120;

    /// Late move pruning (LMP): the moves to try before quiet ones are skipped, in 16ths.
    lmp_base = 52 in 16..=110;
    /// Added to the LMP count, in 16ths per ply of depth squared.
    lmp_per_depth = 16 in 6..=32;
    /// What the LMP count is multiplied by when the evaluation has not changed, in 32nds.
    lmp_scale = 25 in 15..=48;
    /// Added to that scale for each 64 units by which the evaluation has risen.
    lmp_scale_per_improvement = 14 in 0..=40;
    /// Futility pruning: the greatest reduced depth at which it applies.
    futility_depth = 9 in 4..=14;
    /// The most that a quiet move is expected to gain.
    futility_margin = 110 in 20..=300;
    /// Added to the futility margin, per ply of depth.
    futility_margin_per_depth = 76 in 40..=200;
    /// The most that a capture is expected to gain beyond its victim.
    capture_futility_margin = 180 in 50..=400;
    /// Added to the capture futility margin, per ply of depth.
    capture_futility_margin_per_depth = 137 in 50..=300;
    /// History pruning: a quiet move is skipped if its history is this far below zero, per ply.
    history_pruning = 4500 in 1500..=9000;
    /// When a quiet move is considered for pruning, this much history counts as one ply of depth.
    history_per_ply = 7000 in 3000..=16000;
    /// SEE pruning: the material that a quiet move may lose, per ply of depth squared.
    see_quiet_margin = 20 in 6..=50;
    /// The material that a capture may lose, per ply of depth.
    see_capture_margin = 101 in 40..=200;
    /// Delta pruning in quiescence: the most that a capture is expected to gain beyond its victim.
    qsearch_futility_margin = 170 in 60..=350;
    /// The material that a capture in quiescence may lose.
    qsearch_see_margin = 40 in 0..=119;
    /// Added to that margin for each 4096 of the capture's history.
    qsearch_see_history = 48 in 0..=200;
    /// After this many moves, quiescence tries only recaptures and promotions.
    qsearch_move_limit = 2 in 1..=4;

    /// Singular extensions: the least depth at which the hash move is tested.
    singular_depth = 6 in 4..=10;
    /// How far below the hash move all other moves must score, in 16ths per ply of depth.
    singular_margin = 13 in 5..=40;
    /// How much further below they must score for an extension of two plies.
    double_extension_margin = 15 in 0..=60;
    /// The double extension margin in PV nodes, where a ply costs far more.
    double_extension_pv_margin = 120 in 40..=300;
    /// The margin for an extension of three plies, for a quiet move in a non-PV node.
    triple_extension_margin = 60 in 30..=200;
    /// Extensions never make a line longer than this, in 16ths of the iteration's depth.
    extension_limit = 24 in 18..=40;

    /// Late move reductions (LMR): the reduction of every late move.
    lmr_base = 860 in 0..=2000;
    /// The factor of log2(depth) × log2(move number) in the reduction.
    lmr_log_factor = 197 in 120..=320;
    /// Reduce less for a capture or a promotion.
    lmr_noisy = 900 in 0..=2000;
    /// Reduce less in a PV node.
    lmr_pv = 685 in 0..=2000;
    /// Reduce less in a position that has ever been a PV node.
    lmr_tt_pv = 825 in 0..=2000;
    /// Reduce more in an expected cut node.
    lmr_cut_node = 1500 in 500..=3000;
    /// Reduce still more if that cut node has no hash move.
    lmr_cut_node_no_tt_move = 700 in 0..=2000;
    /// Reduce more in a PV node once a move has raised alpha.
    lmr_alpha_raised = 500 in 0..=2000;
    /// Reduce more in a former PV node whose stored score is at or below alpha.
    lmr_tt_pv_fail_low = 650 in 0..=2000;
    /// Reduce less in a former PV node whose stored depth is at least the present one.
    lmr_tt_pv_deep = 650 in 0..=2000;
    /// Reduce more when the position is not improving.
    lmr_not_improving = 600 in 0..=1600;
    /// Reduce less for a move that gives check.
    lmr_check = 900 in 0..=2000;
    /// Reduce a quiet move more when the hash move is a capture or a promotion.
    lmr_noisy_tt_move = 850 in 0..=2000;
    /// Reduce more when the next ply has had many cutoffs.
    lmr_cutoff_count = 935 in 0..=2000;
    /// Reduce less for each 1024 of the move's history.
    lmr_history = 89 in 40..=220;
    /// Reduce less for each unit by which correction history changed the evaluation.
    lmr_correction = 6 in 0..=20;
    /// A reduced move that beats the best score by this much is searched again one ply deeper.
    lmr_deeper_margin = 36 in 10..=100;
    /// A reduced move that beats it by less than this is searched again one ply shallower.
    lmr_shallower_margin = 5 in 0..=25;

    /// The mate search: it starts when the score is at least this.
    mate_search_lead = 500 in 300..=2000;
    /// How much of any greater lead it ignores, in percent.
    mate_search_discount = 90 in 0..=95;
    /// Its bonus for each flight square that the defending king has lost.
    mate_search_flight_bonus = 240 in 0..=400;
    /// A move that leaves the defender more replies than this is reduced further.
    mate_search_replies = 2 in 1..=12;
    /// That reduction, in 32nds of a ply for each doubling of the replies.
    mate_search_reduction = 24 in 0..=64;
    /// A move with only one reply is extended, up to this many plies beyond the iteration's depth.
    mate_search_extension_limit = 10 in 0..=20;

    /// History: the bonus for a move that causes a cutoff, per ply of depth.
    history_bonus_per_depth = 220 in 80..=400;
    /// The largest bonus.
    history_bonus_max = 1900 in 900..=3500;
    /// The penalty for the moves that were tried before it, per ply of depth.
    history_malus_per_depth = 230 in 80..=600;
    /// The largest penalty.
    history_malus_max = 1450 in 700..=3500;
    /// The bonus for a quiet move, for each unit by which it raised the static evaluation.
    history_eval_bonus = 8 in 0..=24;
    /// Move ordering: the bonus for a quiet move that gives a safe check.
    ordering_check_bonus = 9000 in 0..=20000;
    /// The bonus for moving out of a cheaper piece's attack, and the penalty for moving into one.
    ordering_escape_bonus = 11000 in 0..=25000;
    /// The material that a capture may lose and still be tried before the quiet moves.
    good_capture_margin = 66 in 0..=119;

    /// Correction history: the weight of the table that is keyed by the pawns, in 1024ths.
    pawn_correction = 65 in 20..=150;
    /// The weight of each table that is keyed by one side's other pieces.
    non_pawn_correction = 67 in 20..=150;
    /// The weight of the table that is keyed by the last two moves.
    continuation_correction = 64 in 0..=150;
    /// The weight of the table that is keyed by the last move, with its origin and its victim.
    last_move_correction = 45 in 0..=150;
    /// How fast corrections learn, in 256ths of the error per ply of depth.
    correction_rate = 45 in 10..=150;

    /// Time management: the share of the clock that is planned for one move, in thousandths.
    time_share = 44 in 25..=80;
    /// What that share is multiplied by when there is no increment, in percent.
    sudden_death_share = 75 in 50..=100;
    /// The share of the increment that is added to the plan, in percent.
    increment_share = 70 in 40..=100;
    /// The hard limit on a move's time, in percent of the plan.
    hard_limit_factor = 900 in 250..=1600;
}
