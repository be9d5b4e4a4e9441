"""Streams on the stand-in that GLCU_STAND_IN names."""

import ctypes
import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

_runtime = ctypes.CDLL(os.environ["GLCU_STAND_IN"])


def call(name: str, *arguments: object) -> None:
    if status := _runtime[name](*arguments):
        raise RuntimeError(f"{name} returned {status}")


class Stream:
    def __init__(self, *, default: bool = False) -> None:
        self.handle = ctypes.c_void_p()
        if not default:
            non_blocking = 1
            call("cudaStreamCreateWithFlags", ctypes.byref(self.handle), non_blocking)
            weakref.finalize(self, call, "cudaStreamDestroy", self.handle)
        self.cuda_stream = self.handle.value or 0

    def synchronize(self) -> None:
        call("cudaStreamSynchronize", self.handle)


_streams = [Stream(default=True)]


def is_available() -> bool:
    return True


def current_stream(device: str | None = None) -> Stream:
    return _streams[-1]


@contextmanager
def stream(chosen: Stream) -> Iterator[None]:
    _streams.append(chosen)
    try:
        yield
    finally:
        _streams.pop()


def queue_copy(to: int, source: int, nbytes: int) -> None:
    device_to_device = 3
    places = ctypes.c_void_p(to), ctypes.c_void_p(source), ctypes.c_size_t(nbytes)
    call("cudaMemcpyAsync", *places, device_to_device, current_stream().handle)


def _sleep(cycles: int) -> None:
    """The stand-in's streams are late already."""
