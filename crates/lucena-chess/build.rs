//! Writes the attack and hash tables, so that a program has nothing to compute when it starts.

use std::{env, fmt::Write, fs, path::Path};

type Steps = [(i32, i32)];

const STRAIGHT: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i32, i32); 4] = [(1, 1), (-1, -1), (-1, 1), (1, -1)];
const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Random numbers that no dependency's update can change: the bench count hangs on the hash keys.
struct SplitMix(u64);

impl SplitMix {
    fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

/// The squares met by repeating a step from `from`, up to the edge of the board.
fn ray(from: i32, (right, up): (i32, i32)) -> impl Iterator<Item = u64> {
    (1..8)
        .map(move |distance| (from % 8 + right * distance, from / 8 + up * distance))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
}

fn slide(from: i32, steps: &Steps, occupied: u64) -> u64 {
    let mut attacks = 0;
    for &step in steps {
        for square in ray(from, step) {
            attacks |= square;
            if occupied & square != 0 {
                break;
            }
        }
    }
    attacks
}

fn leaps(steps: &Steps) -> Vec<u64> {
    (0..64).map(|from| slide(from, steps, u64::MAX)).collect()
}

fn between(from: i32, to: i32) -> u64 {
    let mut steps = STRAIGHT.into_iter().chain(DIAGONAL);
    let towards = steps.find(|&step| ray(from, step).any(|square| square == 1 << to));
    towards.map_or(0, |step| slide(from, &[step], 1 << to) & !(1 << to))
}

/// A rook's attacks along the edge from a1 whose squares are `stride` apart: by its place there,
/// then by which of the six inner squares are occupied.
fn along_edge(stride: i32, steps: &Steps) -> Vec<Vec<u64>> {
    let spread = |inner: u64| (0..6).map(|bit| (inner >> bit & 1) << ((bit + 1) * stride)).sum();
    let from = |place| (0..64).map(|inner| slide(place * stride, steps, spread(inner))).collect();
    (0..8).map(from).collect()
}

/// PEXT in software.
fn extract(value: u64, mask: u64) -> u64 {
    (0..64).rev().filter(|bit| mask >> bit & 1 == 1).fold(0, |out, bit| out << 1 | value >> bit & 1)
}

/// Tries sparse multipliers until one sends no two different attack sets to the same slot.
fn find_magic(cases: &[(u64, u64)], shift: u32, random: &mut SplitMix) -> (u64, Vec<u64>) {
    let blockers = cases[cases.len() - 1].0;
    let mut slots = vec![0; cases.len()];
    loop {
        let magic = random.draw() & random.draw() & random.draw();
        if (blockers.wrapping_mul(magic) >> 56).count_ones() < 6 {
            continue;
        }
        slots.fill(0);
        let fits = cases.iter().all(|&(occupied, attacks)| {
            let slot = &mut slots[(occupied.wrapping_mul(magic) >> shift) as usize];
            [0, attacks].contains(&std::mem::replace(slot, attacks))
        });
        if fits {
            return (magic, slots);
        }
    }
}

#[derive(Default)]
struct SliderTables {
    by_magic: Vec<u64>,
    by_pext: Vec<u64>,
}

impl SliderTables {
    /// Adds one piece's attacks from every square, and returns the source of their index.
    fn add(&mut self, steps: &Steps, random: &mut SplitMix) -> String {
        let mut source = String::new();
        for from in 0..64 {
            let reach = slide(from, steps, 0);
            // A piece on the last square of a ray hides nothing.
            let ends: u64 = steps.iter().filter_map(|&step| ray(from, step).last()).sum();
            let blockers = reach & !ends;
            let next_subset =
                |&set: &u64| (set != blockers).then(|| set.wrapping_sub(blockers) & blockers);
            let cases: Vec<_> = std::iter::successors(Some(0), next_subset)
                .map(|occupied| (occupied, slide(from, steps, occupied)))
                .collect();
            let offset = self.by_magic.len();
            let shift = blockers.count_zeros();
            let (magic, slots) = find_magic(&cases, shift, random);
            self.by_magic.extend(slots);
            self.by_pext.extend(cases.iter().map(|&(_, attacks)| extract(attacks, reach)));
            let _ = writeln!(
                source,
                "Slider {{ reach: {reach}, blockers: {blockers}, magic: {magic}, \
                 offset: {offset}, shift: {shift} }},"
            );
        }
        source
    }
}

fn attack_tables(random: &mut SplitMix) -> String {
    let mut sliders = SliderTables::default();
    let bishops = sliders.add(&DIAGONAL, random);
    let bishop_by_pext = std::mem::take(&mut sliders.by_pext);
    let rooks = sliders.add(&STRAIGHT, random);
    let by_magic = sliders.by_magic;
    let magic_size = by_magic.len();
    let pext_size = bishop_by_pext.len();
    let first_rank = along_edge(1, &STRAIGHT[..2]);
    let first_file = along_edge(8, &STRAIGHT[2..]);
    let pawns = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
    let knights = leaps(&KNIGHT);
    let kings = leaps(&[STRAIGHT, DIAGONAL].concat());
    let between: Vec<Vec<_>> =
        (0..64).map(|from| (0..64).map(|to| between(from, to)).collect()).collect();
    format!(
        "pub static PAWN: [[u64; 64]; 2] = {pawns:?};
        pub static KNIGHT: [u64; 64] = {knights:?};
        pub static KING: [u64; 64] = {kings:?};
        pub static BETWEEN: [[u64; 64]; 64] = {between:?};
        pub static BISHOP: [Slider; 64] = [{bishops}];
        pub static ROOK: [Slider; 64] = [{rooks}];
        pub static BY_MAGIC: [u64; {magic_size}] = {by_magic:?};
        pub static BISHOP_BY_PEXT: [u16; {pext_size}] = {bishop_by_pext:?};
        pub static FIRST_RANK: [[u8; 64]; 8] = {first_rank:?};
        pub static FIRST_FILE: [[u64; 64]; 8] = {first_file:?};"
    )
}

fn hash_keys(random: &mut SplitMix) -> String {
    let mut keys = |count| (0..count).map(|_| random.draw()).collect::<Vec<_>>();
    // The rows that are no piece stay zero, so that "capturing" an empty square changes nothing.
    let pieces: Vec<_> =
        (0..16).map(|row| if matches!(row % 8, 1..=6) { keys(64) } else { vec![0; 64] }).collect();
    let rights = keys(64);
    let turn = keys(1)[0];
    format!(
        "pub static PIECES: [[u64; 64]; 16] = {pieces:?};
        pub static RIGHTS: [u64; 64] = {rights:?};
        pub const TURN: u64 = {turn};"
    )
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    let seeded = || SplitMix(1497);
    fs::write(Path::new(&folder).join("attacks.rs"), attack_tables(&mut seeded()))?;
    fs::write(Path::new(&folder).join("keys.rs"), hash_keys(&mut seeded()))
}
