"""glcu.Viewer and glcu.show. On the stand-in, a volume in device memory has no real picture."""

import io
import os
import shutil
import subprocess
import time

import cupy
import glcu
import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal
from PIL import Image
from support import (
    OnlyDlpack,
    needs_gpu,
    needs_stand_in,
    pattern,
    refused,
    run_program,
    run_python,
    without_gpu,
)
from test_ordering import NEW, OLD, behind_a_long_kernel, describe, tensor_of

SIZE = 320, 240
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
MAGENTA = (255, 0, 255)
QUARTERS = np.array([[RED, GREEN], [BLUE, WHITE]], "uint8").repeat(4, 0).repeat(5, 1)

needs_display = pytest.mark.skipif(not os.environ.get("DISPLAY"), reason="needs an X display")
needs_xdotool = pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")


@pytest.fixture
def viewer():
    return glcu.Viewer(size=SIZE, window=False)


@pytest.fixture(params=["host", "device"])
def put(request):
    return np.asarray if request.param == "host" else cupy.asarray


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)))


def picture_of(array, **options):
    viewer = glcu.Viewer(size=SIZE, window=False)
    viewer.show(array, **options)
    return decoded(viewer.png())


def place_of(picture, colour):
    """The median row and column of the pixels that have the colour."""
    places = np.argwhere((picture == colour).all(axis=-1))
    assert len(places) > 20, colour
    return np.median(places, axis=0)


def assert_upright(picture):
    red, green, blue = (place_of(picture, colour) for colour in (RED, GREEN, BLUE))
    assert red[0] == green[0] < blue[0] - 50
    assert red[1] == blue[1] < green[1] - 50


def eventually(holds):
    end = time.monotonic() + 20
    while not holds() and time.monotonic() < end:
        time.sleep(0.01)
    return holds()


@pytest.mark.parametrize(
    ("shape", "kind", "axes"),
    [
        ((48, 64), "image", "hw"),
        ((1, 64), "image", "hw"),
        ((48, 64, 3), "image", "hwc"),
        ((48, 64, 1), "image", "hwc"),
        ((4, 48, 64), "image", "chw"),
        ((1, 3, 48, 64), "image", "-chw"),
        ((1, 1, 48, 64), "image", "--hw"),
        ((2, 3, 48, 64), "image", "dchw"),
        ((8, 48, 64, 3), "image", "dhwc"),
        ((5, 48, 64), "volume", "dhw"),
        ((1, 1, 32, 48, 64), "volume", "--dhw"),
        ((1000, 2), "points", "wc"),
        ((0, 3), "points", "wc"),
        ((1, 1000, 3), "points", "-wc"),
    ],
)
def test_the_shape_gives_the_kind(shape, kind, axes):
    assert glcu._layouts.layout_of(shape, None, False) == (kind, axes)


@pytest.mark.parametrize(
    ("shape", "layouts"),
    [
        ((3, 64, 3), ["hwc", "chw"]),
        ((8, 3, 16, 4), ["nhwc", "nchw"]),
        ((3, 100), ["cn", "hw"]),
        ((3, 3), ["nc", "cn", "hw"]),
    ],
)
def test_an_ambiguous_shape_names_the_layouts_that_settle_it(viewer, shape, layouts):
    array = np.zeros(shape, "float32")
    with refused("invalid_argument", str(shape), *(f'layout="{each}"' for each in layouts)):
        viewer.show(array)
    for count, layout in enumerate(layouts, 1):
        viewer.show(array, layout=layout)
        assert viewer.statistics().frame == count


def test_an_image_is_upright_in_every_layout(put):
    picture = picture_of(put(QUARTERS))
    assert picture.shape == (*SIZE[::-1], 3)
    assert_upright(picture)
    for same in (
        picture_of(put(QUARTERS.transpose(2, 0, 1).copy())[None]),
        picture_of(put(QUARTERS.transpose(1, 2, 0).copy()), layout="wch"),
        picture_of(put(QUARTERS[::-1].copy())[::-1]),
        picture_of(put(QUARTERS[::-1].copy()), flip=False),
    ):
        assert_array_equal(same, picture)


