"""The stand-in for CUDA, and the base of the imitations of PyTorch and CuPy that run on it.

The stand-in's device memory is host memory, so NumPy does the arithmetic, after a wait for the
current stream alone. Plain copies are queued instead, and the stand-in runs them as late as it may,
as if each were behind a long kernel. Memory is cached for each stream, as in the real libraries.
"""

import ctypes
import os
import threading
import weakref
from collections import defaultdict
from ctypes import c_size_t, c_void_p

import numpy as np

cuda = ctypes.CDLL(os.environ["GLCU_STAND_IN"])
cuda.stand_in_take_violations.restype = ctypes.c_char_p
cuda.stand_in_end_injection.restype = ctypes.c_bool

_capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def check(status):
    if status != 0:
        raise RuntimeError(f"CUDA error {status}")


def current_device():
    device = ctypes.c_int()
    cuda.cudaGetDevice(ctypes.byref(device))
    return device.value


def _three_counts(function):
    counts = (c_size_t * 3)()
    function(counts)
    return tuple(counts)


def take_activity():
    return dict(zip(("maps", "waits", "downloaded"), _three_counts(cuda.stand_in_take_activity)))


def live():
    return dict(zip(("registered", "mapped", "allocations"), _three_counts(cuda.stand_in_live)))


class Streams(threading.local):
    """One library's current stream."""

    def __init__(self):
        self.stack = [0]


class Stream:
    streams: Streams

    def __init__(self, handle=None):
        if handle is None:
            made = c_void_p()
            check(cuda.cudaStreamCreateWithFlags(ctypes.byref(made), 1))
            handle = made.value
        self.handle = handle

    def synchronize(self):
        check(cuda.cudaStreamSynchronize(c_void_p(self.handle)))

    def __enter__(self):
        self.streams.stack.append(self.handle)
        return self

    def __exit__(self, *exception):
        self.streams.stack.pop()


def memory_at(address, size):
    return (ctypes.c_char * size).from_address(address)


_cache = defaultdict(list)


def allocate(shape, dtype, stream):
    size = max(int(np.prod(shape)) * np.dtype(dtype).itemsize, 1)
    cached = _cache[current_device(), stream, size]
    if not cached:
        address = c_void_p()
        check(cuda.cudaMalloc(ctypes.byref(address), c_size_t(size)))
        cached.append(address.value)
    address = cached.pop()
    memory = memory_at(address, size)
    weakref.finalize(memory, cached.append, address)
    return np.ndarray(shape, dtype, memory)


def set_capsule_device(capsule, name, device):
    """Relabels a capsule. NumPy then makes and reads those of device memory."""
    tensor = _capsule_pointer(capsule, name) + (32 if name == b"dltensor_versioned" else 0)
    (ctypes.c_int32 * 2).from_address(tensor + 8)[:] = device
    return capsule


class _Relabelled:
    def __init__(self, capsule):
        self.capsule = set_capsule_device(capsule, b"dltensor_versioned", (1, 0))

    def __dlpack__(self, **arguments):
        return self.capsule


class _Described:
    def __init__(self, source):
        self.source = source
        self.__array_interface__ = source.__cuda_array_interface__


class DeviceArray(np.lib.mixins.NDArrayOperatorsMixin):
    streams: Streams

    def __init__(self, values, device_number=0):
        self.values = values
        self.device_number = device_number

    @classmethod
    def wait(cls):
        Stream(cls.streams.stack[-1]).synchronize()

    @classmethod
    def empty(cls, shape, dtype):
        return cls(allocate(shape, dtype, cls.streams.stack[-1]), current_device())

    @classmethod
    def of(cls, values):
        values = np.asarray(values)
        cls.wait()
        array = cls.empty(values.shape, values.dtype)
        array.values[...] = values
        return array

    @classmethod
    def from_dlpack(cls, source):
        capsule = source.__dlpack__(stream=cls.streams.stack[-1] or 1, max_version=(1, 0))
        return cls(np.from_dlpack(_Relabelled(capsule)), source.__dlpack_device__()[1])

    @classmethod
    def from_interface(cls, source):
        return cls(np.asarray(_Described(source)))

    @classmethod
    def unwrap(cls, value):
        if isinstance(value, (list, tuple)):
            return type(value)(map(cls.unwrap, value))
        return value.values if isinstance(value, DeviceArray) else value

    @classmethod
    def lifted(cls, function):
        """Makes a NumPy function take and return device arrays."""

        def on_device(*arguments, device=None, **options):
            cls.wait()
            result = function(*cls.unwrap(arguments), **options)
            is_list = isinstance(result, (list, tuple))
            return tuple(map(cls.of, result)) if is_list else cls.of(result)

        return on_device

    def __array_ufunc__(self, function, method, *arguments, out=None):
        result = self.lifted(getattr(function, method))(*arguments)
        if out is None:
            return result
        out[0][...] = result
        return out[0]

    def viewing(self, values):
        return type(self)(values, self.device_number)

    def __getitem__(self, index):
        return self.viewing(self.values[index])

    def __setitem__(self, index, source):
        target = self.values[index]
        if (
            isinstance(source, DeviceArray)
            and (source.values.shape, source.values.dtype) == (target.shape, target.dtype)
            and source.values.flags.c_contiguous
            and target.flags.c_contiguous
        ):
            addresses = c_void_p(target.ctypes.data), c_void_p(source.values.ctypes.data)
            stream = c_void_p(self.streams.stack[-1])
            check(cuda.cudaMemcpyAsync(*addresses, c_size_t(target.nbytes), 4, stream))
        else:
            self.wait()
            self.values[index] = self.unwrap(source)

    shape = property(lambda self: self.values.shape)
    dtype = property(lambda self: self.values.dtype)

    def allocation(self):
        """The address and the size of the memory that this is a view of."""
        whole = self.values
        while isinstance(whole.base, np.ndarray):
            whole = whole.base
        return whole.ctypes.data, whole.nbytes

    def download(self):
        self.wait()
        return self.values.copy()
