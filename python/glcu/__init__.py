"""Moves PyTorch, CuPy and JAX arrays to and from OpenGL objects without leaving the GPU.

    frame = glcu.Texture(texture)        # A GL name, or a ModernGL, pyglet or vispy object.
    frame.write(tensor, layout="chw")
    image = torch.from_dlpack(frame.read(layout="chw", dtype="float32", channels=3))

The object's OpenGL context must be current in each call. glcu orders its work with OpenGL and with
the array's library, so you never have to synchronise.

glcu.show(tensor) shows an array in a window of its own, and needs no context.
"""

import atexit

from glcu import _core
from glcu._array import Array
from glcu._buffers import Buffer, SharedBuffer, pack
from glcu._diagnosis import Diagnosis, diagnose, egl_device_index
from glcu._errors import Error, Reason
from glcu._images import Image, Renderbuffer, Texture
from glcu._protocols import ArrayLike, StreamLike
from glcu._resource import Resource, mapped, release_memory
from glcu._viewer import ArrayStatistics, ShowOptions, Viewer, ViewerStatus, show

__all__ = [
    "Array",
    "ArrayLike",
    "ArrayStatistics",
    "Buffer",
    "Diagnosis",
    "Error",
    "Image",
    "Reason",
    "Renderbuffer",
    "Resource",
    "SharedBuffer",
    "ShowOptions",
    "StreamLike",
    "Texture",
    "Viewer",
    "ViewerStatus",
    "diagnose",
    "egl_device_index",
    "mapped",
    "pack",
    "release_memory",
    "show",
]

__version__: str = _core.version

atexit.register(_core.begin_exit)