def test_a_batch_is_a_grid(put):
    colours = np.array([RED, GREEN, BLUE, WHITE], "uint8")
    assert_upright(picture_of(put(np.tile(colours[:, :, None, None], (1, 1, 8, 10)))))


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float16", "float64", "int64", "bool"])
def test_the_statistics_are_those_of_the_array(viewer, put, dtype):
    values = (pattern((6, 14, 9)) % 100 + 3 * (dtype != "bool")).astype(dtype)
    viewer.show(put(values)[:, ::2], name="part", range=(0, 256))
    found, part = viewer.statistics("part"), values[:, ::2]
    assert found[:6] == (1, part.min(), part.max(), 0, 0, (0, 256))
    assert found.histogram == np.bincount(part.astype(int).ravel(), minlength=256).tolist()


def test_nans_are_counted_and_drawn(viewer, put):
    values = np.ones((8, 10), "float32")
    values[0, :2], values[1, 0] = np.nan, np.inf
    viewer.show(put(values))
    assert viewer.statistics()[1:5] == (1, 1, 2, 1)
    assert (place_of(decoded(viewer.png()), MAGENTA) < 100).all()


@pytest.mark.parametrize("place", [np.asarray, pytest.param(cupy.asarray, marks=needs_gpu)])
def test_a_volumes_spacing_and_orientation_follow_its_axes(place):
    z, y, x = np.meshgrid(*map(np.arange, (6, 8, 12)), indexing="ij")
    volume = np.exp(-((x - 8) ** 2 + (y - 3) ** 2 + (z - 2) ** 2) / 9).astype("float32")
    options = {"view": "slices", "colormap": "ember"}
    picture = picture_of(place(volume), spacing=(3, 2, 1), orientation="SAR", **options)
    turned = place(volume.transpose(2, 1, 0).copy())
    same = picture_of(turned, layout="whd", spacing=(1, 2, 3), orientation="RAS", **options)
    assert_array_equal(same, picture)
    other = picture_of(place(volume), spacing=(1, 2, 3), orientation="SAR", **options)
    assert (other != picture).any(axis=-1).mean() > 0.05


@pytest.mark.parametrize("put_colours", [np.asarray, cupy.asarray])
def test_points_take_values_and_colours_from_either_place(viewer, put, put_colours):
    positions = np.array([[0, 1], [1, 1], [0, 0], [1, 0], [0.5, 0.5]], "float32")
    colours = np.array([RED, GREEN, BLUE, WHITE, WHITE], "uint8")
    picture = picture_of(put(positions), colors=put_colours(colours), point_size=0.2)
    red, green, blue = (
        np.median(np.argwhere(picture[..., channel] > 60 + 2 * np.median(picture, -1)), axis=0)
        for channel in range(3)
    )
    assert max(red[0], green[0]) < blue[0] - 50
    assert max(red[1], blue[1]) < green[1] - 50
    viewer.show(put(positions.T.copy()), colors=put_colours(np.arange(5) + 7))
    assert viewer.statistics()[1:3] == (7, 11)
    viewer.show(put(positions)[:0])
    assert viewer.statistics()[:3] == (2, 0, 0)


def test_other_sources(viewer, shared_buffer):
    pixels = shared_buffer(QUARTERS.shape, "uint8")
    pixels.write(QUARTERS)
    floats = tensor_of((QUARTERS / 255).astype("float32"))
    for source in (pixels, pixels.read(), OnlyDlpack(pixels.read()), floats.requires_grad_()):
        viewer.show(source)
        assert_upright(decoded(viewer.png()))


