"""Running kernels on PyTorch's tensors: on a GPU, or on the CPU for tests."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch

from ...engine.kernels.native.signature import Signature, signature_of
from ...rules.errors import InvalidOptionError, excerpt
from .ptx import ENTRY, compile_for_gpu

Tensor = Any

_LANES_A_BLOCK = 64
_LANES_A_PROCESSOR = 256  # as many lanes as have enough registers to list replies
_LANES_ON_A_CPU = 128
_STEPS_BEFORE_RECORDING = 3


@dataclass(frozen=True)
class Records:
    """An array of records, which PyTorch knows only as rows of bytes."""

    rows: Tensor
    dtype: np.dtype


class Device:
    def __init__(self, name: str) -> None:
        try:
            self.place = torch.device(name)
            if self.place.type not in ("cuda", "cpu"):
                raise InvalidOptionError("unknown_device", name=excerpt(name))
            self.tensor(np.ones(1, np.float32)).sum().item()
        except (RuntimeError, AssertionError) as error:
            reason = str(error).strip().splitlines()[0][:200]
            raise InvalidOptionError("bad_device", name=excerpt(name), reason=reason) from error
        self.is_gpu, self.lanes = self.place.type == "cuda", _LANES_ON_A_CPU
        if self.is_gpu:
            torch.cuda.set_device(self.place.index or 0)
            torch.set_float32_matmul_precision("high")
            processors = torch.cuda.get_device_properties(self.place).multi_processor_count
            self.lanes = _LANES_A_PROCESSOR * processors

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self.place)

    def records(self, array: np.ndarray) -> Records:
        return Records(self.tensor(array.view(np.uint8).reshape(len(array), -1)), array.dtype)

    def empty(self, *shape: int, dtype: Any = torch.uint8) -> Tensor:
        return torch.empty(shape, dtype=dtype, device=self.place)

    def count_to(self, end: int) -> Tensor:
        return torch.arange(end, device=self.place)

    def run(self, kernel: Callable[..., None], lanes: int, *arguments: Any) -> None:
        """Run a kernel of `lanes.py`. A GPU rounds the number of lanes up to whole blocks."""
        if not self.is_gpu:
            kernel(0, 1, *(_as_arrays(each, lambda tensor: tensor.numpy()) for each in arguments))
        elif lanes:
            function = _gpu_function(kernel, types_of(arguments))
            words = [*flattened(arguments)]
            addresses = (ctypes.c_void_p * len(words))(*map(ctypes.addressof, words))
            shape = -(-lanes // _LANES_A_BLOCK), 1, 1, _LANES_A_BLOCK, 1, 1
            stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
            _call_driver("cuLaunchKernel", function, *shape, 0, stream, addresses, None)

    def repeater(self, step: Callable[[], None]) -> Callable[[], None]:
        """Return a function that runs `step`.

        A GPU records the step and replays it, because launching its parts takes longer than running
        them.
        """
        if not self.is_gpu:
            return step
        graph, stream, calls = torch.cuda.CUDAGraph(), torch.cuda.Stream(), 0

        def repeat() -> None:
            nonlocal calls
            calls += 1
            if calls < _STEPS_BEFORE_RECORDING:
                torch.cuda.synchronize()
                with torch.cuda.stream(stream):
                    step()
                torch.cuda.synchronize()
                return
            if calls == _STEPS_BEFORE_RECORDING:
                with torch.cuda.graph(graph, stream=stream):
                    step()
            graph.replay()

        return repeat


def _as_arrays(argument: Any, convert: Callable[[Tensor], np.ndarray]) -> Any:
    if isinstance(argument, Records):
        return convert(argument.rows).reshape(-1).view(argument.dtype)
    if isinstance(argument, tuple):
        return type(argument)(*(_as_arrays(each, convert) for each in argument))
    return convert(argument) if torch.is_tensor(argument) else argument


def types_of(arguments: tuple[Any, ...]) -> Signature:
    """Return the signature of a lane's index, the number of lanes, and then these arguments."""

    def stand_in(tensor: Tensor) -> Any:
        return torch.empty((0, *tensor.shape[1:]), dtype=tensor.dtype).numpy()

    return signature_of((0, 1, *(_as_arrays(each, stand_in) for each in arguments)))


def flattened(argument: Any) -> Iterator[Any]:
    """Yield the machine words that Numba passes for an argument."""
    if isinstance(argument, tuple):
        for each in argument:
            yield from flattened(each)
    elif isinstance(argument, Records):
        yield from _array_words(argument.rows, argument.dtype.itemsize, argument.rows.shape[:1])
    elif torch.is_tensor(argument):
        yield from _array_words(argument, argument.element_size(), argument.shape)
    else:
        yield (ctypes.c_double if isinstance(argument, float) else ctypes.c_int64)(argument)


def _array_words(tensor: Tensor, item_size: int, shape: tuple[int, ...]) -> Iterator[Any]:
    assert tensor.is_contiguous()
    count, strides = 1, list[int]()
    for length in reversed(shape):
        strides.insert(0, count * item_size)
        count *= length
    owners = 0, 0
    return map(ctypes.c_int64, (*owners, count, item_size, tensor.data_ptr(), *shape, *strides))


@cache
def _gpu_function(kernel: Any, types: Signature) -> ctypes.c_void_p:
    module, function = ctypes.c_void_p(), ctypes.c_void_p()
    _call_driver("cuModuleLoadData", ctypes.byref(module), compile_for_gpu(kernel, types).encode())
    _call_driver("cuModuleGetFunction", ctypes.byref(function), module, ENTRY.encode())
    return function


@cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("nvcuda.dll" if hasattr(ctypes, "WinDLL") else "libcuda.so.1")


def _call_driver(name: str, *arguments: Any) -> None:
    if code := getattr(_driver(), name)(*arguments):
        raise InvalidOptionError("bad_device", name="cuda", reason=f"{name}: error {code}")
