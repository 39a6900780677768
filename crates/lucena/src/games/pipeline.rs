//! A stream mapped on several threads, in order and in constant memory.

use std::{
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::{Context, Result};
use lucena_engine::Engine;

/// How far the threads may run ahead of one slow item, for each of them.
const LEAD: usize = 8;

/// Passes each item through `work`, which has some state of its own on each thread, and the
/// results to `deliver` on this one.
pub fn map_in_order<Item, State: Default, Done: Send>(
    items: impl Iterator<Item = Item> + Send,
    threads: usize,
    work: impl Fn(&mut State, Item) -> Done + Sync,
    deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let items = &Mutex::new(items);
    let work = &work;
    thread::scope(|scope| {
        // A queue of promises, one for each item taken, keeps the order and bounds the memory.
        let (promises, in_order) = mpsc::sync_channel(LEAD * threads);
        for _ in 0..threads {
            let promises = promises.clone();
            let take = move || {
                let mut items = items.lock().ok()?;
                let item = items.next()?;
                let (result, promise) = mpsc::sync_channel(1);
                promises.send(promise).ok().map(|()| (item, result))
            };
            let serve = move || {
                let mut state = State::default();
                while let Some((item, result)) = take() {
                    let _ = result.send(work(&mut state, item));
                }
            };
            let builder = thread::Builder::new().stack_size(Engine::STACK_BYTES);
            builder.spawn_scoped(scope, serve).context("cannot start a thread")?;
        }
        drop(promises);
        in_order.into_iter().map_while(|promise| promise.recv().ok()).try_for_each(deliver)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn results_keep_their_order_and_an_endless_stream_is_not_read_ahead() {
        let taken = AtomicUsize::new(0);
        let mut next = 0;
        let items = std::iter::repeat_with(|| taken.fetch_add(1, SeqCst));
        let work = |(): &mut (), item: usize| {
            thread::sleep(std::time::Duration::from_millis(if item.is_multiple_of(50) {
                20
            } else {
                0
            }));
            item
        };
        let stopped = map_in_order(items, 3, work, |item| {
            assert!(item == next && taken.load(SeqCst) <= next + 3 * LEAD + 2);
            next += 1;
            anyhow::ensure!(next < 200, "enough");
            Ok(())
        });
        assert_eq!(stopped.unwrap_err().to_string(), "enough");
    }
}
