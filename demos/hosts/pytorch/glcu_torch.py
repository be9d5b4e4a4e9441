"""An OpenGL buffer that is also a PyTorch tensor. libglcu_torch.so must be beside this file."""

import ctypes
import logging
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_void_p
from enum import IntEnum
from pathlib import Path
from typing import Any

import torch

_library = ctypes.CDLL(str(Path(__file__).resolve().with_name("libglcu_torch.so")))


def _function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((f"glcu_torch_{name}", _library))


_create = _function("create", c_char_p, c_size_t, c_int, ctypes.POINTER(c_void_p))
_destroy = _function("destroy", None, c_void_p)
_map = _function("map", c_char_p, c_void_p, c_void_p)
_unmap = _function("unmap", c_char_p, c_void_p)
_data = _function("data", c_void_p, c_void_p)
_gl_name = _function("gl_name", c_uint, c_void_p)
_device = _function("device", c_int, c_void_p)
_route = _function("route", c_int, c_void_p)

_Log = ctypes.CFUNCTYPE(None, c_char_p)
_log = _Log(lambda text: logging.getLogger("glcu").warning("%s", text.decode()))
_function("set_log", None, _Log)(_log)


class Error(RuntimeError):
    """A failure in glcu. The message gives the cause and the fix."""


def _check(failure: bytes | None) -> None:
    if failure is not None:
        raise Error(failure.decode())


class Route(IntEnum):
    AUTOMATIC = 0
    DIRECT = 1
    COPY = 2


class SharedBuffer:
    """A zero-filled buffer that the current OpenGL context and the current CUDA device share.

    It lives until this object and all its tensors are gone. Drop the last reference on a thread
    where the OpenGL context is current.
    """

    def __init__(self, nbytes: int, route: Route = Route.AUTOMATIC) -> None:
        if nbytes < 0:  # ctypes would turn it into a huge unsigned size.
            raise ValueError(f"a buffer cannot have {nbytes} bytes")
        self._handle = c_void_p()
        _check(_create(nbytes, route, ctypes.byref(self._handle)))
        finalizer: Any = weakref.finalize(self, _destroy, self._handle)
        # At exit, the context may have gone and tensors may still be in use.
        finalizer.atexit = False
        self.nbytes = nbytes
        self.data_ptr: int = _data(self._handle)
        self.gl_name: int = _gl_name(self._handle)
        self.device = f"cuda:{_device(self._handle)}"
        self.route = Route(_route(self._handle))

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        read_only = False
        data = (self.data_ptr, read_only)
        return {"version": 2, "shape": (self.nbytes,), "typestr": "|u1", "data": data}

    def tensor(self, dtype: torch.dtype) -> torch.Tensor:
        """The whole buffer as a flat tensor. Keep it, but use it only inside `mapped`."""
        # Without the device, older versions of PyTorch copy to the CPU.
        return torch.as_tensor(self, device=self.device).view(dtype)

    @contextmanager
    def mapped(self) -> Iterator[None]:
        """Lends the buffer to PyTorch's current stream. OpenGL must not use it meanwhile."""
        _check(_map(self._handle, torch.cuda.current_stream(self.device).cuda_stream))
        try:
            yield
        finally:
            _check(_unmap(self._handle))
