"""The few parts of CuPy that the tests and examples use, on the stand-in for CUDA."""

from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import stand_in

_streams = stand_in.Streams()


class Stream(stand_in.Stream):
    streams = _streams
    ptr = property(lambda self: self.handle)

    def __init__(self, non_blocking=True, handle=None):
        super().__init__(handle)

    def __cuda_stream__(self):
        return 0, self.handle


class ndarray(stand_in.DeviceArray):
    streams = _streams
    device = property(lambda self: SimpleNamespace(id=self.device_number))
    get = stand_in.DeviceArray.download

    @property
    def __cuda_array_interface__(self):
        return self.values.__array_interface__ | {"stream": _streams.stack[-1] or 1}

    @property
    def data(self):
        address, size = self.allocation()
        return SimpleNamespace(mem=SimpleNamespace(ptr=address, size=size))

    def transpose(self, *axes):
        return self.viewing(self.values.transpose(*axes))


def asarray(values):
    if hasattr(values, "__cuda_array_interface__"):
        return ndarray.from_interface(values)
    return ndarray.of(values)


def broadcast_to(array, shape):
    values = np.broadcast_to(array.values, shape)
    return array.viewing(np.lib.stride_tricks.as_strided(array.values, shape, values.strides))


@contextmanager
def _on_device(device):
    before = stand_in.current_device()
    stand_in.check(stand_in.cuda.cudaSetDevice(before if device is None else device))
    yield
    stand_in.check(stand_in.cuda.cudaSetDevice(before))


cuda = SimpleNamespace(
    Device=_on_device,
    Stream=Stream,
    get_current_stream=lambda device_id=-1: Stream(handle=_streams.stack[-1]),
)
empty = ndarray.empty
from_dlpack = ndarray.from_dlpack
float32 = np.float32
exp, linspace, meshgrid, zeros = map(ndarray.lifted, (np.exp, np.linspace, np.meshgrid, np.zeros))
