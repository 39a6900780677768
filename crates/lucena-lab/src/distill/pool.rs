//! Shuffles an endless supply of positions in bounded memory, and uses each a set number of times.

use fastrand::Rng;

use crate::data::Record;

/// Batches are drawn from the pool at random. When a position has had its last use, a new one takes
/// its place. So the positions of one game, and the uses of one position, end up far apart.
#[derive(Default)]
pub struct Pool {
    pub records: Vec<Record>,
    /// How often each record has been drawn.
    pub uses: Vec<u8>,
}

impl Pool {
    pub fn grow_to(&mut self, size: usize, mut supply: impl FnMut() -> Record) {
        while self.records.len() < size {
            self.records.push(supply());
            self.uses.push(0);
        }
    }

    pub fn draw(
        &mut self,
        batch: &mut [Record],
        most_uses: u8,
        random: &mut Rng,
        mut supply: impl FnMut() -> Record,
    ) {
        let slots: Vec<usize> = batch.iter().map(|_| random.usize(..self.records.len())).collect();
        for (n, (place, &slot)) in batch.iter_mut().zip(&slots).enumerate() {
            if let Some(&later) = slots.get(n + 16) {
                lucena_cpu::prefetch(&self.records[later]);
                lucena_cpu::prefetch(&self.uses[later]);
            }
            *place = self.records[slot];
            self.uses[slot] += 1;
            if self.uses[slot] >= most_uses {
                self.records[slot] = supply();
                self.uses[slot] = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use lucena_chess::Position;

    use super::*;

    #[test]
    fn every_position_that_has_left_was_used_exactly_as_often_as_asked() {
        let mut supplied = 0;
        let mut supply = || {
            supplied += 1;
            Record::new(&Position::start(), supplied - 1)
        };
        let mut pool = Pool::default();
        let mut batch = vec![Record::zeroed(); 20_000];
        pool.grow_to(100, &mut supply);
        pool.draw(&mut batch, 3, &mut Rng::with_seed(1), &mut supply);

        let mut uses = vec![0; supplied as usize];
        for record in &batch {
            uses[record.score as usize] += 1;
        }
        assert_eq!(pool.records.len(), 100);
        for (number, &uses) in uses.iter().enumerate() {
            let has_left = pool.records.iter().all(|record| record.score as usize != number);
            assert!(if has_left { uses == 3 } else { uses < 3 }, "{number}: {uses}");
        }
    }
}
