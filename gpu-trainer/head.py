"""The three dense layers, with a set of weights for each output bucket."""

from typing import NamedTuple

import torch

from inputs import Array

FIRST, SECOND, OUTPUT_BUCKETS = 16, 32, 8


class _Storage(NamedTuple):
    dtype: str
    weight_one: int
    bias_one: int
    largest_weight: float


# The later layers' limit keeps the engine's sums within 32 bits.
_STORAGE = [_Storage("i1", 64, 2**13, 127 / 64), *[_Storage("<i2", 1024, 2**20, 4)] * 2]


def in_buckets(sums: torch.Tensor, buckets: torch.Tensor) -> torch.Tensor:
    """From each sample's sums in every bucket, those of its own."""
    sums = sums.view(len(sums), OUTPUT_BUCKETS, -1)
    return sums.gather(1, buckets[:, None, None].expand(-1, 1, sums.shape[2])).squeeze(1)


class Head(torch.nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        shapes = (FIRST, width, 2), (SECOND, 2 * FIRST, 1), (1, 3 * FIRST + SECOND, 1)
        # Every bucket starts alike, so that they agree at first on what each neuron means.
        self.weights = torch.nn.ParameterList(
            ((torch.rand(m, n) * 2 - 1) * gain / n**0.5).repeat(OUTPUT_BUCKETS, 1)
            for m, n, gain in shapes
        )
        self.biases = torch.nn.ParameterList(
            torch.full((OUTPUT_BUCKETS * m,), 0.1 * (m > 1)) for m, _, _ in shapes
        )

    def forward(self, products: torch.Tensor, buckets: torch.Tensor) -> torch.Tensor:
        def dense(layer: int, *values: torch.Tensor) -> torch.Tensor:
            # The pass uses the rounded weights, and the gradients go to the exact ones.
            exact, one = self.weights[layer], _STORAGE[layer].weight_one
            rounded = exact + ((exact * one).round() / one - exact).detach()
            inputs = values[0] if len(values) == 1 else torch.cat(values, 1)
            return in_buckets(torch.addmm(self.biases[layer], inputs, rounded.T), buckets)

        first = dense(0, products)
        both = torch.cat([first, first * first], 1).clamp(0, 1)
        second = dense(1, both).clamp(0, 1)
        return dense(2, both, second, first.clamp(-8, 8))[:, 0]

    @torch.no_grad()
    def clip(self) -> None:
        for weights, storage in zip(self.weights, _STORAGE, strict=True):
            weights.clamp_(-storage.largest_weight, storage.largest_weight)

    def to_bytes(self, order: Array) -> bytes:
        """The layers as a network's file has them, with the products taken in this order."""
        parts = []
        for layer, storage in enumerate(_STORAGE):
            both = (self.weights, self.biases)
            weights, biases = (part[layer].numpy(force=True) for part in both)
            weights = weights[:, order] if layer == 0 else weights
            parts.append((weights * storage.weight_one).round().astype(storage.dtype).tobytes())
            parts.append((biases * storage.bias_one).round().astype("<i4").tobytes())
        return b"".join(parts)
