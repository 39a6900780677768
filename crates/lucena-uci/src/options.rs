//! Every option, declared once: how it is listed, checked and applied. `docs/uci.md` explains them.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use lucena_chess::{CastlingStyle, MoveList};
use lucena_engine::ELO_RANGE;

use super::{
    command::{Quoted, first_word, split_at_word},
    output::Output,
    player::{DEFAULT_ELO, DEFAULT_HASH_MEGABYTES, FULL_SKILL, Player},
};
use crate::{
    hash_file,
    ignored_options::{self, Ignored},
};

/// An option's type, with its default and range if it has them, and the function that applies it.
enum Kind {
    Check(bool, fn(&mut Player, bool)),
    Spin(i32, RangeInclusive<i32>, fn(&mut Player, i32)),
    /// A spin that asks for memory or threads, and so can fail.
    Resource(i32, RangeInclusive<i32>, fn(&mut Player, i32) -> Result<()>),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&mut Player, usize)),
    Path(fn(&mut Player, &str, &Output) -> Result<()>),
    Button(fn(&mut Player) -> Result<()>),
}

use Kind::{Button, Check, Combo, Path, Resource, Spin};

const IS_WASM: bool = cfg!(target_family = "wasm");
const MAX_THREADS: i32 = if IS_WASM { 1 } else { 1024 };
const MAX_MEGABYTES: i32 = if IS_WASM { 1024 } else { 1 << 25 };
const ELOS: RangeInclusive<i32> = *ELO_RANGE.start() as i32..=*ELO_RANGE.end() as i32;
const LINES: RangeInclusive<i32> = 1..=MoveList::CAPACITY as i32;
const CASTLING: [CastlingStyle; 2] = [CastlingStyle::Standard, CastlingStyle::Chess960];

#[rustfmt::skip]
const OPTIONS: &[(&str, Kind)] = &[
    ("Hash", Resource(DEFAULT_HASH_MEGABYTES, 1..=MAX_MEGABYTES, Player::set_hash)),
    ("Clear Hash", Button(|player| {
        player.engine.new_game();
        Ok(())
    })),
    ("Threads", Resource(1, 1..=MAX_THREADS, |player, n| {
        Ok(player.engine.set_threads(n as usize)?)
    })),
    ("MultiPV", Spin(1, LINES, |player, n| player.engine.settings.lines = n as usize)),
    // The host starts pondering by `go ponder`. This option only tells it that it may.
    ("Ponder", Check(false, |_, _| {})),
    ("Move Overhead", Spin(10, 0..=5000, |player, n| {
        player.engine.settings.move_overhead = Duration::from_millis(n as u64);
    })),
    ("Contempt", Spin(0, -100..=100, |player, n| player.engine.settings.contempt = n)),
    ("Evaluation", Combo(&["Neural", "Classical"], |player, choice| {
        player.set_neural(choice == 0);
    })),
    ("EvalFile", Path(|player, file, _| player.set_network_file(file))),
    ("OwnBook", Check(false, |player, on| player.uses_book = on)),
    ("BookFile", Path(|player, file, _| player.set_book_file(file))),
    ("SyzygyPath", Path(|player, folders, output| {
        player.set_tablebase_folders(folders, output);
        Ok(())
    })),
    ("SyzygyProbeDepth", Spin(1, 1..=100, |player, n| {
        player.engine.settings.tablebase_depth = n as u32;
    })),
    ("SyzygyProbeLimit", Spin(7, 0..=7, |player, n| {
        player.engine.settings.tablebase_pieces = n as u32;
    })),
    ("Syzygy50MoveRule", Check(true, |player, on| {
        player.engine.settings.tablebase_fifty_moves = on;
    })),
    ("Skill Level", Spin(FULL_SKILL, 0..=FULL_SKILL, |player, n| player.skill = n)),
    ("UCI_LimitStrength", Check(false, |player, on| player.limits_strength = on)),
    ("UCI_Elo", Spin(DEFAULT_ELO, ELOS, |player, n| player.elo = n)),
    ("UCI_ShowWDL", Check(false, |player, on| player.shows_wdl = on)),
    ("UCI_Chess960", Check(false, |player, on| player.castling = CASTLING[usize::from(on)])),
    ("UCI_AnalyseMode", Check(false, |player, on| player.is_analysing = on)),
    ("HashFile", Path(|player, file, _| {
        player.hash_file = file.into();
        Ok(())
    })),
    ("Save Hash", Button(|player| hash_file::save(&player.engine, player.named_hash_file()?))),
    ("Load Hash", Button(Player::load_hash)),
];

