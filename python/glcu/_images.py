"""Textures and renderbuffers."""

import functools
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, TypeVar, overload

from glcu import _core
from glcu._arguments import choice, dtype_name, integer
from glcu._array import Array
from glcu._errors import Error, Reason
from glcu._protocols import ArrayLike, refuse_capture
from glcu._resource import Access, Resource, Route, register

Order = Literal["rgb", "bgr", "rgba", "bgra", "argb", "abgr"]
Srgb = Literal["keep", "decode", "encode"]
PerChannel = float | Sequence[float]
Out = TypeVar("Out", bound=ArrayLike)


def _frozen(name: str, values: PerChannel) -> float | tuple[float, ...]:
    if not isinstance(values, (str, bytes)):
        with suppress(TypeError):
            return tuple(map(float, values))  # type: ignore[arg-type]
        with suppress(TypeError):
            return float(values)  # type: ignore[arg-type]
    raise TypeError(f"{name} must be a number or a sequence of numbers")


def _four(name: str, values: float | tuple[float, ...], neutral: float) -> tuple[float, ...]:
    channels = values if isinstance(values, tuple) else (values,)
    if len(channels) == 1:
        channels *= 3
    if not 1 <= len(channels) <= 4:
        raise Error(Reason.invalid_argument, f"{name} has {len(channels)} values, not 1 to 4")
    return channels + (neutral,) * (4 - len(channels))


@functools.lru_cache(maxsize=64)
def _options(
    writing: bool,
    layout: str,
    flip: bool | None,
    level: int,
    order: Order,
    scale: float | tuple[float, ...],
    bias: float | tuple[float, ...],
    srgb: Srgb,
) -> _core.ImageOptions:
    if not isinstance(layout, str):
        raise TypeError(f'layout must be a string such as "chw", not {type(layout).__name__}')
    # glcu::ChannelOrder has only the four orders that name alpha.
    array_order = choice("order", order, ("rgba", "bgra", "argb", "abgr", "rgb", "bgr")) % 4
    return _core.image_options(
        layout.lower(),
        None if flip is None else bool(flip),
        integer("level", level),
        array_order if writing else 0,
        0 if writing else array_order,
        _four("scale", scale, 1.0),
        _four("bias", bias, 0.0),
        choice("srgb", srgb, ("keep", "decode", "encode")),
    )


class Image(Resource):
    """The base class of Texture and Renderbuffer.

    Its shape, dtype and levels are those of its creation or of its last hand-off.
    """

    @property
    def shape(self) -> tuple[int, ...]:
        """(height, width, channels), with the depth first for 3D, array and cube map textures."""
        return tuple(_core.describe_image(self._owner)[0])

    @property
    def dtype(self) -> str:
        """The element type that read() returns by default, such as "uint8" for GL_RGBA8."""
        return _core.describe_image(self._owner)[1]

    @property
    def levels(self) -> int:
        """The number of mip levels."""
        return _core.describe_image(self._owner)[2]

    def write(
        self,
        array: ArrayLike,
        *,
        layout: str = "hwc",
        flip: bool | None = None,
        level: int = 0,
        order: Order = "rgb",
        scale: PerChannel = 1.0,
        bias: PerChannel = 0.0,
        srgb: Srgb = "keep",
    ) -> None:
        """Converts an array to the image's format and stores it. The two must have the same size.

        Unsigned bytes and shorts stand for 0 to 1, unless the image has an integer format. One
        channel becomes grey, and a missing alpha is 1.

        Args:
            array: It may have any strides. An array on the host is uploaded.
            layout: The order of the array's axes, such as "hwc" or "chw". A 3D, array or cube map
                texture takes a leading depth axis, unless you place a "d" yourself. An array of
                one channel may leave that axis out.
            flip: Whether row 0 of the array is the top of the picture, which is GL's last row. The
                default is True, except for a cube map, whose faces GL stores top row first.
            level: The mip level.
            order: The order of the array's channels.
            scale: Multiplies each value. One number applies to red, green and blue, and a
                sequence of several is for red, green, blue and alpha in turn.
            bias: Is added after the scale, and is given in the same way.
            srgb: "decode" makes sRGB colours linear before the scale and bias. "encode" does the
                opposite after them.
        """
        if type(scale) is not float or type(bias) is not float:
            scale, bias = _frozen("scale", scale), _frozen("bias", bias)
        options = _options(True, layout, flip, level, order, scale, bias, srgb)
        self._use(_core.write_image, array, options)

    @overload
    def read(
        self,
        *,
        out: None = None,
        layout: str = "hwc",
        dtype: object = None,
        channels: int | None = None,
        flip: bool | None = None,
        level: int = 0,
        order: Order = "rgb",
        scale: PerChannel = 1.0,
        bias: PerChannel = 0.0,
        srgb: Srgb = "keep",
    ) -> Array: ...

    @overload
    def read(
        self,
        *,
        out: Out,
        layout: str = "hwc",
        flip: bool | None = None,
        level: int = 0,
        order: Order = "rgb",
        scale: PerChannel = 1.0,
        bias: PerChannel = 0.0,
        srgb: Srgb = "keep",
    ) -> Out: ...

    def read(
        self,
        *,
        out: ArrayLike | None = None,
        layout: str = "hwc",
        dtype: object = None,
        channels: int | None = None,
        flip: bool | None = None,
        level: int = 0,
        order: Order = "rgb",
        scale: PerChannel = 1.0,
        bias: PerChannel = 0.0,
        srgb: Srgb = "keep",
    ) -> ArrayLike:
        """Returns the image as a new array on the GPU, or fills and returns `out`.

        The arguments that are not listed here are those of write().

        Args:
            out: A writable array on the GPU, with any strides. It sets the dtype and the channels.
            dtype: The element type of the result, or its name. The default is the image's own.
            channels: The number of channels of the result. The default is the image's own.
        """
        if type(scale) is not float or type(bias) is not float:
            scale, bias = _frozen("scale", scale), _frozen("bias", bias)
        options = _options(False, layout, flip, level, order, scale, bias, srgb)
        if out is None:
            return Array(
                _core.read_new_image(
                    self._owner,
                    None if dtype is None else dtype_name(dtype),
                    None if channels is None else integer("channels", channels),
                    options,
                    refuse_capture(self._device),
                )
            )
        if dtype is not None or channels is not None:
            raise TypeError("out sets the dtype and the channels, so leave those arguments out")
        self._use(_core.read_image, out, options)
        return out


class Texture(Image):
    """A 1D, 2D, 3D, 2D array or cube map texture of any colour or depth format.

    The GL object stays yours. Close this object before you delete it.

    Args:
        texture: A GL name, or a texture of ModernGL, pyglet or vispy. It must have storage.
        access: "write_discard" saves a copy for some formats and routes, if you always write the
            whole texture and never read it. Multisampled and compressed images are always read-only.
        route: "direct" refuses to fall back to copies through the host, and "copy" forces them.
        device: The CUDA device of your arrays. The default is the current one.
    """

    def __init__(
        self,
        texture: object,
        *,
        access: Access = "read_write",
        route: Route = "automatic",
        device: int | None = None,
    ) -> None:
        super().__init__(register(texture, "texture", access, route, device), texture)


class Renderbuffer(Image):
    """A colour or depth renderbuffer, which may be multisampled. The arguments are as for Texture."""

    def __init__(
        self,
        renderbuffer: object,
        *,
        access: Access = "read_write",
        route: Route = "automatic",
        device: int | None = None,
    ) -> None:
        owner = register(renderbuffer, "renderbuffer", access, route, device)
        super().__init__(owner, renderbuffer)
