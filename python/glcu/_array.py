"""The result of read()."""

from typing import Any

from glcu import _core
from glcu._errors import Error, Reason
from glcu._protocols import (
    DLPACK_CUDA,
    cuda_array_interface,
    dlpack_request,
    require_typestr,
    to_jax,
    typestr_of,
    view_outside_capture,
)

_DLPACK_HOST = (1, 0)


class Array:
    """A contiguous array on the GPU, which read() returns. It is independent of the GL object.

    Hand it to your library with `torch.from_dlpack`, `cupy.from_dlpack` or `jax.numpy.from_dlpack`.
    That copies nothing and does not wait, and the memory lives as long as anyone uses it.
    """

    def __init__(self, array: _core.DeviceArray) -> None:
        self._array = array

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return tuple(self._array.shape)

    @property
    def dtype(self) -> str:
        """NumPy's name for the element type, such as "float32"."""
        return self._array.dtype

    @property
    def device(self) -> int:
        """The number of the CUDA device."""
        return self._array.device

    def numpy(self) -> Any:
        """Waits for the data, and copies it into a new NumPy array."""
        import numpy

        if typestr_of(self.dtype) is None:
            raise Error(Reason.texel_mismatch, f'NumPy has no {self.dtype}; read dtype="float32"')
        result = numpy.empty(self.shape, self.dtype)
        self._array.download(view_outside_capture(result, self.device))
        return result

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        raise TypeError("a glcu.Array is on the GPU; call its numpy() to copy it to the host")

    def __dlpack_device__(self) -> tuple[int, int]:
        return DLPACK_CUDA, self.device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """Shares the memory, and makes `stream` wait until it is filled."""
        if dl_device == _DLPACK_HOST and copy is not False:
            return self.numpy().__dlpack__(max_version=max_version)
        if dl_device is not None and dl_device != self.__dlpack_device__():
            raise BufferError(f"the array is on CUDA device {self.device}, not on {dl_device}")
        return self._array.capsule(*dlpack_request(stream, max_version, copy))

    def __jax_array__(self) -> Any:
        return to_jax(self)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        """Waits until the memory is filled, because not every consumer obeys this protocol's stream."""
        typestr = require_typestr(self.dtype)
        return cuda_array_interface(self._array.address_when_filled(), self.shape, typestr, None)

    def __repr__(self) -> str:
        return f"<glcu.Array shape={self.shape} dtype={self.dtype} device={self.device}>"
