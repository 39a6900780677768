"""Trains a network of format 2 on a GPU, and labels positions there as they are made."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import torch

from kernels import ON_GPU
from pool import Pool
from shards import InputError
from student import LARGEST_BATCH, Student
from teacher import Teacher

_REPORTS = 20
_WARM_UP_STEPS = 300
_STEPS_BETWEEN_LOOKS = 20  # looking at the loss or the clock makes the GPU wait


def recorded(step: Callable[[], torch.Tensor]) -> Callable[[], torch.Tensor]:
    """`step` as a CUDA graph, which spares a hundred launches each time."""
    if not ON_GPU:
        return step
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    with torch.cuda.graph(graph, stream=stream):
        loss = step()

    def replay() -> torch.Tensor:
        graph.replay()
        return loss

    return replay


def train(args: argparse.Namespace) -> None:
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")
    args.output.mkdir(parents=True, exist_ok=True)
    teacher = Teacher(args.teacher) if args.teacher else None
    pool = Pool(args.folder, teacher, int(args.capacity), args.delete)
    student = Student(args.width, args.batch)
    step = recorded(lambda: student.learn(pool.draw(args.batch)))
    started, steps, done, reports = time.monotonic(), 0, 0.0, 0
    losses: list[float] = []
    while done < 1:
        steps += _STEPS_BETWEEN_LOOKS
        student.rate.fill_(args.learning_rate * (1 - done) * min(1, steps / _WARM_UP_STEPS))
        losses.append([step() for _ in range(_STEPS_BETWEEN_LOOKS)][-1].item())
        pool.take_new_shard()
        samples, seconds = steps * args.batch, time.monotonic() - started
        done = samples / args.samples if args.samples else seconds / args.seconds
        if done * _REPORTS >= reports + 1:
            reports = int(done * _REPORTS)
            validation, firing = student.judge(pool.validation)
            # Beside it and then renamed, so that a kill leaves the old file or the new.
            draft = args.output / "network.lnn.part"
            draft.write_bytes(student.export(firing))
            draft.replace(args.output / "network.lnn")
            print(
                f"{seconds:.0f} s, {samples:,} samples of {pool.positions:,} positions: "
                f"loss {sum(losses) / len(losses):.6f}, validation {validation:.6f}",
                flush=True,
            )
            losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="what `lucena-lab generate` has made, or is still making")
    add("--output", type=Path, required=True, help="the folder for network.lnn")
    add("--teacher", type=Path, help="Stockfish 19's network, for unlabelled positions")
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--samples", type=float, help="how many to train on, such as 2e10")
    length.add_argument("--seconds", type=float, help="how long to train for")
    add("--width", type=int, default=512, help="a multiple of 128 (default: 512)")
    add("--learning-rate", type=float, default=0.001, help="at its peak (default: 0.001)")
    add("--batch", type=int, default=LARGEST_BATCH, help="samples in a step (default: 32768)")
    add("--capacity", type=float, default=2e8, help="positions kept, 32 bytes each (default: 2e8)")
    add("--delete", action="store_true", help="delete each file once it is in the GPU's memory")
    args = parser.parse_args()
    for is_allowed, rule in [
        (args.width in range(128, 4097, 128), "--width must be a multiple of 128, up to 4096"),
        (1 <= args.batch <= LARGEST_BATCH, f"--batch must be from 1 to {LARGEST_BATCH}"),
        (0 < args.learning_rate <= 1, "--learning-rate must be above 0, up to 1"),
        (1 <= args.capacity <= 1e10, "--capacity must be from 1 to 1e10"),
        ((args.samples or args.seconds or 0) > 0, "--samples or --seconds must be above 0"),
    ]:
        if not is_allowed:
            parser.error(rule)
    try:
        train(args)
    except (InputError, OSError) as error:
        raise SystemExit(f"error: {error}") from error


if __name__ == "__main__":
    main()
