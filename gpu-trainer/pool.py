"""The latest labelled positions, in the GPU's memory."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import torch

import shards
from kernels import DEVICE, call, empty
from shards import RECORD_BYTES, InputError
from teacher import Teacher

_MOST_VALIDATED = 1 << 20


class Pool:
    def __init__(self, folder: Path, teacher: Teacher | None, capacity: int, delete: bool) -> None:
        """Takes all that `folder` holds now. The first file is kept apart, to validate with."""
        self._folder, self._teacher, self._delete = folder, teacher, delete
        self._taken: set[str] = set()
        self._reader = ThreadPoolExecutor(1)
        self._records = empty(capacity, RECORD_BYTES, dtype=torch.uint8)
        self._step_and_size = torch.zeros(2, dtype=torch.int64, device=DEVICE)
        self.positions = 0
        if first := self._read_next():
            self.validation = self._labelled(*first)[:_MOST_VALIDATED]
        while found := self._read_next():
            self._add(self._labelled(*found))
        if self.positions == 0:
            raise InputError(f"two shards are needed in {folder}, one to validate with")
        self._reading: Future[tuple[Path, torch.Tensor] | None] = self._read_later()

    def _read_next(self) -> tuple[Path, torch.Tensor] | None:
        for path in sorted(self._folder.iterdir()):
            # A labelled and an unlabelled file of one name hold the same games.
            if path.suffix in shards.MAGICS and path.stem not in self._taken:
                self._taken.add(path.stem)
                return path, shards.read(path)
        return None

    def _read_later(self) -> Future[tuple[Path, torch.Tensor] | None]:
        return self._reader.submit(self._read_next)

    def _labelled(self, path: Path, records: torch.Tensor) -> torch.Tensor:
        records = records.to(DEVICE)
        if not shards.are_sound(records):
            raise InputError(f"{path} is damaged: it has a record that is no position")
        if path.suffix == ".unlabelled":
            if self._teacher is None:
                raise InputError(f"{path} has no scores yet: give a --teacher")
            self._teacher.label(records)
        if self._delete:
            path.unlink()
        return records

    def _add(self, fresh: torch.Tensor) -> None:
        """The oldest positions give way."""
        capacity = len(self._records)
        fresh = fresh[:capacity]
        places = torch.arange(self.positions, self.positions + len(fresh), device=DEVICE)
        self._records[places % capacity] = fresh
        self.positions += len(fresh)
        self._step_and_size[1] = min(self.positions, capacity)

    def take_new_shard(self) -> None:
        """Adds a file that has come since, if one is ready. It never waits for the disk."""
        if self._reading.done():
            if found := self._reading.result():
                self._add(self._labelled(*found))
            self._reading = self._read_later()

    def draw(self, count: int) -> torch.Tensor:
        batch = empty(count, RECORD_BYTES, dtype=torch.uint8)
        call("draw", count, self._records, self._step_and_size, batch, count)
        self._step_and_size[:1].add_(1)
        return batch
