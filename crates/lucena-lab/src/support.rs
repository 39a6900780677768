//! What every command needs: counts, progress bars and files that are whole or absent.

use std::{
    fs,
    io::Write,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use lucena_cpu::Lanes;
use lucena_files::Draft;

/// Reads a positive count such as `4096`, `50k`, `400M` or `2.5G`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let suffixes = [(['k', 'K'], 1e3), (['m', 'M'], 1e6), (['g', 'G'], 1e9)];
    let suffixed = suffixes.iter().find_map(|(ends, unit)| Some((text.strip_suffix(ends)?, *unit)));
    let (number, unit) = suffixed.unwrap_or((text, 1.0));
    match number.parse::<f64>().map(|number| (number * unit).round()) {
        Ok(count) if (1.0..=1e15).contains(&count) => Ok(count as u64),
        _ => Err("expected a count from 1 to 10^15, such as 4096, 50k, 400M or 2.5G".into()),
    }
}

/// A bar on standard error, shown only on a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {per_sec:0} {eta} left {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(length).with_style(style)
}

/// Writes `parts` one after another, so that a kill leaves the old file or the new one.
pub fn write_whole(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let write = || {
        let mut draft = Draft::new(path)?;
        parts.iter().try_for_each(|part| draft.write_all(part))?;
        draft.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Parses each line of a text file that is not blank. An error names its line.
pub fn read_lines<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let name = path.display();
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
    let items = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, line)| parse(line).with_context(|| format!("{name}, line {number}")))
        .collect::<Result<Vec<T>>>()?;
    ensure!(!items.is_empty(), "{name} has no positions");
    Ok(items)
}

/// A generator that depends on `seed` and `stream` alone, and differs wholly if either does.
pub fn seeded(seed: u64, stream: u64) -> fastrand::Rng {
    let mixed = fastrand::Rng::with_seed(seed).u64(..) ^ stream;
    fastrand::Rng::with_seed(mixed).fork()
}

/// A large array that is read at random: on cache lines of its own, and in huge pages.
pub struct Table<T> {
    lines: Vec<Lanes>,
    element: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    /// The elements must fill whole cache lines.
    pub fn zeroed(length: usize) -> Self {
        let count = length * size_of::<T>() / size_of::<Lanes>();
        let mut lines = Vec::with_capacity(count);
        lucena_cpu::advise_huge_pages(lines.spare_capacity_mut());
        lines.resize(count, Lanes::zeroed());
        Self { lines, element: PhantomData }
    }
}

impl<T: Pod> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.lines)
    }
}

impl<T: Pod> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }
}

/// Refuses to start on `bytes` of output that `folder` has no room for.
pub fn ensure_room(folder: &Path, bytes: u64) -> Result<()> {
    let free = fs4::available_space(folder)?;
    let (needed, available) = (HumanBytes(bytes), HumanBytes(free));
    ensure!(
        bytes <= free,
        "the shards need {needed}, but {} has {available} free",
        folder.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::parse_count;

    #[test]
    fn counts_take_suffixes() {
        assert_eq!(["7", "50k", "2.5G"].map(parse_count), [Ok(7), Ok(50_000), Ok(2_500_000_000)]);
        assert!(["0", "-1", "M", "nan", "1e30"].iter().all(|text| parse_count(text).is_err()));
    }
}
