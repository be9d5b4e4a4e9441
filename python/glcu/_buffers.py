"""Buffers, and packing a framebuffer's attachments into them."""

from typing import Any, TypeVar, overload

from glcu import _core
from glcu._arguments import ShapeLike, choice, dtype_name, integer, shape_of
from glcu._array import Array
from glcu._gl_names import gl_name_of
from glcu._protocols import (
    DLPACK_CUDA,
    ArrayLike,
    cuda_array_interface,
    dlpack_request,
    refuse_capture,
    require_typestr,
    to_jax,
)
from glcu._resource import Access, Resource, Route, owner_options, register

Out = TypeVar("Out", bound=ArrayLike)

# The values are GL's.
_ATTACHMENTS = {f"color{index}": 0x8CE0 + index for index in range(8)} | {"depth": 0x8D00}


class Buffer(Resource):
    """A GL buffer of any kind, as bytes. The other arguments are as for Texture.

    The GL object stays yours. Close this object before you delete it.

    Args:
        buffer: A GL name, or a buffer of ModernGL, pyglet or vispy.
    """

    _dtype = "uint8"
    _shape: tuple[int, ...] = (-1,)

    def __init__(
        self,
        buffer: object,
        *,
        access: Access = "read_write",
        route: Route = "automatic",
        device: int | None = None,
    ) -> None:
        super().__init__(register(buffer, "buffer", access, route, device), buffer)

    @property
    def nbytes(self) -> int:
        """The size in bytes, at the object's creation or its last hand-off."""
        return _core.buffer_bytes(self._owner)

    def write(self, array: ArrayLike, offset: int = 0) -> None:
        """Copies the array's elements into the buffer in C order, without converting them.

        Args:
            array: It may have any strides. An array on the host is uploaded.
            offset: Where to start. It counts bytes, or the elements of a SharedBuffer.
        """
        self._use(_core.write_buffer, array, integer("offset", offset, 64))

    @overload
    def read(
        self,
        shape: ShapeLike | None = None,
        dtype: object = None,
        *,
        offset: int = 0,
        out: None = None,
    ) -> Array: ...

    @overload
    def read(self, *, offset: int = 0, out: Out) -> Out: ...

    def read(
        self,
        shape: ShapeLike | None = None,
        dtype: object = None,
        *,
        offset: int = 0,
        out: ArrayLike | None = None,
    ) -> ArrayLike:
        """Copies the buffer's contents into a new array on the GPU, or fills and returns `out`.

        Args:
            shape: The shape of the result. One length may be -1, which takes the rest of the
                buffer. The default is a flat array of the rest, or the whole of a SharedBuffer.
            dtype: The type that the bytes stand for. The default is "uint8", or a SharedBuffer's.
            offset: Where to start. It counts bytes, or the elements of a SharedBuffer.
            out: A writable array on the GPU, with any strides. It sets the shape and the dtype.
        """
        offset = integer("offset", offset, 64)
        if out is None:
            if shape is None:
                shape = self._shape if offset == 0 else -1
            name = self._dtype if dtype is None else dtype_name(dtype)
            stream = refuse_capture(self._device)
            return Array(_core.read_new_buffer(self._owner, name, shape_of(shape), offset, stream))
        if shape is not None or dtype is not None:
            raise TypeError("out sets the shape and the dtype, so leave those arguments out")
        self._use(_core.read_buffer, out, offset)
        return out


class SharedBuffer(Buffer):
    """New memory that is both a GL buffer and an array on the GPU. It starts as zeros.

    `torch.from_dlpack(buffer)` and the like give an array that uses this memory. You may keep that
    array, but only a `mapped` block orders its use with OpenGL. The memory and the GL buffer exist
    until this object is closed or collected and all such arrays are gone.

    Args:
        shape: The shape of the array.
        dtype: Its element type, or the name of that.
    """

    def __init__(
        self,
        shape: ShapeLike,
        dtype: object,
        *,
        route: Route = "automatic",
        device: int | None = None,
    ) -> None:
        self._shape = shape_of(shape)
        self._dtype = dtype_name(dtype)
        self._loan: object = None
        options = owner_options("read_write", route, device)
        Resource.__init__(self, _core.Owner.of_new_buffer(self._dtype, self._shape, *options))

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return self._shape

    @property
    def dtype(self) -> str:
        """NumPy's name for the element type, such as "float32"."""
        return self._dtype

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
        """Shares the memory. Inside a `mapped` block, it also orders `stream` with that block."""
        if dl_device is not None and dl_device != self.__dlpack_device__():
            raise BufferError(f"the buffer is on CUDA device {self.device}, not on {dl_device}")
        return _core.lend_capsule(self._owner, *dlpack_request(stream, max_version, copy))

    def __jax_array__(self) -> Any:
        return to_jax(self)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        """Shares the memory. Its consumers keep this object alive, so close() then frees nothing."""
        typestr = require_typestr(self._dtype)
        address, stream, self._loan = _core.lend_address(self._owner)
        return cuda_array_interface(address, self._shape, typestr, stream)


def pack(
    framebuffer: object,
    buffer: Buffer,
    *,
    attachment: str = "color0",
    offset: int = 0,
    dtype: object = None,
) -> int:
    """Has OpenGL copy an attachment into a buffer, and returns the number of elements written.

    This needs no hand-off, so you can pack many pictures and then map the buffer once. The buffer
    receives all the attachment's channels, with the bottom row first. Multisampled images are
    resolved.

    Args:
        framebuffer: A GL name, or a framebuffer of ModernGL, pyglet or vispy. 0 is the window.
        buffer: It must not be mapped.
        attachment: "color0" to "color7", or "depth".
        offset: The index of the first element to write.
        dtype: The type of the elements, to which GL converts. The default is that of a
            SharedBuffer, or else "uint8" for colours and "float32" for depth.
    """
    if not isinstance(buffer, Buffer):
        raise TypeError(
            f"buffer must be a glcu.Buffer or SharedBuffer, not {type(buffer).__name__}"
        )
    choice("attachment", attachment, tuple(_ATTACHMENTS))
    if dtype is None:
        is_typed = isinstance(buffer, SharedBuffer)
        dtype = "float32" if attachment == "depth" and not is_typed else buffer._dtype
    refuse_capture(buffer.device)
    return _core.pack(
        gl_name_of(framebuffer, "framebuffer"),
        _ATTACHMENTS[attachment],
        buffer._owner,
        dtype_name(dtype),
        integer("offset", offset, 64),
    )
