"""A network of format 2 in training. docs/formats.md gives its arithmetic and its file."""

import struct
import zlib

import numpy as np
import torch

from head import FIRST, Head
from inputs import (
    BUCKETS,
    FIRST_ATTACK,
    INPUTS,
    KING,
    KING_BUCKETS,
    PER_BUCKET,
    Inputs,
    thread_order,
)
from kernels import DEVICE, MOST_INPUTS, ON_GPU, RUN, call, empty
from shards import output_buckets, scores

LARGEST_BATCH = 32768  # its views are numbered in 16 bits
SCORE_PER_LOGIT = 280
_STEEP, _FLAT, _FLAT_WEIGHT = 200, 700, 0.3  # the flat curve keeps won positions in order
_THRIFT = 0.001  # the price of the mean product: zeros cost the engine nothing
_ATTACKS_AND_PAIRS = 3
_CEILING, _PRODUCT_SHIFT = 127, 7


def miss(logits: torch.Tensor, records: torch.Tensor, curve: int = _STEEP) -> torch.Tensor:
    """The mean squared error of a sigmoid of score / `curve`."""
    predicted, target = logits * (SCORE_PER_LOGIT / curve), scores(records) / curve
    return (predicted.sigmoid() - target.sigmoid()).square().mean()


class Student:
    def __init__(self, width: int, batch: int) -> None:
        self.rate = torch.zeros((), device=DEVICE)
        self._inputs, self._width = Inputs.of_format_2(), width
        # Weights, and AdamW's two moments. The king buckets learn their differences from `_shared`.
        self._shared = torch.zeros(3, PER_BUCKET, width, device=DEVICE)
        self._weights = torch.zeros(3, INPUTS, width, device=DEVICE)
        self._shared[0].normal_(0, 0.04)
        self._shared[0, KING * 64 : KING * 64 + 64] += 0.15  # the own king's row is the bias
        self._weights[0, FIRST_ATTACK:].normal_(0, 0.005)
        self._gradients = torch.zeros(INPUTS, width, device=DEVICE)
        self._bytes = empty(INPUTS, width, dtype=torch.uint8)
        self._users = empty(INPUTS, 2 * batch, dtype=torch.int16)
        self._runs = empty(INPUTS + 2 * batch * MOST_INPUTS // RUN)
        self._head = Head(width).to(DEVICE)
        self._optimiser = torch.optim.AdamW(
            self._head.parameters(), self.rate, weight_decay=0.01, capturable=ON_GPU, fused=ON_GPU
        )
        self._step_first_layer()

    def _step_first_layer(self) -> None:
        shared, count = self._shared[0].numel(), self._gradients.numel()
        common = self._shared, shared, BUCKETS, self._gradients, self.rate
        call("step_shared", shared, *common)
        call("step_rows", count // 4, self._weights, count, *common, self._bytes)

    def _forward(self, lists: torch.Tensor, counts: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Each record's products, and each view's clipped sums."""
        views, groups = len(counts), self._width // 16
        products = empty(views // 2, self._width, dtype=torch.float32)
        clipped = empty(views, self._width, dtype=torch.uint8)
        rows = None, 0, self._bytes, _CEILING, _PRODUCT_SHIFT
        call("sum_rows", views * groups, lists, counts, views, groups, *rows, products, clipped)
        return products, clipped

    @torch.no_grad()
    def judge(self, records: torch.Tensor) -> tuple[float, torch.Tensor]:
        """The loss, and how often each pair of neurons has a product above zero."""
        logits, firing = [], torch.zeros(self._width // 2, device=DEVICE)
        for part in records.split(LARGEST_BATCH):
            products, _ = self._forward(*self._inputs.list(part))
            logits.append(self._head(products, output_buckets(part)))
            firing += (products > 0).view(-1, self._width // 2).sum(0)
        return miss(torch.cat(logits), records).item(), firing / (2 * len(records))

    def learn(self, records: torch.Tensor) -> torch.Tensor:
        """Takes a step, and returns the batch's loss before it."""
        lists, counts = self._inputs.list(records)
        products, clipped = self._forward(lists, counts)
        logits = self._head(products.requires_grad_(), output_buckets(records))
        loss = miss(logits, records)
        self._optimiser.zero_grad()
        torch.autograd.backward((loss + _FLAT_WEIGHT * miss(logits, records, _FLAT)) * len(records))

        views, width = len(counts), self._width
        deltas, count = empty(views, width, dtype=torch.int16), views * width // 16
        call("through_products", count, products.grad, clipped, count, _THRIFT / width, deltas)
        tallies = torch.zeros(INPUTS + 1, dtype=torch.int32, device=DEVICE)
        index = tallies, self._users, self._runs
        call("transpose", views * 32, lists, counts, views, INPUTS, *index)
        call("gather", views * width // 8, *index, views, INPUTS, width, deltas, self._gradients)

        self._step_first_layer()
        self._optimiser.step()
        self._head.clip()
        return loss.detach()

    def export(self, firing: torch.Tensor) -> bytes:
        """The network's file. Neurons go by how often they fire, so that zeros come in blocks."""
        pairs = firing.argsort(descending=True).cpu().numpy()
        order = np.concatenate([pairs, pairs + self._width // 2])
        rows = (self._bytes.cpu().numpy() ^ 128)[:, thread_order(self._width).argsort()[order]]
        shape = struct.pack("<4I32x", self._width, _ATTACKS_AND_PAIRS, SCORE_PER_LOGIT, FIRST)
        body = shape + bytes(KING_BUCKETS) + rows.tobytes() + self._head.to_bytes(order)
        return b"LUCENANN" + struct.pack("<II", 2, zlib.crc32(body)) + body
