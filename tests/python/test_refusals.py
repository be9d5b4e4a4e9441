"""Wrong arguments raise errors that name both sides, and change nothing."""

import copy
import pickle

import cupy
import glcu
import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal
from support import (
    OnlyDlpack,
    OnlyInterface,
    needs_stand_in,
    pattern,
    refused,
    texels,
    texture_of,
)

IMAGE = pattern((5, 7, 4))


@pytest.fixture
def frame(gl):
    texture = texture_of(gl, IMAGE)
    yield glcu.Texture(texture)
    assert_array_equal(texels(texture), IMAGE)


@pytest.mark.parametrize(
    ("shape", "layout", "words"),
    [
        ((7, 5, 4), "hwc", ["(7, 5, 4)", "(5, 7, C)", "texture"]),
        ((3, 5, 7), "hwc", ["(3, 5, 7)", 'would fit with layout="chw"']),
        ((5, 7, 3), "chw", ["(C, 5, 7)", 'would fit with layout="hwc"']),
        ((5, 7, 5), "hwc", ["1 to 4"]),
        ((2, 5, 7, 4), "hwc", ["(2, 5, 7, 4)"]),
        ((0, 7, 4), "hwc", ["(0, 7, 4)"]),
        ((140,), "hwc", ["(140,)"]),
        ((), "hwc", ["shape ()"]),
    ],
)
def test_a_wrong_shape(frame, shape, layout, words):
    with refused("size_mismatch", *words):
        frame.write(cupy.zeros(shape, "uint8"), layout=layout)
    with refused("size_mismatch", *words):
        frame.read(out=cupy.zeros(shape, "uint8"), layout=layout)


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"layout": "nchw"}, "nchw"),
        ({"layout": "hhw"}, "hhw"),
        ({"layout": ""}, "layout"),
        ({"order": "grb"}, "'bgr'"),
        ({"srgb": True}, "'encode'"),
        ({"scale": [1] * 5}, "scale"),
        ({"channels": 5}, "1 to 4"),
        ({"channels": 0}, "1 to 4"),
        ({"layout": "hw"}, "channels=1"),
    ],
)
def test_a_wrong_option(frame, options, word):
    with refused("invalid_argument", word):
        frame.read(**options)


def test_a_wrong_element_type(frame):
    with refused("texel_mismatch", "complex64", "float32"):
        frame.write(torch.as_tensor(IMAGE.astype("complex64"), device="cuda"))
    with refused("texel_mismatch", "object"):
        frame.write(IMAGE.astype(object))
    with refused("texel_mismatch", "big-endian", "<f4"):
        frame.write(IMAGE.astype(">f4"))
    with refused("texel_mismatch", "float8", "bfloat16"):
        frame.read(dtype="float8")


def test_a_masked_array(frame):
    with refused("invalid_argument", "masked"):
        frame.write(np.ma.masked_less(IMAGE, 9))


def test_a_tensor_that_requires_a_gradient(frame):
    tensor = torch.as_tensor(np.float32(IMAGE / 255), device="cuda").requires_grad_()
    with refused("invalid_argument", "detach()"):
        frame.write(tensor)
    frame.write(tensor.detach())


def test_a_destination_on_the_host_or_read_only(frame):
    with refused("host_pointer", "numpy()"):
        frame.read(out=np.empty_like(IMAGE))
    array = cupy.asarray(IMAGE)
    interface = array.__cuda_array_interface__
    with refused("invalid_argument", "read-only"):
        frame.read(out=OnlyInterface(interface | {"data": (interface["data"][0], True)}))


def test_a_description_that_cannot_be_true(frame):
    array = cupy.zeros(IMAGE.shape, "float32")
    interface = array.__cuda_array_interface__
    address = interface["data"][0]
    for reason, change in [
        ("host_pointer", {"data": (IMAGE.ctypes.data, False)}),
        ("host_pointer", {"strides": (2**40, 16, 4)}),
        ("invalid_argument", {"strides": (2**62, 16, 4)}),
        ("invalid_argument", {"strides": (16, 4)}),
        ("invalid_argument", {"shape": (5, -7, 4)}),
        ("invalid_argument", {"data": (0, False)}),
        ("invalid_argument", {"mask": array}),
        ("misaligned", {"data": (address + 1, False)}),
        ("misaligned", {"strides": (110, 16, 4)}),
    ]:
        with refused(reason):
            frame.write(OnlyInterface(interface | change))


def test_a_capsule_that_is_not_one(frame):
    class Broken(OnlyDlpack):
        def __dlpack__(self, stream=None):
            return "capsule"

    with refused("invalid_argument", "capsule"):
        frame.write(Broken(IMAGE))