@needs_gpu
def test_jax_bfloat16_pinned_memory_and_a_capture(viewer):
    import jax.numpy as jnp

    floats = torch.as_tensor(QUARTERS / 255)
    for source in (jnp.asarray(QUARTERS), floats.cuda().bfloat16(), floats.pin_memory()):
        viewer.show(source)
        assert_upright(decoded(viewer.png()))
    tensor = floats.cuda()
    with torch.cuda.graph(torch.cuda.CUDAGraph()):
        tensor += 1
        with refused("stream_capturing"):
            viewer.show(tensor)


def test_panes_are_named_paused_and_removed(viewer):
    for name, value in (("a", 1), ("b", 2), ("a", 3)):
        viewer.show(np.full((5, 5), value), name=name)
    viewer.set_paused(True)
    viewer.show(np.full((5, 5), 4), name="a")
    assert viewer.status().paused
    assert [viewer.statistics(name).max for name in "ab"] == [3, 2]
    viewer.set_paused(False)
    viewer.remove("b")
    viewer.close()
    assert viewer.statistics("a").max == 4
    with refused("invalid_argument", '"b"'):
        viewer.statistics("b")


def test_a_refusal_names_its_cause_and_keeps_the_pane(viewer, put, tmp_path):
    image, points = put(QUARTERS), put(np.zeros((9, 3), "float32"))
    viewer.show(image)
    for array, options, reason, words in (
        (put(np.zeros(7)), {}, "size_mismatch", "(7,)"),
        (put(np.zeros((5, 6, 7, 8))), {}, "size_mismatch", "(5, 6, 7, 8)"),
        (put(np.zeros((0, 8))), {}, "invalid_argument", "at least 1"),
        (put(np.zeros((5, 5), "complex64")), {}, "texel_mismatch", "complex64"),
        (image, {"layout": "xyz"}, "invalid_argument", 'layout="xyz"'),
        (image, {"layout": "hw"}, "size_mismatch", "3 axes"),
        (image, {"layout": "chw"}, "invalid_argument", "8 channels"),
        (image, {"colormap": "jet"}, "invalid_argument", "'ember'"),
        (image, {"range": (1, 1)}, "invalid_argument", "range"),
        (image, {"spacing": (1, 1)}, "invalid_argument", "spacing has 2 values"),
        (image, {"orientation": "RR"}, "invalid_argument", "orientation"),
        (image, {"colors": points}, "size_mismatch", "as points"),
        (points, {"colors": points[:8]}, "size_mismatch", "(9, 3)"),
    ):
        with refused(reason, words):
            viewer.show(array, **options)
    for options, words in (
        ({"cmap": "grey"}, "'cmap'.*colormap"),
        ({"colors": "grey"}, "colormap='grey'"),
        ({"zoom": "2"}, "zoom must be a number"),
    ):
        with pytest.raises(TypeError, match=words):
            viewer.show(image, **options)
    with refused("invalid_argument", "20000x64"):
        glcu.Viewer(size=(20000, 64))
    with refused("invalid_argument", ".png"):
        viewer.save_png(tmp_path / "picture.jpg")
    with pytest.raises(FileNotFoundError):
        viewer.save_png(tmp_path / "missing/picture.png")
    assert viewer.statistics().frame == 1
    assert_upright(decoded(viewer.png()))