pub fn list(out: &mut dyn Write) -> io::Result<()> {
    for (name, kind) in OPTIONS {
        write!(out, "option name {name} type ")?;
        match kind {
            Check(default, _) => writeln!(out, "check default {default}"),
            Spin(default, range, _) | Resource(default, range, _) => {
                list_spin(out, *default, range)
            }
            Combo(all, _) => writeln!(out, "combo default {} var {}", all[0], all.join(" var ")),
            Path(_) => writeln!(out, "string default <empty>"),
            Button(_) => writeln!(out, "button"),
        }?;
    }
    #[cfg(feature = "tune")]
    super::tuning::list(out)?;
    Ok(())
}

pub fn list_spin(out: &mut dyn Write, default: i32, range: &RangeInclusive<i32>) -> io::Result<()> {
    writeln!(out, "spin default {default} min {} max {}", range.start(), range.end())
}

/// Carries out `setoption`. A bad name or value changes nothing.
pub fn set(player: &mut Player, arguments: &str, output: &Output) -> Result<()> {
    let ("name", rest) = first_word(arguments) else {
        bail!("an option is set by 'setoption name NAME value VALUE'");
    };
    let (name, value) = split_at_word(rest, "value");
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    #[cfg(feature = "tune")]
    if let Some(result) = super::tuning::set(&name, value, output) {
        return result;
    }
    if let Some((name, kind)) = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name))
    {
        return apply(player, name, kind, value, output).context(*name);
    }
    match ignored_options::find(&name, read_path(value)) {
        Some(Ignored::Silently) => {}
        Some(Ignored::WithWarning) => {
            output.warning(format_args!("{name} is Stockfish's option, and has no effect here"));
        }
        None => bail!("there is no option {}", Quoted(&name)),
    }
    Ok(())
}

fn apply(player: &mut Player, name: &str, kind: &Kind, value: &str, output: &Output) -> Result<()> {
    match kind {
        Check(_, set) => set(player, read_choice(value, &["false", "true"])? == 1),
        Spin(_, range, set) => set(player, read_spin(name, value, range, output)?),
        Resource(_, range, set) => set(player, read_spin(name, value, range, output)?)?,
        Combo(choices, set) => set(player, read_choice(value, choices)?),
        Path(set) => set(player, read_path(value), output)?,
        Button(press) => press(player)?,
    }
    Ok(())
}

/// Hosts send the limits of other engines, so a number out of range becomes the nearest in range.
pub fn read_spin(
    name: &str,
    value: &str,
    range: &RangeInclusive<i32>,
    output: &Output,
) -> Result<i32> {
    let (&min, &max) = (range.start(), range.end());
    let asked = value.parse::<f64>().ok().filter(|number| number.is_finite());
    let asked = asked.with_context(|| format!("{} is not a number", Quoted(value)))?.round() as i32;
    let number = asked.clamp(min, max);
    if number != asked {
        output.warning(format_args!("{name} goes from {min} to {max}, so it is set to {number}"));
    }
    Ok(number)
}

fn read_choice(value: &str, choices: &[&str]) -> Result<usize> {
    let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
    index.with_context(|| format!("{} is not {}", Quoted(value), choices.join(" or ")))
}

/// Windows copies a path with quotes around it.
fn read_path(value: &str) -> &str {
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    if value == "<empty>" { "" } else { unquoted.unwrap_or(value) }
}
