"""Reviews a folder of archives on a Dask cluster, into Parquet files with a row for each move.

Every worker must be able to write to the output folder. If a worker is lost, Dask gives its batch to
another. If this program is stopped, run it again with the same arguments: it skips the finished batches.
"""

import argparse
import uuid
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import lucena
import pyarrow
import pyarrow.parquet
from distributed import Client, as_completed

# With the types stated, all the files agree even where a batch has no value in some column.
TEXTS = "game_id white black result date speed eco opening color phase san fen judgement best cause motifs"
SCHEMA = pyarrow.schema(
    [(name, pyarrow.string()) for name in TEXTS.split()]
    + [(name, pyarrow.int32()) for name in ["white_elo", "black_elo", "ply", "cp", "mate"]]
    + [(name, pyarrow.float64()) for name in ["loss", "clock"]]
)


def review_batch(games: list[str], part: Path, nodes: int | None) -> None:
    # Dask runs one task on each core already.
    rows = lucena.records(lucena.review(games, nodes=nodes, threads=1))
    # A file gets its name only when it is whole. Readers of Parquet skip names that start with a dot.
    draft = part.with_name(f".{uuid.uuid4()}")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows, SCHEMA), draft)
    draft.replace(part)


def batches(folder: Path, size: int) -> Iterator[tuple[str, list[str]]]:
    """Each batch with a name that is the same in every run."""
    for archive in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        games = lucena.split(archive, skip_bad=True)
        for first in count(0, size):
            if not (batch := list(islice(games, size))):
                break
            yield f"{archive.name}-{first:09}", batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--scheduler", help="its address; by default, a cluster is started on this machine")
    parser.add_argument("--batch", type=int, default=200, help="the games in one task and one file")
    parser.add_argument("--nodes", type=int, help="the effort for each position")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)

    with Client(arguments.scheduler) as client:
        running = as_completed()
        for name, games in batches(arguments.archives, arguments.batch):
            part = arguments.output.resolve() / f"{name}.parquet"
            if part.exists():
                continue
            running.add(client.submit(review_batch, games, part, arguments.nodes, pure=False))
            # A month of games does not fit in memory, so only a few batches wait for each core.
            while running.count() > 2 * sum(client.nthreads().values()):
                next(running).result()
        for task in running:
            task.result()


if __name__ == "__main__":
    main()