def test_arguments_of_the_wrong_type(gl, frame):
    for call in (
        lambda: frame.write(IMAGE.tolist()),
        lambda: frame.write(None),
        lambda: frame.write(IMAGE, level=1.5),
        lambda: frame.write(IMAGE, scale=None),
        lambda: frame.write(IMAGE, scale="255"),
        lambda: frame.read(out=cupy.asarray(IMAGE), dtype="uint8"),
        lambda: glcu.Texture("frame"),
        lambda: glcu.Texture(True),
        lambda: glcu.mapped([frame]),
        lambda: glcu.mapped(frame, stream=12345).__enter__(),
        lambda: glcu.mapped(frame, stream=cupy.asarray(IMAGE)).__enter__(),
        lambda: glcu.pack(0, frame),
        lambda: np.asarray(frame.read()),
        lambda: copy.copy(frame),
    ):
        with pytest.raises(TypeError):
            call()


def test_a_wrong_gl_object(gl):
    with refused("unknown_name", "texture 987654"):
        glcu.Texture(987654)
    with refused("unknown_name", "-1"):
        glcu.Buffer(-1)
    with refused("wrong_target", "Buffer is not a GL texture"):
        glcu.Texture(gl.buffer(reserve=4))
    with refused("wrong_target", "Renderbuffer is not a GL buffer"):
        glcu.Buffer(gl.renderbuffer((1, 1)))
    texture = gl.texture((1, 1), 4)
    with refused("no_cuda_device", "device 99"):
        glcu.Texture(texture, device=99)
    with refused("invalid_argument", "'fast'", "'direct'"):
        glcu.Texture(texture, route="fast")
    frame = glcu.Texture(texture)
    texture.release()
    with refused("object_deleted", "close the glcu object"):
        frame.read()
    with refused("object_deleted", "released"):
        glcu.Texture(texture)


@needs_stand_in
def test_two_devices(gl, frame):
    import stand_in

    stand_in.cuda.cudaSetDevice(1)
    arrays = torch.as_tensor(IMAGE, device="cuda"), cupy.asarray(IMAGE)
    assert_array_equal(frame.read().numpy(), IMAGE)  # It enters its own device.
    stand_in.cuda.cudaSetDevice(0)
    texture = gl.texture((7, 5), 4)
    other = glcu.Texture(texture, device=1, route="copy")
    for array in arrays:
        with refused("wrong_cuda_context", "device 1", "device 0"):
            frame.write(array)
        other.write(array)
    assert_array_equal(texels(texture), IMAGE)
    assert other.read().__dlpack_device__() == (2, 1)
    with refused("wrong_cuda_context", "device 1", "device 0"), glcu.mapped(frame, other):
        pass


def test_requests_that_dlpack_must_refuse(frame, shared_buffer):
    for array in (frame.read(), shared_buffer(4, "uint8")):
        for request in (
            {"copy": True},
            {"dl_device": (2, 5)},
            {"dl_device": (1, 0), "copy": False},
        ):
            with pytest.raises(BufferError):
                array.__dlpack__(**request)
        with pytest.raises(ValueError, match="-5"):
            array.__dlpack__(stream=-5)
    assert_array_equal(np.from_dlpack(frame.read(), device="cpu"), IMAGE)


def test_an_error_survives_pickling():
    error = pickle.loads(pickle.dumps(glcu.Error(glcu.Reason.closed, "words", 7)))
    assert (error.reason, str(error), error.cuda_status) == ("closed", "words", 7)


def test_write_discard_refuses_a_write_that_would_lose_the_rest(gl, route):
    values = pattern(16)
    buffer = gl.buffer(values)
    vertices = glcu.Buffer(buffer, access="write_discard", route=route)
    for offset in (0, 8):
        with refused("size_mismatch", "8 of the 16 bytes", "write_discard"):
            vertices.write(values[:8], offset)
    with refused("out_of_range"):
        vertices.write(values, 1)
    assert buffer.read() == values.tobytes()

    with glcu.mapped(vertices):
        vertices.write(values[8:])
        vertices.write(values[:8], 8)
    assert buffer.read() == np.roll(values, 8).tobytes()
    buffer.orphan(8)
    vertices.write(values[:8])
    assert buffer.read() == values[:8].tobytes()


def test_write_discard_loses_no_texels_to_a_refused_write(gl, route):
    texture = texture_of(gl, IMAGE)
    with glcu.Texture(texture, access="write_discard", route=route) as frame:
        with refused("size_mismatch"):
            frame.write(IMAGE[1:])
        with refused("out_of_range", "no level 1"):
            frame.write(IMAGE, level=1)
    texture.build_mipmaps()
    frame = glcu.Texture(texture, access="write_discard", route=route)
    with refused("invalid_argument", "3 mip levels", "write_discard"):
        frame.write(IMAGE[:2, :3], level=1)
    assert_array_equal(texels(texture), IMAGE)
