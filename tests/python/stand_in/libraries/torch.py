"""The few parts of PyTorch that the tests and examples use, on the stand-in for CUDA."""

import ctypes
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import stand_in

_streams = stand_in.Streams()
uint8, float16, float32 = map(np.dtype, ("uint8", "float16", "float32"))


class Stream(stand_in.Stream):
    streams = _streams
    cuda_stream = property(lambda self: self.handle)


class Tensor(stand_in.DeviceArray):
    streams = _streams
    requires_grad = False
    is_cuda = True

    def get_device(self):
        return self.device_number

    def is_neg(self):
        return False

    def data_ptr(self):
        return self.values.ctypes.data

    def untyped_storage(self):
        address, size = self.allocation()
        return SimpleNamespace(data_ptr=lambda: address, nbytes=lambda: size)

    def requires_grad_(self):
        self.requires_grad = True
        return self

    def detach(self):
        return self.viewing(self.values)

    def permute(self, *axes):
        return self.viewing(self.values.transpose(axes))

    def copy_(self, source):
        self[...] = source
        return self

    def cpu(self):
        return SimpleNamespace(numpy=self.download().copy)

    def flip(self, axis):
        return Tensor.lifted(np.flip)(self, axis)

    def double(self):
        return Tensor.lifted(np.float64)(self)

    def float(self):
        return Tensor.lifted(np.float32)(self)


def _to_dlpack(tensor):
    device = (2, tensor.device_number)
    return stand_in.set_capsule_device(tensor.values.__dlpack__(), b"dltensor", device)


def as_tensor(values, device):
    if hasattr(values, "__cuda_array_interface__"):
        return Tensor.from_interface(values)
    return Tensor.of(values)


def empty_like(tensor):
    return Tensor.empty(tensor.shape, tensor.dtype)


@contextmanager
def _capture(graph):
    """It raises if the capture was ruined, and keeps no graph."""
    with Stream() as stream:
        handle, made = ctypes.c_void_p(stream.handle), ctypes.c_void_p()
        stand_in.check(stand_in.cuda.cudaStreamBeginCapture(handle, 0))
        try:
            yield
        finally:
            stand_in.check(stand_in.cuda.cudaStreamEndCapture(handle, ctypes.byref(made)))
            stand_in.check(stand_in.cuda.cudaGraphDestroy(made))


_C = SimpleNamespace(_cuda_getCurrentRawStream=lambda device: _streams.stack[-1])
cuda = SimpleNamespace(
    CUDAGraph=object,
    graph=_capture,
    Stream=Stream,
    stream=lambda stream: stream,
    current_stream=lambda device=None: Stream(_streams.stack[-1]),
    is_initialized=lambda: True,
    synchronize=lambda: stand_in.check(stand_in.cuda.cudaDeviceSynchronize()),
    empty_cache=lambda: None,
    _sleep=lambda cycles: None,
)
utils = SimpleNamespace(dlpack=SimpleNamespace(to_dlpack=_to_dlpack))
from_dlpack = Tensor.from_dlpack
linspace = Tensor.lifted(lambda *arguments: np.linspace(*arguments, dtype=float32))
meshgrid, sin, stack = map(Tensor.lifted, (np.meshgrid, np.sin, np.stack))