@pytest.mark.parametrize("control", [False, True])
def test_show_follows_the_producer_which_may_then_overwrite_its_array(viewer, control):
    tensor, old, new = tensor_of(OLD // 2), tensor_of(OLD // 2), tensor_of(NEW | 128)
    viewer.show(tensor)  # The first call allocates and loads kernels, which may wait.
    assert viewer.statistics().max < 128
    with behind_a_long_kernel():
        tensor.copy_(new)
        viewer.show(describe(tensor, None) if control else tensor)
        tensor.copy_(old)
    assert (viewer.statistics().min >= 128) != control
    torch.cuda.synchronize()


@needs_stand_in
def test_a_warm_call_does_not_wait_and_downloads_nothing(viewer):
    import stand_in

    tensor = tensor_of(NEW)
    viewer.show(tensor)
    stand_in.take_activity()
    viewer.show(tensor)
    assert stand_in.take_activity() == {"maps": 0, "waits": 0, "downloaded": 0}


def test_the_installed_package_draws_host_arrays_without_a_gpu_or_a_display(tmp_path):
    np.save(tmp_path / "quarters.npy", QUARTERS)
    code = f"""if True:
        import glcu, numpy, os, sys, types
        os.chdir({str(tmp_path)!r})
        image = numpy.load("quarters.npy")
        glcu.show(image, output="file.png", size={SIZE})
        try:
            glcu.show(image)
        except glcu.Error as error:
            print(error.reason.name, error)
        assert not glcu.Viewer().is_open()

        # These have the parts of IPython that tell a notebook from a terminal, and show a picture.
        shell = types.SimpleNamespace(kernel=None)
        sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
        sys.modules["IPython.display"] = types.SimpleNamespace(
            Image=lambda data, format: data, display=open("cell.png", "wb", 0).write)
        glcu.show(image, size={SIZE})
    """
    result = run_python("-c", code, env=without_gpu() | {"DISPLAY": ""})
    assert result.stdout.startswith("no_display")
    assert 'output="picture.png"' in result.stdout
    assert result.stderr.count("RuntimeWarning: glcu: the viewer cannot open a window") == 1
    assert_upright(decoded((tmp_path / "file.png").read_bytes()))
    assert (tmp_path / "cell.png").read_bytes() == (tmp_path / "file.png").read_bytes()


@needs_display
@needs_xdotool
@pytest.mark.filterwarnings("ignore:glcu. taking the copy route")
def test_the_window_reads_the_arrays_own_coordinates_and_closes(put):
    def xdotool(*actions):
        subprocess.run(["xdotool", *map(str, actions)], check=True, timeout=30)

    values = np.zeros((2, 2), "float32")
    values[0] = 7.5
    with glcu.Viewer("from Python", size=SIZE, window=True) as viewer:
        viewer.show(put(values[::-1].copy())[::-1], layout="hw")
        torch.cuda.synchronize()  # The stand-in runs no work until someone waits for it.
        assert not viewer.wait(timeout=0.01)
        assert eventually(lambda: viewer.status().renders > 0)
        xdotool("mousemove", 110, 70)
        assert eventually(lambda: viewer.status().readout.startswith("x 0  y 0  =  7.5"))
        xdotool("key", "Escape", "mousemove", 600, 400)
        assert viewer.wait(timeout=30)
        viewer.show(put(values + 1), layout="hw")
        assert viewer.statistics().max == 8.5


@needs_display
def test_ctrl_c_fork_and_exit_with_open_windows():
    result = run_program(f"""
        import os, signal, threading, time, warnings
        warnings.simplefilter("ignore")
        image = pattern((64, 64, 4))
        array = glcu.Texture(texture_of(gl, image)).read()
        viewer = glcu.Viewer(size={SIZE}, window=True)
        viewer.show(array)
        viewer.png()

        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.5)
        with pytest.raises(KeyboardInterrupt):
            glcu.show(image, size={SIZE})

        if (child := os.fork()) == 0:
            for call in (viewer.png, viewer.close, lambda: viewer.show(image)):
                with refused("used_after_fork"):
                    call()
            del viewer, call
            os._exit(0)
        assert os.waitpid(child, 0)[1] == 0
        assert viewer.is_open()

        def forever(call):
            try:
                while True:
                    call()
            except glcu.Error as error:
                assert error.reason == "closed"

        for call in (viewer.wait, viewer.png, lambda: viewer.show(array)):
            threading.Thread(target=forever, args=[call], daemon=True).start()
        time.sleep(0.2)
    """)
    assert result.stderr == ""
