"""Textures and renderbuffers: formats, layouts, types and options."""

import cupy
import glcu
import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from OpenGL import GL
from support import pattern, raw_floats, raw_texture, refused, texels, texture_of

H, W = 5, 7


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("gl_type", "dtype"),
    [("f1", "uint8"), ("f2", "float16"), ("f4", "float32"), ("u2", "uint16"), ("i4", "int32")],
)
def test_each_format_goes_both_ways(gl, route, channels, gl_type, dtype):
    before, after = (pattern((H, W, channels), dtype, seed) for seed in (1, 2))
    texture = texture_of(gl, before, gl_type)
    frame = glcu.Texture(texture, route=route)
    assert (frame.shape, frame.dtype, frame.route) == ((H, W, channels), dtype, route)
    assert_array_equal(frame.read().numpy(), before, strict=True)
    frame.write(cupy.asarray(after))
    assert_array_equal(texels(texture, dtype), after)


def test_a_chw_tensor_goes_to_rgba8_and_back(gl, route):
    image = pattern((3, 270, 480), "float32")
    texture = gl.texture((480, 270), 4)
    frame = glcu.Texture(texture, route=route)
    frame.write(torch.as_tensor(image, device="cuda"), layout="chw")
    assert_array_equal(texels(texture)[..., :3], np.rint(image * 255).transpose(1, 2, 0))
    assert (texels(texture)[..., 3] == 255).all()

    result = torch.from_dlpack(frame.read(layout="chw", dtype=torch.float32, channels=3))
    assert_allclose(result.cpu().numpy(), image, rtol=1e-6, strict=True)
    out = torch.empty_like(result)
    assert frame.read(out=out, layout="chw") is out
    assert_array_equal(out.cpu().numpy(), result.cpu().numpy())


@pytest.mark.parametrize("upload", [cupy.asarray, np.asarray])
@pytest.mark.parametrize(
    ("shape", "select"),
    [
        ((H, W, 3), lambda a: a[::-1, ::-1, ::-1]),
        ((3, W, H), lambda a: a.transpose(2, 1, 0)),
        ((H + 2, W + 1, 4), lambda a: a[1:-1, 1:, 1:]),
        ((3 * H, 4 * W, 3), lambda a: a[::3, ::-4]),
    ],
)
def test_any_strides(gl, upload, shape, select):
    whole = pattern(shape, "float32")
    texture = gl.texture((W, H), 3, dtype="f4")
    frame = glcu.Texture(texture)
    frame.write(select(upload(whole)))
    assert_array_equal(texels(texture, "float32"), select(whole))

    target = cupy.zeros(shape, "float32")
    frame.read(out=select(target))
    expected = np.zeros(shape, "float32")
    select(expected)[...] = select(whole)
    assert_array_equal(target.get(), expected)


def test_a_broadcast_array_is_a_source_but_no_destination(gl):
    colour = pattern((4,))
    repeated = cupy.broadcast_to(cupy.asarray(colour), (H, W, 4))
    texture = gl.texture((W, H), 4)
    frame = glcu.Texture(texture)
    frame.write(repeated)
    assert (texels(texture) == colour).all()
    with refused("invalid_argument", "broadcast"):
        frame.read(out=repeated)


def test_a_field_of_a_packed_numpy_record_is_uploaded(gl):
    records = np.zeros((H, W), [("flag", "u1"), ("value", "<f4")])
    records["value"] = pattern((H, W), "float32")
    texture = gl.texture((W, H), 1, dtype="f4")
    glcu.Texture(texture).write(records["value"])
    assert_array_equal(texels(texture, "float32")[..., 0], records["value"])


@pytest.mark.parametrize(
    "dtype", ["bool", "int8", "int16", "int32", "int64", "uint32", "uint64", "float16", "float64"]
)
@pytest.mark.parametrize("upload", [cupy.asarray, np.asarray])
@pytest.mark.parametrize(("gl_type", "stored"), [("f4", "float32"), ("i4", "int32")])
def test_other_element_types_stand_for_their_values(gl, dtype, upload, gl_type, stored):
    values = (pattern((H, W, 1)) % 3).astype(dtype)
    texture = gl.texture((W, H), 1, dtype=gl_type)
    frame = glcu.Texture(texture)
    frame.write(upload(values))
    assert_array_equal(texels(texture, stored), values.astype(stored))
    assert_array_equal(frame.read(dtype=dtype).numpy(), values, strict=True)


def test_a_mask_is_white_and_wide_integers_saturate(gl):
    mask = pattern((H, W)) > 127
    texture = gl.texture((W, H), 4)
    glcu.Texture(texture).write(torch.as_tensor(mask, device="cuda"))
    assert_array_equal(texels(texture)[..., 1], mask * 255)

    labels = gl.texture((3, 1), 1, dtype="i4")
    glcu.Texture(labels).write(cupy.asarray(np.array([[-(2**40), 2**31 - 2, 2**40]])))
    assert texels(labels, "int32").ravel().tolist() == [-(2**31), 2**31 - 2, 2**31 - 1]


