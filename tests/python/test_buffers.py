"""Buffer, SharedBuffer and pack."""

import cupy
import glcu
import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from OpenGL import GL
from support import pattern, refused, texels, texture_of


def contents(name, size):
    GL.glBindBuffer(GL.GL_COPY_READ_BUFFER, name)
    return bytes(GL.glGetBufferSubData(GL.GL_COPY_READ_BUFFER, 0, size))


@pytest.mark.parametrize("upload", [cupy.asarray, np.asarray])
@pytest.mark.parametrize("dtype", ["bool", "int16", "float32", "int64"])
@pytest.mark.parametrize("offset", [0, 3])
@pytest.mark.parametrize("select", [lambda a: a, lambda a: a[::-2, 1:].transpose(2, 0, 1)])
def test_an_array_lands_in_c_order_and_the_rest_stays(gl, upload, dtype, offset, select):
    whole = pattern((5, 4, 3), dtype)
    wanted = select(whole)
    buffer = gl.buffer(b"\xaa" * 500)
    vertices = glcu.Buffer(buffer)
    vertices.write(select(upload(whole)), offset)
    assert buffer.read() == (b"\xaa" * offset + wanted.tobytes()).ljust(500, b"\xaa")

    result = vertices.read(wanted.shape, dtype, offset=offset)
    assert_array_equal(result.numpy(), wanted, strict=True)
    out = select(cupy.zeros(whole.shape, dtype))
    assert_array_equal(vertices.read(offset=offset, out=out).get(), wanted)


def test_shapes_of_a_read(gl, route):
    values = np.arange(12, dtype="float32")
    vertices = glcu.Buffer(gl.buffer(values), route=route)
    assert (vertices.nbytes, vertices.read().shape, vertices.read().dtype) == (48, (48,), "uint8")
    assert_array_equal(vertices.read((-1, 3), np.float32, offset=12).numpy().ravel(), values[3:])
    assert vertices.read((), "float32", offset=4).numpy() == 1
    assert cupy.from_dlpack(vertices.read(offset=48)).shape == (0,)
    with refused("size_mismatch", "48 bytes", "(-1, 5)"):
        vertices.read((-1, 5), "float32")


def test_a_buffer_that_grows_is_followed(gl, route):
    buffer = gl.buffer(reserve=4)
    vertices = glcu.Buffer(buffer, route=route)
    values = pattern(16)
    with refused("out_of_range", "(16,)", "4 bytes of buffer"):
        vertices.write(values)
    buffer.orphan(16)
    vertices.write(values)
    assert (vertices.nbytes, buffer.read()) == (16, values.tobytes())


@pytest.mark.parametrize("offset", [-1, 17, 2**62, 2**70])
def test_an_offset_outside_the_buffer_is_refused(gl, offset):
    with refused("out_of_range", str(offset)):
        glcu.Buffer(gl.buffer(reserve=16)).write(pattern(1), offset)


@pytest.mark.parametrize(
    "borrow",
    [
        torch.from_dlpack,
        cupy.from_dlpack,
        cupy.asarray,
        lambda b: torch.as_tensor(b, device="cuda"),
    ],
)
def test_a_shared_buffer_is_an_array_and_a_gl_buffer(gl, shared_route, borrow):
    points = glcu.SharedBuffer((5, 3), "float32", route=shared_route)
    array = borrow(points)
    assert (points.shape, points.dtype, tuple(array.shape)) == ((5, 3), "float32", (5, 3))
    for frame in (1, 2, 3):
        with glcu.mapped(points):
            array[:, 1] += 2
        assert contents(points.gl_name, 60) == np.float32([[0, 2 * frame, 0]] * 5).tobytes()


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32", "float64"])
def test_what_is_written_outside_a_block_is_kept(gl, shared_route, dtype):
    numbers = glcu.SharedBuffer(4, dtype, route=shared_route)
    array = cupy.from_dlpack(numbers)
    array[:3] += 7
    assert numbers.read().numpy().tolist() == [7, 7, 7, 0]

    array[:2] = 9
    torch.cuda.synchronize()
    shared = gl.external_buffer(numbers.gl_name, numbers.nbytes)
    gl.copy_buffer(shared, gl.buffer(np.array([5, 6], dtype)), write_offset=array.dtype.itemsize)
    expected = np.array([9, 5, 6, 0], dtype)
    with glcu.mapped(numbers):
        assert_array_equal(array.get(), expected)
    assert contents(numbers.gl_name, numbers.nbytes) == expected.tobytes()


