"""Builds kernels.cu for the GPU, or for the processor where there is none, and calls it."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import torch

ON_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
# As in kernels.cu.
MOST_INPUTS, RUN = 192, 64


def _build() -> ctypes.CDLL:
    compiler = "nvcc -arch=native -Xcompiler" if ON_GPU else "g++ -x c++ -fno-strict-aliasing"
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/kernels.so"
        source = Path(__file__).with_suffix(".cu")
        subprocess.run(
            [*compiler.split(), "-fPIC", "-O3", "-shared", "-o", library, source], check=True
        )
        return ctypes.CDLL(library)


_LIBRARY = _build()


def _convert(value: torch.Tensor | float | None) -> ctypes.c_void_p | ctypes.c_float | ctypes.c_int:
    if isinstance(value, torch.Tensor):
        assert value.is_contiguous() and value.device.type == DEVICE.type
        return ctypes.c_void_p(value.data_ptr())
    if value is None:
        return ctypes.c_void_p()
    return ctypes.c_float(value) if isinstance(value, float) else ctypes.c_int(value)


def call(name: str, threads: int, *arguments: torch.Tensor | float | None) -> None:
    """Runs a kernel. Tensors go as pointers, and `threads` matters only for speed."""
    values = [_convert(argument) for argument in arguments]
    if not ON_GPU:
        getattr(_LIBRARY, name)(*values)
        return
    pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
    stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
    if error := _LIBRARY.launch(name.encode(), threads, pointers, stream):
        raise RuntimeError(f"{name}: CUDA error {error}")


def empty(*shape: int, dtype: torch.dtype = torch.int32) -> torch.Tensor:
    return torch.empty(shape, dtype=dtype, device=DEVICE)
