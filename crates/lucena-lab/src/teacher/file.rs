//! The file of Stockfish 19's network.

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, cast, cast_slice_mut};
use lucena_cpu::Lanes;

use super::{
    BUCKETS, LINES, Rows, Teacher, WIDTH,
    head::{Dense, HIDDEN, Head},
    inputs::{PAWN_PAIRS, PLACED, RELATIONS, THREATS, ThreatNumbers},
};
use crate::support::Table;

/// The file's first bytes.
const VERSION: [u8; 4] = 0x6a44_8afa_u32.to_le_bytes();
const OTHER_SHAPE: &str = "it does not have the shape of Stockfish 19's";

/// What is left of the file.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).context("it is cut short")
    }

    fn plain<T: Pod>(&mut self) -> Result<T> {
        self.take(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    /// Fills `numbers` from an array in signed LEB128.
    fn packed<T: TryFrom<i64>>(&mut self, numbers: &mut [T]) -> Result<()> {
        const MARK: &[u8] = b"COMPRESSED_LEB128";
        ensure!(self.take(MARK.len())? == MARK, OTHER_SHAPE);
        let length = self.plain::<u32>()?;
        let mut bytes = self.take(length as usize)?;
        for number in numbers {
            let wide = leb128::read::signed(&mut bytes).context(OTHER_SHAPE)?;
            *number = T::try_from(wide).ok().context(OTHER_SHAPE)?;
        }
        ensure!(bytes.is_empty(), OTHER_SHAPE);
        Ok(())
    }

    fn dense(&mut self, inputs: usize) -> Result<Dense> {
        let biases = self.plain()?;
        let by_neuron = self.take(HIDDEN * inputs)?.as_chunks::<4>().0;
        let for_four = |four: usize| {
            let weights: [[u8; 4]; HIDDEN] =
                std::array::from_fn(|neuron| by_neuron[neuron * inputs / 4 + four]);
            cast(weights)
        };
        Ok(Dense { biases, weights: (0..inputs / 4).map(for_four).collect() })
    }

    fn head(&mut self) -> Result<Head> {
        let _hash: u32 = self.plain()?;
        Ok(Head {
            first: self.dense(WIDTH)?,
            second: self.dense(2 * HIDDEN)?,
            last_bias: self.plain()?,
            last_weights: self.plain()?,
        })
    }
}

impl<L: Pod> Rows<L> {
    fn zeroed(inputs: usize) -> Self {
        Self { rows: Table::zeroed(inputs * LINES), direct: vec![Zeroable::zeroed(); inputs] }
    }
}

impl Teacher {
    pub(super) fn read(file: &[u8]) -> Result<Self> {
        ensure!(file.starts_with(&VERSION), "it does not start as that one does");
        let mut file = Reader(file);
        let [_version, _hash, description_length]: [u32; 3] = file.plain()?;
        file.take(description_length as usize)?;
        let _layer_hash: u32 = file.plain()?;

        let mut biases = [Lanes::zeroed(); LINES];
        file.packed::<i16>(cast_slice_mut(&mut biases))?;
        let mut relations = Rows::zeroed(RELATIONS);
        let mut placed = Rows::zeroed(PLACED);
        for (first, count) in [(0, THREATS), (THREATS, PAWN_PAIRS)] {
            let rows = &mut cast_slice_mut(&mut relations.rows)[first * WIDTH..][..count * WIDTH];
            rows.copy_from_slice(file.take(count * WIDTH)?);
            file.packed(relations.direct[first..][..count].as_flattened_mut())?;
        }
        file.packed::<i16>(cast_slice_mut(&mut placed.rows))?;
        file.packed(placed.direct.as_flattened_mut())?;
        let heads = (0..BUCKETS).map(|_| file.head()).collect::<Result<_>>()?;
        ensure!(file.0.is_empty(), OTHER_SHAPE);
        Ok(Self { biases, placed, relations, heads, threat_numbers: ThreatNumbers::new() })
    }
}
