"""A GL context for `python -m glcu doctor`, made through EGL with no GL binding."""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_uint, c_void_p

from glcu._diagnosis import egl_device_index
from glcu._errors import Error

_PLATFORM_DEVICE = 0x313F
_OPENGL_API = 0x30A2
# The major version, the minor version and the core profile, and then the end of the list.
_CONTEXT_ATTRIBUTES = (0x3098, 3, 0x30FB, 3, 0x30FD, 1, 0x3038)


def make_context_current() -> None:
    """Prefers the GPU of CUDA device 0. Raises OSError if no device offers a context."""
    egl = ctypes.CDLL("libEGL.so.1")
    get_address = ctypes.CFUNCTYPE(c_void_p, c_char_p)(("eglGetProcAddress", egl))
    query = get_address(b"eglQueryDevicesEXT")
    get_display = get_address(b"eglGetPlatformDisplayEXT")
    if not query or not get_display:
        raise OSError("EGL cannot list devices")

    found = (c_void_p * 64)()
    count = c_int()
    query_type = ctypes.CFUNCTYPE(c_uint, c_int, POINTER(c_void_p), POINTER(c_int))
    query_type(query)(len(found), found, count)
    devices = list(found[: count.value])
    try:
        devices.insert(0, devices[egl_device_index(0)])
    except Error:
        pass  # Any context helps the diagnosis, which will say what is wrong with CUDA.

    display_type = ctypes.CFUNCTYPE(c_void_p, c_uint, c_void_p, c_void_p)
    attributes = (c_int * len(_CONTEXT_ATTRIBUTES))(*_CONTEXT_ATTRIBUTES)
    egl.eglCreateContext.restype = c_void_p
    for device in devices:
        display = c_void_p(display_type(get_display)(_PLATFORM_DEVICE, device, None))
        if not egl.eglInitialize(display, None, None) or not egl.eglBindAPI(_OPENGL_API):
            continue
        context = c_void_p(egl.eglCreateContext(display, None, None, attributes))
        if context and egl.eglMakeCurrent(display, None, None, context):
            return
    raise OSError("no EGL device offers OpenGL 3.3")
