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
    /// What the network's score is multiplied by with no pieces left, in 1024ths.
    scale_base = 860 in 600..=1200;
    /// How much more for each pawn's worth of pieces, in 16ths of that.
    scale_growth = 68 in 0..=160;
    /// How much of an advantage has faded after a hundred plies without progress, in 256ths.
    impatience = 109 in 0..=200;

    /// Half the width of an iteration's first window.
    aspiration_margin = 12 in 4..=40;
    /// How much the window grows after each failure, in percent.
    aspiration_growth = 45 in 20..=120;

    /// The reduction from which a child may win a ply back.
    hindsight_reduction = 3 in 1..=6;
    /// How much a reduced move must have lost for its child to give up a further ply.
    hindsight_margin = 90 in 0..=250;
    /// The depth from which a node with no hash move is searched a ply less.
    unexplored_depth = 4 in 2..=8;
    /// The lead over beta at which a position counts as improving, whatever came before.
    improving_lead = 60 in 0..=200;

    /// The deepest node that its evaluation alone may cut off.
    standing_depth = 10 in 4..=16;
    /// The lead over beta needed for that, per ply.
    standing_margin = 67 in 30..=140;
    /// The lead waived when the position is improving.
    standing_improving = 62 in 0..=140;
    /// How far the score of such a node is drawn back towards beta, in percent.
    standing_doubt = 44 in 0..=90;
    /// The deficit below alpha at which only captures are tried.
    razor_margin = 240 in 80..=600;
    /// The same, per ply squared.
    razor_growth = 160 in 50..=400;
    /// The lead over beta needed to try a null move.
    null_margin = 127 in 0..=350;
    /// The lead waived, per ply.
    null_margin_relief = 12 in 0..=30;
    /// The null move's reduction.
    null_reduction = 4900 in 3000..=7000;
    /// Its further reduction, per ply.
    null_reduction_growth = 320 in 150..=500;
    /// The lead over beta that reduces it by another ply.
    null_lead_per_ply = 155 in 80..=400;
    /// The depth from which a null move's verdict is checked for zugzwang.
    null_verification_depth = 14 in 8..=24;
    /// How far a shallow search of a capture must beat beta to stand for a deep one.
    probcut_margin = 170 in 80..=350;
    /// The margin waived when the position is improving.
    probcut_improving = 45 in 0..=120;

    /// How many moves are tried before quiet ones are given up, in 16ths.
    late_move_base = 52 in 16..=110;
    /// How many more, in 16ths per ply squared.
    late_move_growth = 16 in 6..=32;
    /// The share of those that is tried when the evaluation has not moved, in 32nds.
    late_move_share = 25 in 15..=48;
    /// How many more 32nds for each 64 units that it has risen.
    late_move_improvement = 14 in 0..=40;
    /// The deepest node at which hopeless moves are skipped.
    futility_depth = 9 in 4..=14;
    /// What a quiet move may gain.
    futility_margin = 110 in 20..=300;
    /// The same, per ply.
    futility_growth = 76 in 40..=200;
    /// What a capture may gain beyond its victim.
    capture_futility_margin = 180 in 50..=400;
    /// The same, per ply.
    capture_futility_growth = 137 in 50..=300;
    /// The bad history, per ply, at which a quiet move is skipped.
    history_skip = 4500 in 1500..=9000;
    /// The history that counts as one more ply when a quiet move is judged.
    history_per_ply = 7000 in 3000..=16000;
    /// The material that a quiet move may lose, per ply squared.
    quiet_loss = 20 in 6..=50;
    /// The material that a capture may lose, per ply.
    capture_loss = 101 in 40..=200;
    /// What a capture in quiescence may gain beyond its victim.
    quiescence_margin = 170 in 60..=350;
    /// The material that a capture in quiescence may lose.
    quiescence_loss = 40 in 0..=119;
    /// How much more for each 4096 of its history.
    quiescence_history = 48 in 0..=200;
    /// The moves after which quiescence tries only recaptures and promotions.
    quiescence_moves = 2 in 1..=4;

    /// The depth from which the hash move is tested for being the only good one.
    singular_depth = 6 in 4..=10;
    /// How far the other moves must fall short, in 16ths per ply.
    singular_margin = 13 in 5..=40;
    /// The further shortfall that earns two plies.
    double_extension_margin = 15 in 0..=60;
    /// The same on the principal variation, where a ply costs far more.
    double_extension_pv_margin = 120 in 40..=300;
    /// The further shortfall that earns a quiet move three, off the principal variation.
    triple_extension_margin = 60 in 30..=200;
    /// How far extensions may push a line's horizon, in 16ths of the iteration's depth.
    extension_reach = 24 in 18..=40;

    /// The reduction of every late move.
    reduction_base = 860 in 0..=2000;
    /// Its growth with the product of the binary logarithms of depth and move number.
    reduction_growth = 197 in 120..=320;
    /// Less for a capture or a promotion.
    reduction_noisy = 900 in 0..=2000;
    /// Less on the principal variation.
    reduction_pv = 685 in 0..=2000;
    /// Less where the principal variation has ever been.
    reduction_was_pv = 825 in 0..=2000;
    /// More where a cut-off is expected from an early move.
    reduction_cut = 1500 in 500..=3000;
    /// More again if such a node has no hash move.
    reduction_unexplored = 700 in 0..=2000;
    /// More on the principal variation once a move has raised alpha.
    reduction_satisfied = 500 in 0..=2000;
    /// More where the principal variation has been, if the table now expects a fail low.
    reduction_faded = 650 in 0..=2000;
    /// Less there, if the table's entry is as deep as this search.
    reduction_settled = 650 in 0..=2000;
    /// More when the position is not improving.
    reduction_worsening = 600 in 0..=1600;
    /// Less for a check.
    reduction_check = 900 in 0..=2000;
    /// More when the hash move is a capture.
    reduction_tactical = 850 in 0..=2000;
    /// More when many siblings have been refuted.
    reduction_refuted = 935 in 0..=2000;
    /// Less for each 1024 of a move's history.
    reduction_history = 89 in 40..=220;
    /// Less for each unit by which the evaluation needed correcting.
    reduction_uncertainty = 6 in 0..=20;
    /// How far a reduced move must beat the best so far to be verified a ply deeper.
    deeper_margin = 36 in 10..=100;
    /// How little it must beat it by to be verified a ply shallower.
    shallower_margin = 5 in 0..=25;

    /// The lead from which the search hunts for mate.
    hunt_lead = 500 in 300..=2000;
    /// How much of a lead beyond that is ignored, in percent.
    hunt_discount = 90 in 0..=95;
    /// The worth of taking a square from the hunted king.
    hunt_cornering = 240 in 0..=400;
    /// The replies that a move may leave without being reduced further.
    hunt_replies = 2 in 1..=12;
    /// Its further reduction, in 32nds of a ply each time that their number doubles.
    hunt_reduction = 24 in 0..=64;
    /// How far beyond the iteration's depth a move with one reply is extended, in plies.
    hunt_reach = 10 in 0..=20;

    /// The history earned by a cut-off, per ply.
    bonus_growth = 220 in 80..=400;
    /// The most that it can earn.
    bonus_cap = 1900 in 900..=3500;
    /// The history lost by the moves tried before it, per ply.
    malus_growth = 230 in 80..=600;
    /// The most that they can lose.
    malus_cap = 1450 in 700..=3500;
    /// The history earned by a quiet move for each unit that it raised the evaluation.
    swing_bonus = 8 in 0..=24;
    /// The priority of a quiet check.
    check_priority = 9000 in 0..=20000;
    /// The priority of saving a piece from a cheaper one, and the cost of exposing it.
    escape_priority = 11000 in 0..=25000;
    /// The material that a capture may lose and still be tried before the quiet moves.
    excused_loss = 66 in 0..=119;

    /// The weight of the pawns' correction, in 1024ths of a unit.
    pawn_correction = 65 in 20..=150;
    /// The weight of each side's pieces' correction.
    piece_correction = 67 in 20..=150;
    /// The weight of the last two moves' correction.
    move_correction = 64 in 0..=150;
    /// The weight of the correction for the last move's origin and victim.
    arrival_correction = 45 in 0..=150;
    /// How fast corrections learn, in 256ths of the error per ply.
    correction_rate = 45 in 10..=150;

    /// The share of the clock planned for one move, in thousandths.
    time_share = 44 in 25..=80;
    /// How much of that share is planned with no increment, in percent.
    sudden_death_share = 75 in 50..=100;
    /// The share of the increment planned for it, in percent.
    increment_share = 70 in 40..=100;
    /// The most that one move may overrun its plan, in percent.
    time_overrun = 900 in 250..=1600;
}