def test_pack_overwrites_what_a_new_array_was_filled_with(gl, shared_route):
    pixels = glcu.SharedBuffer(8, "uint8", route=shared_route)
    cupy.from_dlpack(pixels)[...] = 7
    torch.cuda.synchronize()
    glcu.pack(gl.framebuffer(gl.texture((1, 1), 4, bytes([0, 1, 0, 2]))), pixels)
    assert pixels.read().numpy().tolist() == [0, 1, 0, 2, 7, 7, 7, 7]


def test_a_shared_buffer_counts_its_elements_and_keeps_its_type(gl, shared_buffer):
    points = shared_buffer((2, 3), "int32")
    points.write(np.int32([7, 8]), offset=4)
    assert points.read().numpy().tolist() == [[0, 0, 0], [0, 7, 8]]
    assert points.read(offset=5).numpy().tolist() == [8]
    with refused("texel_mismatch", "int32", "float64"):
        points.write(np.zeros(2))
    with refused("invalid_argument", "itself"):
        points.write(points)


def test_a_shared_buffer_may_be_copied_to_and_from_its_own_memory(gl, shared_buffer):
    values = np.arange(100_000, dtype="int32")
    numbers = shared_buffer(values.shape, "int32")
    array = cupy.from_dlpack(numbers)
    with glcu.mapped(numbers):
        numbers.write(values)
        numbers.write(array[::-1])
        assert_array_equal(array.get(), values[::-1])
        numbers.read(out=array[::-1])
        numbers.write(array[:-1], offset=1)
        assert_array_equal(array.get()[1:], values[:-1])


def test_a_shared_buffer_is_mapped_when_it_is_an_argument(gl, shared_buffer):
    image = pattern((4, 6, 4))
    pixels = shared_buffer(image.shape, "uint8")
    glcu.Texture(texture_of(gl, image)).read(out=pixels)
    assert contents(pixels.gl_name, image.nbytes) == image.tobytes()
    texture = gl.texture((6, 4), 4)
    glcu.Texture(texture).write(pixels)
    assert_array_equal(texels(texture), image)


@pytest.mark.parametrize("shape", [(0, 3), (-1,), (2**40, 2**40)])
def test_an_impossible_shared_buffer_is_refused(gl, shape):
    with refused("invalid_argument", str(shape)):
        glcu.SharedBuffer(shape, "float32")


@pytest.mark.parametrize("samples", [0, 4])
def test_many_pictures_are_packed_for_one_hand_off(gl, shared_route, samples):
    framebuffer = gl.framebuffer(
        gl.renderbuffer((6, 4), samples=samples), gl.depth_renderbuffer((6, 4), samples=samples)
    )
    colours = glcu.SharedBuffer((3, 4, 6, 4), "uint8", route=shared_route)
    depths = glcu.SharedBuffer((3, 4, 6), "float32", route=shared_route)
    at = 0
    for camera in range(3):
        framebuffer.clear(camera / 5, 0, 1, 1, depth=camera / 4)
        assert glcu.pack(framebuffer, colours, offset=4 * at) == 96
        at += glcu.pack(framebuffer.glo, depths, attachment="depth", offset=at)
    with glcu.mapped(colours, depths):
        colour, depth = (torch.from_dlpack(each).cpu().numpy() for each in (colours, depths))
        with refused("already_mapped", "pack before"):
            glcu.pack(framebuffer, colours)
    for camera in range(3):
        assert (colour[camera] == [51 * camera, 0, 255, 255]).all()
        assert_allclose(depth[camera], camera / 4, atol=1e-6)
    with refused("out_of_capacity", "24 elements"):
        glcu.pack(framebuffer, depths, attachment="depth", offset=at)


def test_depth_is_packed_as_floats_by_default(gl):
    framebuffer = gl.simple_framebuffer((2, 2))
    framebuffer.clear(depth=0.3)
    buffer = glcu.Buffer(gl.buffer(reserve=16))
    assert glcu.pack(framebuffer, buffer, attachment="depth") == 4
    assert_allclose(buffer.read(4, "float32").numpy(), 0.3, atol=1e-6)


def test_pack_gives_the_bottom_row_first_in_any_gl_type(gl):
    image = pattern((4, 6, 3))
    framebuffer = gl.framebuffer(texture_of(gl, image))
    buffer = glcu.Buffer(gl.buffer(reserve=image.size * 4))
    assert glcu.pack(framebuffer, buffer, dtype="float32") == image.size
    assert_allclose(buffer.read(image.shape, "float32").numpy(), image[::-1] / 255, rtol=1e-6)
    with refused("texel_mismatch", "float64"):
        glcu.pack(framebuffer, buffer, dtype="float64")
    with refused("no_storage", "depth"):
        glcu.pack(framebuffer, buffer, attachment="depth")
    with refused("invalid_argument", "'colour'", "'color0'"):
        glcu.pack(framebuffer, buffer, attachment="colour")
