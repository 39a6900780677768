"""Lucena's files of positions. A record is a row of 32 bytes, as docs/formats.md describes."""

import struct
from pathlib import Path

import numpy as np
import torch

from kernels import DEVICE

RECORD_BYTES = 32
MAGICS = {".shard": b"LUCENADT", ".unlabelled": b"LUCENAUL"}
_HEADER = struct.Struct("<8sIIQ8x")
_BITS = torch.tensor([n.bit_count() for n in range(256)], dtype=torch.uint8, device=DEVICE)


class InputError(Exception):
    """Something that the user gave cannot be used."""


def read(path: Path) -> torch.Tensor:
    data = bytearray(path.read_bytes())
    if len(data) < _HEADER.size or not data.startswith(MAGICS[path.suffix]):
        raise InputError(f"{path} is not a shard of Lucena's training data")
    _, version, _, count = _HEADER.unpack_from(data)
    if version != 1:
        raise InputError(f"{path} has format version {version}, and this reads 1")
    if len(data) != _HEADER.size + count * RECORD_BYTES:
        raise InputError(f"{path} is cut short or damaged")
    records = np.frombuffer(data, np.uint8, offset=_HEADER.size).reshape(-1, RECORD_BYTES)
    return torch.from_numpy(records)


def are_sound(records: torch.Tensor) -> bool:
    """Whether each has at most 32 pieces, all of them valid, and a king for each side.

    The kernels index their tables with these unchecked."""
    count = piece_counts(records)
    codes = torch.stack([records[:, 8:24] & 15, records[:, 8:24] >> 4], 2).flatten(1)
    is_used = torch.arange(32, device=records.device) < count[:, None]
    squares = (records[:, :8, None] >> torch.arange(8, device=records.device).byte()).flatten(1) & 1
    # The pieces of the first rank come first, and those of the last come last.
    place = torch.arange(32, device=records.device)
    on_edge = (place < squares[:, :8].sum(1, True)) | (place >= squares[:, :56].sum(1, True))
    is_wrong = (codes % 8 == 0) | (codes % 8 == 7) | ((codes % 8 == 1) & on_edge)
    kings = torch.stack([((codes == king) & is_used).sum(1) for king in (6, 14)])
    is_whole = (count <= 32) & (kings == 1).all(0) & (records[:, 27] <= 1)
    return bool(is_whole.all() & ~(is_wrong & is_used).any())


def piece_counts(records: torch.Tensor) -> torch.Tensor:
    return _BITS[records[:, :8].long()].sum(1)


def output_buckets(records: torch.Tensor) -> torch.Tensor:
    return (piece_counts(records) - 1) // 4


def scores(records: torch.Tensor) -> torch.Tensor:
    """A view of the records' scores, which can be written to."""
    return records.view(torch.int16)[:, 12]
