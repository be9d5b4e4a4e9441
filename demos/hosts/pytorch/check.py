#!/usr/bin/env -S python3 -u
"""Checks glcu_torch in both directions, on two streams and on each route.

With --expect-fallback, the automatic route must report its fallback; otherwise it must be direct.
"""

import ctypes
import gc
import logging.handlers
import os
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn


def skip(reason: str) -> NoReturn:
    required = os.environ.get("GLCU_REQUIRE_GPU") == "1"
    print(f"{'FAILED' if required else 'skipped'}: {reason}")
    sys.exit(1 if required else 77)


try:
    import torch
except ImportError as error:
    skip(f"no PyTorch: {error}")
else:
    from glcu_torch import Error, Route, SharedBuffer

COUNT = 4099
ROUNDS = 100
SIZE = ctypes.c_ssize_t(4 * COUNT)
START = ctypes.c_ssize_t(0)
GL_RENDERER, GL_R32I, GL_RED_INTEGER, GL_INT = 0x1F01, 0x8235, 0x8D94, 0x1404

failures: list[str] = []
log = logging.handlers.BufferingHandler(capacity=sys.maxsize)


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        failures.append(otherwise)
        print(f"FAILED: {otherwise}")


def expect_messages(*wanted: str) -> None:
    heard = [record.getMessage() for record in log.buffer]
    log.flush()
    matches = len(heard) == len(wanted) and all(map(str.__contains__, heard, wanted))
    expect(matches, f"glcu said {heard}, not {list(wanted)}")


@contextmanager
def refused(cause: str) -> Iterator[None]:
    said = "nothing"
    try:
        yield
    except Error as error:
        said = str(error)
    expect(cause in said, f"glcu raised {said}, not {cause}")


class Gl:
    """A context on the GPU of CUDA's device 0."""

    def __init__(self) -> None:
        start = ctypes.CDLL(str(Path(__file__).resolve().with_name("libheadless.so")))
        start.start_headless_gl.restype = ctypes.c_bool
        if not start.start_headless_gl(0):
            sys.exit("FAILED: no EGL device offers OpenGL 4.5")
        self.api = ctypes.CDLL("libOpenGL.so.0")
        self.api.glGetString.restype = ctypes.c_char_p
        self.api.glIsBuffer.restype = ctypes.c_bool
        print("drawn by", self.api.glGetString(GL_RENDERER).decode())

    def read(self, name: int) -> list[int]:
        values = (ctypes.c_int32 * COUNT)()
        self.api.glGetNamedBufferSubData(name, START, SIZE, values)
        return array("i", bytes(values)).tolist()

    def clear(self, name: int, value: int) -> list[int]:
        word = ctypes.byref(ctypes.c_int32(value))
        self.api.glClearNamedBufferData(name, GL_R32I, GL_RED_INTEGER, GL_INT, word)
        return [value] * COUNT

    def copy(self, name: int, first: int) -> list[int]:
        values = list(range(first, first + COUNT))
        source = ctypes.c_uint()
        self.api.glCreateBuffers(1, ctypes.byref(source))
        self.api.glNamedBufferStorage(source, SIZE, array("i", values).tobytes(), 0)
        self.api.glCopyNamedBufferSubData(source, name, START, START, SIZE)
        self.api.glDeleteBuffers(1, ctypes.byref(source))
        return values


def check_rounds(gl: Gl, buffer: SharedBuffer, tensor: torch.Tensor, label: str) -> None:
    wrong_in_gl = wrong_in_torch = 0
    for index in range(1, ROUNDS + 1):
        values = list(range(index, index + COUNT))
        source = torch.tensor(values, dtype=torch.int32, device=buffer.device)
        with buffer.mapped():
            torch.cuda._sleep(2_000_000)  # Delays the write, so a missing wait in GL shows.
            tensor.copy_(source)
        wrong_in_gl += gl.read(buffer.gl_name) != values

        values = (gl.clear if index % 2 else gl.copy)(buffer.gl_name, -index)
        with buffer.mapped():
            seen = tensor.clone()
        wrong_in_torch += seen.tolist() != values
    print(f"{label}: of {ROUNDS} rounds, {wrong_in_gl} wrong in GL and {wrong_in_torch} in torch")
    expect(wrong_in_gl == wrong_in_torch == 0, f"wrong values on the {label}")


def check_route(gl: Gl, asked: Route, taken: Route) -> None:
    buffer = SharedBuffer(SIZE.value, asked)
    expect(buffer.route == taken, f"{asked.name} took the route {buffer.route.name}")
    tensor = buffer.tensor(torch.int32)
    print(f"buffer at {buffer.data_ptr:#x}, tensor at {tensor.data_ptr():#x}")
    expect(tensor.data_ptr() == buffer.data_ptr, "the tensor is a copy")

    route = f"{buffer.route.name.lower()} route"
    check_rounds(gl, buffer, tensor, f"{route}, default stream")
    with torch.cuda.stream(torch.cuda.Stream()):
        check_rounds(gl, buffer, tensor, f"{route}, side stream")
    with buffer.mapped(), refused("already mapped"), buffer.mapped():
        pass

    name = buffer.gl_name
    del buffer
    gc.collect()  # The exception above may have left a cycle that holds it.
    expect(gl.api.glIsBuffer(name), "the buffer ended before its tensor")
    del tensor
    expect(not gl.api.glIsBuffer(name), "the buffer outlived its tensor")
    expect(gl.api.glGetError() == 0, "an OpenGL error")


def main() -> int:
    if not torch.cuda.is_available():
        skip("no CUDA device")
    print("tensors from", torch.__file__)
    logging.getLogger("glcu").addHandler(log)
    with refused("OpenGL context"):
        SharedBuffer(4)
    gl = Gl()

    if "--expect-fallback" in sys.argv:
        check_route(gl, Route.AUTOMATIC, Route.COPY)
        expect_messages("taking the copy route")
    else:
        check_route(gl, Route.AUTOMATIC, Route.DIRECT)
    check_route(gl, Route.COPY, Route.COPY)
    expect_messages()
    print(len(failures), "failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
