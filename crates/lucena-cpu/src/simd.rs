//! The vector operations that networks are made of. Every path gives the same integers.

use bytemuck::{Pod, cast};

use crate::{Lanes, Portable};

/// Weights for one line of 16-bit sums.
pub type Bytes = [i8; Lanes::COUNT];

/// Operations on a cache line's worth of integers. All additions wrap.
pub trait Simd: Copy {
    /// 64 bytes in one register or several. Each operation says how it reads them.
    type Vector: Pod;

    /// How many vectors a loop can keep in registers, with room left to work.
    const VECTORS_HELD: usize;

    /// Whether a vector takes so many registers that working on several at once would spill them.
    const IS_CRAMPED: bool = Self::VECTORS_HELD <= 2;

    /// Whether [`Self::list_bits`] is one instruction, and so pays even where few bits are set.
    const LISTS_BITS_AT_ONCE: bool = false;

    /// 32 bytes as 16-bit integers.
    fn widen(self, bytes: &Bytes) -> Self::Vector;

    /// Adds 16-bit integers.
    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Subtracts 16-bit integers.
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds 32-bit integers.
    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The bits that both have.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The bits that either has.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Rotates each 64-bit integer left by its own count, which must be below 64.
    fn rotate_u64(self, values: Self::Vector, counts: [u64; 8]) -> Self::Vector;

    /// For 64 pairs of 16-bit integers, each clipped to 0..=127, the byte `left × right >> 7`.
    fn clipped_products(self, left: [Self::Vector; 2], right: [Self::Vector; 2]) -> Self::Vector;

    /// A bit for each 32-bit integer that is not zero.
    fn nonzero_i32(self, values: Self::Vector) -> u16;

    /// Adds to each 32-bit sum the dot product of its four `i8` weights with the bytes of `four`,
    /// which must be below 128.
    fn dot_i8(self, sums: Self::Vector, four: u32, weights: Self::Vector) -> Self::Vector;

    /// Adds to each 32-bit sum the dot product of its two `i16` weights with its two `values`.
    fn dot_i16(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector;

    /// Adds `factor × values` to sixteen `f32` sums, for trainers. Paths may round it differently.
    #[inline(always)]
    fn scale_add_f32(self, sums: Self::Vector, factor: f32, values: Self::Vector) -> Self::Vector {
        let (sums, values): ([f32; 16], [f32; 16]) = (cast(sums), cast(values));
        cast::<[f32; 16], _>(each(|i| sums[i] + factor * values[i]))
    }

    /// Sixteen copies of `value`.
    fn splat_i32(self, value: u32) -> Self::Vector;

    /// Writes `first` plus the number of each set bit to the start of `list`, lowest first, and
    /// perhaps rubbish after them. `first` is at most 192.
    #[inline(always)]
    fn list_bits(self, bits: u64, first: u8, list: &mut [u8; 64]) {
        // By table, since a branch for each bit could not be predicted.
        let mut count = 0;
        for (n, byte) in (0..).zip(bits.to_le_bytes()) {
            let places = BIT_PLACES[usize::from(byte)] + u64::from(first + 8 * n) * EACH_BYTE;
            list[count..][..8].copy_from_slice(&places.to_le_bytes());
            count += byte.count_ones() as usize;
        }
    }
}

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// For each byte, the numbers of its set bits, one to a byte.
static BIT_PLACES: [u64; 256] = {
    let (mut places, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    places
};

/// The definition, which the compiler vectorises as well as the baseline allows.
impl Simd for Portable {
    type Vector = [i16; Lanes::COUNT];

    const VECTORS_HELD: usize = 2;

    #[inline(always)]
    fn widen(self, bytes: &Bytes) -> Self::Vector {
        each(|i| bytes[i].into())
    }

    #[inline(always)]
    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| a[i].wrapping_sub(b[i]))
    }

