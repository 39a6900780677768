"""Work on several threads, with its results in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# On Windows, a wait without a timeout does not notice Control-C.
_POLL_SECONDS = 0.05
# Enough that the other threads stay busy during one long game.
_ITEMS_AHEAD_PER_THREAD = 4


def in_order(
    work: Callable[[Item], Result], items: Iterator[Item], threads: int, cancel: Callable[[], None]
) -> Iterator[Result]:
    """Like `map`, and it reads only a little ahead. If the caller stops early, `cancel` ends the work.

    An error from `items` is raised after the results of the items before it.
    """
    pending: deque[Future[Result]] = deque()
    failure = None
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            try:
                item = next(items)
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            pending.append(pool.submit(work, item))
            while pending and (pending[0].done() or len(pending) >= _ITEMS_AHEAD_PER_THREAD * threads):
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        cancel()
        pool.shutdown(wait=False, cancel_futures=True)
    if failure:
        raise failure


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], timeout=_POLL_SECONDS)
    return future.result()
