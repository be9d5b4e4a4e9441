"""A GL context and GL objects for the tests. It imports no GPU library, so children start quickly."""

import os
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

os.environ["PYOPENGL_PLATFORM"] = "egl"

import glcu
import moderngl
import numpy as np
import pytest
from OpenGL import GL

ON_STAND_IN = "GLCU_STAND_IN" in os.environ
needs_gpu = pytest.mark.skipif(ON_STAND_IN, reason="needs a GPU and the real library")
needs_stand_in = pytest.mark.skipif(not ON_STAND_IN, reason="needs the stand-in for CUDA")

_LAYOUTS = {1: GL.GL_RED, 2: GL.GL_RG, 3: GL.GL_RGB, 4: GL.GL_RGBA}


def make_context():
    device = {} if ON_STAND_IN else {"device_index": glcu.egl_device_index(0)}
    return moderngl.create_context(standalone=True, backend="egl", **device)


def pattern(shape, dtype="uint8", seed=0):
    """Random values. Floats are multiples of 1/255, and integers fill the range of a byte."""
    values = np.random.default_rng(seed).integers(0, 256, shape)
    return (values / 255 if np.dtype(dtype).kind == "f" else values).astype(dtype)


def texels(texture, dtype="uint8"):
    """A ModernGL texture as GL reads it, in the layout HWC or DHWC with the top row first."""
    shape = (*texture.size[::-1], texture.components)
    return np.frombuffer(texture.read(), dtype).reshape(shape)[..., ::-1, :, :]


def texture_of(gl, image, dtype="f1"):
    height, width, channels = image.shape
    return gl.texture((width, height), channels, image[::-1].tobytes(), dtype=dtype)


def raw_texture(internal_format, width, height):
    name = GL.glGenTextures(1)
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    GL.glTexStorage2D(GL.GL_TEXTURE_2D, 1, internal_format, width, height)
    return name


def raw_floats(name, shape, layout=None):
    values = np.empty(shape, "float32")
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, layout or _LAYOUTS[shape[2]], GL.GL_FLOAT, values)
    return values[::-1]


@contextmanager
def refused(reason, *words):
    """The block must raise a glcu.Error with that reason, and with those words in its message."""
    with pytest.raises(glcu.Error) as caught:
        yield
    assert caught.value.reason == reason, caught.value
    for word in words:
        assert word in str(caught.value)


def run_python(*arguments, env=None, status=0):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=Path(__file__).parent,
        env=env,
        capture_output=True,
        text=True,
        timeout=100,
        check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


def without_gpu():
    """The environment of the real package, as on a machine with no GPU."""
    if ON_STAND_IN:
        return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
            "CUDA_VISIBLE_DEVICES": ""
        }
    return os.environ | {"CUDA_VISIBLE_DEVICES": ""}


def run_program(code):
    """Runs `code` in a new process that has a GL context `gl`. It must exit with status 0."""
    preamble = "import glcu, numpy as np\nfrom support import *\ngl = make_context()\n"
    return run_python("-c", preamble + textwrap.dedent(code))


class OnlyDlpack:
    """An array of a library that glcu does not know, such as JAX. It has DLPack 0 alone."""

    def __init__(self, array):
        self.array = array

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__(stream=stream)


class OnlyInterface:
    """An array that has the CUDA array interface alone, as in Numba."""

    def __init__(self, interface, owner=None):
        self.__cuda_array_interface__ = interface
        self.owner = owner