    #[inline(always)]
    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (a, b): ([i32; 16], [i32; 16]) = (cast(a), cast(b));
        cast::<[i32; 16], _>(each(|i| a[i].wrapping_add(b[i])))
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (a, b): ([u64; 8], [u64; 8]) = (cast(a), cast(b));
        cast::<[u64; 8], _>(each(|i| a[i] & b[i]))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (a, b): ([u64; 8], [u64; 8]) = (cast(a), cast(b));
        cast::<[u64; 8], _>(each(|i| a[i] | b[i]))
    }

    #[inline(always)]
    fn rotate_u64(self, values: Self::Vector, counts: [u64; 8]) -> Self::Vector {
        let values: [u64; 8] = cast(values);
        cast::<[u64; 8], _>(each(|i| values[i].rotate_left(counts[i] as u32)))
    }

    #[inline(always)]
    fn clipped_products(self, left: [Self::Vector; 2], right: [Self::Vector; 2]) -> Self::Vector {
        let (left, right): ([i16; 64], [i16; 64]) = (cast(left), cast(right));
        cast::<[u8; 64], _>(each(|i| ((left[i].clamp(0, 127) * right[i].clamp(0, 127)) >> 7) as u8))
    }

    #[inline(always)]
    fn nonzero_i32(self, values: Self::Vector) -> u16 {
        let values: [u32; 16] = cast(values);
        (0..16).fold(0, |bits, i| bits | u16::from(values[i] != 0) << i)
    }

    #[inline(always)]
    fn dot_i8(self, sums: Self::Vector, four: u32, weights: Self::Vector) -> Self::Vector {
        // As 16-bit integers, the even weights are the low bytes and the odd ones the high.
        let (even, odd) = (each(|i| weights[i] << 8 >> 8), each(|i| weights[i] >> 8));
        let sums = self.dot_i16(sums, self.splat_i32(four & 0x00ff_00ff), even);
        self.dot_i16(sums, self.splat_i32(four >> 8 & 0x00ff_00ff), odd)
    }

    #[inline(always)]
    fn dot_i16(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector {
        let product = |i: usize| i32::from(values[i]) * i32::from(weights[i]);
        let dots: [i32; 16] = each(|i| product(2 * i).wrapping_add(product(2 * i + 1)));
        self.add_i32(sums, cast(dots))
    }

    #[inline(always)]
    fn splat_i32(self, value: u32) -> Self::Vector {
        cast([value; 16])
    }
}

/// [`core::array::from_fn`], but sure to be inlined, and so compiled for the caller's processor.
#[inline(always)]
pub fn each<T: Pod, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = [T::zeroed(); N];
    for (index, place) in array.iter_mut().enumerate() {
        *place = element(index);
    }
    array
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cpu, Path, dispatch};

    #[inline(always)]
    fn results<C: Cpu>(cpu: C, inputs: [[i16; 32]; 4], word: u32) -> [[i16; 32]; 12] {
        let [a, b, c, d]: [C::Vector; 4] = inputs.map(cast);
        let (bits, mut list) = (cast::<_, [u64; 8]>(a)[0] & cast::<_, [u64; 8]>(b)[0], [0; 64]);
        cpu.list_bits(bits, (word % 193) as u8, &mut list);
        list[bits.count_ones() as usize..].fill(0);
        let results = [
            cpu.widen(&cast::<_, [Bytes; 2]>(a)[1]),
            cpu.add_i16(a, b),
            cpu.sub_i16(a, b),
            cpu.add_i32(a, b),
            cpu.and(a, b),
            cpu.or(a, b),
            cpu.rotate_u64(a, each(|i| u64::from(word >> i) % 64)),
            cpu.clipped_products([a, b], [c, d]),
            cpu.splat_i32(cpu.nonzero_i32(a).into()),
            cpu.dot_i8(a, word & 0x7f7f_7f7f, b),
            cpu.dot_i16(a, b, c),
            cast(list),
        ];
        results.map(cast)
    }

    #[test]
    fn every_path_gives_the_portable_integers() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut lane = |_| match random.u8(..8) {
                0 => [i16::MIN, i16::MAX, -0x7f80, -1][random.usize(..4)],
                1 | 2 => 0,
                3 | 4 => random.i16(..),
                _ => random.i16(-20..150),
            };
            let (inputs, word) = (each(|_| each(&mut lane)), random.u32(..));
            for path in Path::available() {
                let found = dispatch!(path, |cpu| results(cpu, inputs, word));
                assert_eq!(found, results(Portable, inputs, word), "{}", path.name());
            }
        }
    }

    #[test]
    fn the_portable_integers_are_right() {
        let products = Portable.clipped_products([[300; 32], [-5; 32]], [[100; 32], [-5; 32]]);
        assert_eq!(cast::<_, [[u8; 32]; 2]>(products), [[99; 32], [0; 32]]);
        let weights = cast([[-128_i8, 2, 3, 127]; 16]);
        let sums = Portable.dot_i8(cast([7; 16]), u32::from_le_bytes([127, 1, 10, 100]), weights);
        assert_eq!(cast::<_, [i32; 16]>(sums), [7 - 128 * 127 + 2 + 30 + 12_700; 16]);
        let mut list = [0; 64];
        Portable.list_bits(1 << 63 | 0x3fe, 100, &mut list);
        assert_eq!(list[7..10], [108, 109, 163]);
    }
}
