"""Not PyTorch: the few calls that the recipe and its check make, as copies on the CUDA stand-in.

The stand-in runs a stream's copies as late as it may, so a map on the wrong stream loses them.
"""

from __future__ import annotations

import ctypes
import weakref
from array import array
from typing import Any

from . import cuda as cuda

dtype = type[ctypes.c_int32]
int32 = ctypes.c_int32


class Tensor:
    """32-bit integers in the stand-in's device memory, which is host memory."""

    def __init__(self, address: int, nbytes: int, owner: object = None) -> None:
        self._address, self._nbytes, self._owner = address, nbytes, owner

    def data_ptr(self) -> int:
        return self._address

    def view(self, _: dtype) -> Tensor:
        return Tensor(self._address, self._nbytes, self)

    def copy_(self, source: Tensor) -> Tensor:
        cuda.queue_copy(self._address, source._address, self._nbytes)
        return self

    def clone(self) -> Tensor:
        return _allocate(self._nbytes).copy_(self)

    def tolist(self) -> list[int]:
        cuda.current_stream().synchronize()
        return memoryview(ctypes.string_at(self._address, self._nbytes)).cast("i").tolist()


def _allocate(nbytes: int) -> Tensor:
    address = ctypes.c_void_p()
    cuda.call("cudaMalloc", ctypes.byref(address), ctypes.c_size_t(nbytes))
    made = Tensor(address.value or 0, nbytes)
    weakref.finalize(made, cuda.call, "cudaFree", address)
    return made


def tensor(values: list[int], *, dtype: dtype, device: str) -> Tensor:
    made = _allocate(len(values) * ctypes.sizeof(dtype))
    ctypes.memmove(made.data_ptr(), array("i", values).tobytes(), made._nbytes)
    return made


def as_tensor(owner: Any, *, device: str) -> Tensor:
    """Like PyTorch, this keeps `owner` alive and refuses memory that is read-only."""
    match owner.__cuda_array_interface__:
        case {"shape": (int(nbytes),), "typestr": "|u1", "data": (int(address), False)}:
            return Tensor(address, nbytes, owner)
    raise TypeError("not an array of writable bytes")