def test_bfloat16_goes_both_ways(gl):
    values = pattern((H, W, 4)).astype("float32")  # These fit in its 8 bits.
    result = glcu.Texture(texture_of(gl, values, "f4")).read(dtype="bfloat16")
    assert not hasattr(result, "__cuda_array_interface__")
    words = gl.buffer(reserve=values.size * 2)
    glcu.Buffer(words).write(result)
    assert_array_equal(np.frombuffer(words.read(), "u2"), values.view("u4").ravel() >> 16)
    texture = gl.texture((W, H), 4, dtype="f4")
    glcu.Texture(texture).write(result)
    assert_array_equal(texels(texture, "float32"), values)


def test_options(gl):
    image = pattern((H, W, 3), "float32")
    texture = gl.texture((W, H), 4, dtype="f4")
    frame = glcu.Texture(texture)

    def written(array, **options):
        frame.write(cupy.asarray(array), **options)
        return texels(texture, "float32")[..., :3]

    assert_array_equal(written(image, flip=False), image[::-1])
    assert_array_equal(written(image, order="bgr"), image[..., ::-1])
    assert_array_equal(written(image.transpose(2, 0, 1)[None], layout="chw"), image)
    assert_array_equal(written(image[..., 0].T, layout="wh"), image[..., [0, 0, 0]])
    assert_allclose(written(image, scale=2, bias=[1, 2, 3]), image * 2 + [1, 2, 3], rtol=1e-6)
    for half in ([0.5], np.array([0.5]), np.array(0.5), np.float32(0.5)):
        assert_allclose(written(image, scale=half, bias=half), image / 2 + 0.5, rtol=1e-6)
    assert_allclose(written(np.full((H, W), 0.5), srgb="decode"), 0.21404, atol=1e-5)
    written(image)
    result = frame.read(layout="chw", channels=3, order="bgr", flip=False, scale=np.array([2, 1]))
    assert_array_equal(result.numpy(), np.float32(image * [2, 1, 1]).transpose(2, 0, 1)[::-1, ::-1])
    assert frame.read(layout="hw", channels=1).shape == (H, W)


@pytest.mark.parametrize("kind", ["texture3d", "texture_array"])
@pytest.mark.parametrize(
    ("layout", "axes"), [("hwc", (0, 1, 2, 3)), ("chw", (0, 3, 1, 2)), ("cdhw", (3, 0, 1, 2))]
)
def test_volumes_and_arrays_have_a_depth_axis(gl, route, kind, layout, axes):
    volume = pattern((6, H, W, 4))
    texture = getattr(gl, kind)((W, H, 6), 4)
    frame = glcu.Texture(texture, route=route)
    assert frame.shape == volume.shape
    frame.write(cupy.asarray(volume.transpose(axes).copy()), layout=layout)
    assert_array_equal(texels(texture), volume)
    assert_array_equal(frame.read(layout=layout).numpy(), volume.transpose(axes))


def test_a_cube_map_has_six_layers_with_the_top_row_first(gl, route):
    faces = pattern((6, 4, 4, 4))
    cube = gl.texture_cube((4, 4), 4)
    sky = glcu.Texture(cube, route=route)
    for options, stored in (({}, faces), ({"flip": True}, faces[:, ::-1])):
        sky.write(cupy.asarray(faces), **options)
        assert [cube.read(face) for face in range(6)] == [face.tobytes() for face in stored]
        assert_array_equal(sky.read(**options).numpy(), faces)


def test_one_mip_level_is_written_and_the_others_stay(gl, route):
    base, half = pattern((8, 8, 4)), pattern((4, 4, 4), seed=1)
    texture = texture_of(gl, base)
    texture.build_mipmaps()
    frame = glcu.Texture(texture, route=route)
    frame.write(half, level=1, flip=False)
    assert (frame.levels, texture.read(level=1)) == (4, half.tobytes())
    assert_array_equal(texels(texture), base)
    with refused("out_of_range", "no level 4"):
        frame.read(level=4)


