//! Format 2 as `docs/formats.md` defines it, read from the file's bytes and evaluated plainly. It
//! shares no code with the engine, so no change there can move the format.

use std::collections::BTreeSet;

use lucena_chess::{Color, Kind, Position, attacks};

use crate::{
    Network,
    testing::{random_deep_file, random_positions},
};

/// Little-endian signed integers of `size` bytes.
fn take(file: &mut &[u8], size: usize, count: usize) -> Vec<i32> {
    let integer = |bytes: &[u8]| {
        let top = i32::from(bytes[size - 1] as i8);
        bytes[..size - 1].iter().rev().fold(top, |value, &byte| value << 8 | i32::from(byte))
    };
    file.split_off(..size * count).unwrap().chunks(size).map(integer).collect()
}

struct Plain {
    width: usize,
    scale: i32,
    king_buckets: Vec<i32>,
    rows: Vec<i32>,
    /// Weights and biases.
    layers: [(Vec<i32>, Vec<i32>); 3],
}

impl Plain {
    fn read(mut file: &[u8]) -> Self {
        let (header, file) = (take(&mut file, 4, 16), &mut file);
        let (width, scale) = (header[4] as usize, header[6]);
        assert_eq!([header[2], header[5], header[7]], [2, 3, 16]);
        let (king_buckets, rows) = (take(file, 1, 64), take(file, 1, 16_384 * width));
        let layers = [(1, 16, width), (2, 32, 32), (2, 1, 80)].map(|(size, neurons, inputs)| {
            (take(file, size, 8 * neurons * inputs), take(file, 4, 8 * neurons))
        });
        assert!(file.is_empty());
        Self { width, scale, king_buckets, rows, layers }
    }

    fn inputs(&self, position: &Position, side: Color) -> BTreeSet<usize> {
        let (board, king) = (position.board(), position.king(side).index());
        let flip = if side == Color::White { 0 } else { 56 } ^ if king % 8 < 4 { 0 } else { 7 };
        let piece = |square| {
            let piece = board.piece_on(square);
            let owner = usize::from(piece.color() != Some(side));
            (owner, piece.kind().unwrap().index() - 1, square.index() ^ flip)
        };
        let mut found = BTreeSet::new();
        for square in board.occupied() {
            let (owner, kind, at) = piece(square);
            found.insert(
                self.king_buckets[king ^ flip] as usize * 768 + (owner * 6 + kind) * 64 + at,
            );
            let reach = attacks::of(board.piece_on(square), square, board.occupied());
            for (their_owner, their_kind, to) in (reach & board.occupied()).into_iter().map(piece) {
                if kind != 5 && their_kind != 5 && (kind, their_kind) != (0, 0) {
                    let (attacker, target) = (owner * 5 + kind, their_owner * 5 + their_kind);
                    found.insert(7680 + (attacker * 10 + target) * 64 + to);
                }
            }
        }
        let pawns = board.by_kind(Kind::Pawn).into_iter().map(piece);
        let pawns: BTreeSet<_> =
            pawns.map(|(owner, _, at)| (at % 8, owner * 6 + at / 8 - 1)).collect();
        for (n, (file, low)) in pawns.iter().enumerate() {
            for (other, high) in pawns.iter().skip(n + 1).filter(|(other, _)| other - file <= 1) {
                found.insert(14_080 + ((file + other) * 12 + low) * 12 + high);
            }
        }
        found
    }

    fn products(&self, position: &Position, side: Color) -> Vec<i32> {
        let inputs = self.inputs(position, side);
        let sum =
            |n: usize| inputs.iter().map(|input| self.rows[input * self.width + n]).sum::<i32>();
        let half = self.width / 2;
        (0..half).map(|n| (sum(n).clamp(0, 127) * sum(half + n).clamp(0, 127)) >> 7).collect()
    }

    fn score(&self, position: &Position) -> i32 {
        let bucket = (position.board().occupied().count() as usize - 1) / 4;
        let dense = |layer: usize, values: &[&[i32]]| {
            let ((weights, biases), values) = (&self.layers[layer], values.concat());
            let dot = |row: &[i32]| row.iter().zip(&values).map(|(w, v)| w * v).sum::<i32>();
            let sums = weights.chunks(values.len()).zip(biases).map(|(row, bias)| bias + dot(row));
            sums.skip(bucket * biases.len() / 8).take(biases.len() / 8).collect::<Vec<_>>()
        };
        let map =
            |values: &[i32], f: fn(i32) -> i32| values.iter().copied().map(f).collect::<Vec<_>>();
        let [ours, theirs] =
            [position.turn(), !position.turn()].map(|side| self.products(position, side));
        let first = map(&dense(0, &[&ours, &theirs]), |sum| sum >> 3);
        let clipped = map(&first, |sum| sum.clamp(0, 1024));
        let squared = map(&first, |sum| sum.clamp(-1024, 1024).pow(2) >> 10);
        let second = map(&dense(1, &[&clipped, &squared]), |sum| (sum >> 10).clamp(0, 1024));
        let passed = map(&first, |sum| sum.clamp(-8192, 8192));
        let output = dense(2, &[&clipped, &squared, &second, &passed])[0];
        (i64::from(output) * i64::from(self.scale) / (1 << 20)) as i32
    }
}

#[test]
fn format_version_2_is_read_for_ever() {
    let crowded = [
        "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w",
        "k7/3pp3/3PP3/3pp3/3PP3/3pp3/3PP3/K7 b",
        "kb6/nnq1q3/1qQrQb2/2RqBq2/1qQrQq2/2qQq3/3Q1QNN/4Q1NK w",
    ];
    let mut positions = random_positions(3);
    positions.extend(crowded.map(|fen| fen.parse::<Position>().unwrap()));
    for file in [128, 384, 640].map(random_deep_file) {
        let (network, plain) = (Network::read(&file[..]).unwrap(), Plain::read(&file));
        for position in &positions {
            assert_eq!(network.units(position), plain.score(position), "{position}");
        }
    }
}