@pytest.mark.parametrize(
    ("internal_format", "channels", "layout", "tolerance"),
    [
        (GL.GL_DEPTH_COMPONENT24, 1, GL.GL_DEPTH_COMPONENT, 2e-7),
        (GL.GL_DEPTH32F_STENCIL8, 1, GL.GL_DEPTH_COMPONENT, 0),
        (GL.GL_R11F_G11F_B10F, 3, None, 1 / 32),
        (GL.GL_RGB10_A2, 4, None, 0.6 / 3),  # GL need not round alpha to the nearest of its steps.
        (GL.GL_RG16_SNORM, 2, None, 1e-4),
    ],
)
def test_formats_that_cuda_cannot_register(gl, route, internal_format, channels, layout, tolerance):
    image = pattern((H, W, channels), "float32")
    name = raw_texture(internal_format, W, H)
    frame = glcu.Texture(name, route=route)
    frame.write(cupy.asarray(image))
    stored = raw_floats(name, image.shape, layout)
    assert_allclose(stored, image, atol=tolerance, rtol=0)
    assert_allclose(frame.read().numpy(), stored, atol=min(tolerance, 1e-4), rtol=0)


def test_packed_integers_are_not_normalised(gl, route):
    image = np.array([[[1000, 500, 7, 3], [0, 1, 1023, 2]]], "uint16")
    name = raw_texture(GL.GL_RGB10_A2UI, 2, 1)
    frame = glcu.Texture(name, route=route)
    frame.write(image)
    stored = np.zeros_like(image)
    GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA_INTEGER, GL.GL_UNSIGNED_SHORT, stored)
    assert_array_equal(stored, image)
    assert_array_equal(frame.read(dtype="uint16").numpy(), image)
    assert_array_equal(frame.read().numpy(), image)


@pytest.mark.parametrize("options", [{}, {"srgb": "decode"}, {"scale": 0.5, "order": "bgr"}])
def test_compressed_srgb_reads_as_uncompressed_srgb_does(gl, route, options):
    compressed = raw_texture(GL.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 8, 4)
    blocks = pattern(32)
    blocks[::16] = 0x40  # BC7's mode 6
    GL.glCompressedTexSubImage2D(
        GL.GL_TEXTURE_2D, 0, 0, 0, 8, 4, GL.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, blocks
    )
    pixels = GL.GL_RGBA, GL.GL_UNSIGNED_BYTE
    stored = GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, *pixels, np.empty((4, 8, 4), "uint8"))
    plain = raw_texture(GL.GL_SRGB8_ALPHA8, 8, 4)
    GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, 0, 0, 8, 4, *pixels, stored)
    seen, expected = (
        glcu.Texture(name, route=route).read(dtype="float32", **options).numpy()
        for name in (compressed, plain)
    )
    assert expected.std() > 0.05
    assert_allclose(seen, expected, atol=2 / 255)


def test_reading_does_not_round_a_converted_image(gl, route):
    """A float cannot hold these depths, so writing the converted copy back would change them."""
    depths = np.random.default_rng(0).integers(2**31, 2**32, (H, W), "uint32")
    name = raw_texture(GL.GL_DEPTH_COMPONENT32, W, H)
    pixels = GL.GL_DEPTH_COMPONENT, GL.GL_UNSIGNED_INT
    GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, 0, 0, W, H, *pixels, depths)
    before = GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, *pixels, np.empty_like(depths))
    glcu.Texture(name, route=route).read()
    assert_array_equal(GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, *pixels, depths), before)


@pytest.mark.parametrize("samples", [0, 4])
def test_renderbuffers_give_what_was_drawn(gl, route, samples):
    colour = gl.renderbuffer((W, H), samples=samples)
    depth = gl.depth_renderbuffer((W, H), samples=samples)
    gl.framebuffer(colour, depth).clear(1, 0.2, 0, 1, depth=0.25)
    image = glcu.Renderbuffer(colour, route=route)
    assert (image.read().numpy() == [255, 51, 0, 255]).all()
    assert_allclose(glcu.Renderbuffer(depth, route=route).read().numpy(), 0.25, atol=1e-6)
    if samples:
        with refused("invalid_argument", "multisampled"):
            image.write(pattern((H, W, 4)))


def test_a_texture_is_resized_inside_reallocate(gl, route):
    texture = gl.texture((W, H), 4)
    frame = glcu.Texture(texture, route=route)
    for size in (9, 0, 3):
        with frame.reallocate():
            GL.glBindTexture(GL.GL_TEXTURE_2D, texture.glo)
            pixels = GL.GL_RGBA, GL.GL_FLOAT, None
            GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA32F, size, size, 0, *pixels)
        image = pattern((size, size, 4), "float32")
        frame.write(cupy.asarray(image))
        assert_array_equal(frame.read().numpy(), image, strict=True)
    assert_array_equal(raw_floats(texture.glo, image.shape), image)


def test_access_is_enforced(gl, route):
    image = pattern((H, W, 4))
    texture = gl.texture((W, H), 4)
    with glcu.Texture(texture, access="write_discard", route=route) as frame:
        frame.write(image)
        with refused("invalid_argument", "write_discard"):
            frame.read()
    with glcu.Texture(texture, access="read_only", route=route) as frame:
        assert_array_equal(frame.read().numpy(), image)
        with refused("invalid_argument", "read_only"):
            frame.write(image)
