"""The examples, and objects of each GL library. Each runs in a process with its own kind of context."""

import os
import textwrap
from pathlib import Path

import numpy as np
import pytest
from support import ON_STAND_IN, run_python

EXAMPLES = Path(__file__).parents[2] / "python/examples"
HAS_DISPLAY = bool(os.environ.get("DISPLAY"))
needs_display = pytest.mark.skipif(not HAS_DISPLAY, reason="needs an X display")


def environment(**settings):
    env = {name: value for name, value in os.environ.items() if name != "PYOPENGL_PLATFORM"}
    return env | settings


def run_with_examples(code, **settings):
    preamble = f"import sys; sys.path.insert(0, {str(EXAMPLES)!r})\nimport glcu, numpy as np\n"
    run_python("-c", preamble + textwrap.dedent(code), env=environment(**settings))


@pytest.mark.parametrize(
    ("command", "weights"),
    [
        pytest.param(["moderngl_scene.py", "--headless"], [0, 0, 0, 1], id="moderngl-headless"),
        pytest.param(["moderngl_scene.py"], [0, 0, 0, 1], id="moderngl", marks=needs_display),
        pytest.param(
            ["pyopengl_scene.py"], [1 / 16, 1 / 8, 1 / 4, 1 / 2], id="pyopengl", marks=needs_display
        ),
    ],
)
def test_a_tensor_and_a_mesh_are_on_the_screen(tmp_path, command, weights):
    """`weights` are the shares that the ribbons of the four frames have in the last one."""
    file = tmp_path / "frame.npy"
    run_with_examples(
        f"""
        import runpy
        if {ON_STAND_IN}:
            glcu.egl_device_index = lambda device: 0  # Mesa's device is no CUDA device.
        sys.argv = {[*command, "--frames", "4", "--save", str(file)]}
        runpy.run_path({str(EXAMPLES / command[0])!r})
        """,
        MESA_GL_VERSION_OVERRIDE="3.3",
    )
    seen = np.load(file).astype(int)
    height, width, _ = seen.shape

    y, x = np.meshgrid(np.linspace(0, 1, height), np.linspace(0, 1, width), indexing="ij")
    picture = 255 * np.stack([x, y, 0.5 + 0.4 * np.sin(12 * x * y + 4 / 60)], -1)
    share = sum(weights)
    along, up = (2 * x - 1) / share, 1 - 2 * y
    middle = sum(w * 0.5 * np.sin(4 * along + 3 * (i + 1) / 60) for i, w in enumerate(weights))
    on_ribbon = (abs(up - middle) < 0.035) & (abs(along) < 0.99)
    off_ribbon = abs(up - middle) > 0.065
    assert on_ribbon.mean() > 0.02
    assert (seen[on_ribbon] == 255).all()
    assert abs(seen - picture)[off_ribbon].max() <= 1


def test_vispy_draws_a_cupy_volume_as_it_draws_its_own_upload():
    run_with_examples(
        f"""
        import vispy
        vispy.use({"glfw" if HAS_DISPLAY else "egl"!r})
        from vispy import gloo
        from vispy_volume import LiveVolume, field

        volume = LiveVolume()
        pictures = []
        for time in (1, 4):
            volume.show(time)
            pictures.append(volume.canvas.render())
        assert (pictures[0] != pictures[1]).any(axis=-1).mean() > 0.02

        vertices = np.arange(12, dtype="float32").reshape(4, 3)
        assert (glcu.Buffer(gloo.VertexBuffer(vertices)).read((4, 3), "float32").numpy() == vertices).all()

        volume.texture.close()
        volume.visual.set_data(field(1).get())
        assert (volume.canvas.render() == pictures[0]).all()
        """,
        **({} if HAS_DISPLAY else {"PYOPENGL_PLATFORM": "egl"}),
    )


@pytest.mark.parametrize("samples", [0, 4])
def test_mujocos_cameras_equal_those_of_its_renderer(samples):
    run_with_examples(
        f"""
        import mujoco
        from mujoco_cameras import *

        model = make_model({samples})
        data = mujoco.MjData(model)
        mujoco.mj_forward(model, data)
        ours = [tensor.cpu().numpy() for tensor in Cameras(model).render(data)]
        with mujoco.Renderer(model, HEIGHT, WIDTH) as renderer:
            theirs = [tensor.cpu().numpy() for tensor in through_the_host(renderer, data)]
        for a, b in zip(ours, theirs):
            np.testing.assert_array_equal(a, b, strict=True)
            assert len({{picture.tobytes() for picture in a}}) == CAMERAS
        """,
        MUJOCO_GL="egl",
    )


def test_pyglets_objects():
    run_with_examples(f"""
        import pyglet
        pyglet.options.headless = {not HAS_DISPLAY}
        window = pyglet.window.Window(visible=False)

        image = np.random.default_rng(0).integers(0, 256, (5, 7, 4), "uint8")
        texture = pyglet.image.Texture.create(7, 5)
        glcu.Texture(texture).write(image, flip=False)
        assert bytes(texture.get_image_data().get_data("RGBA", 28)) == image.tobytes()

        framebuffer = pyglet.image.Framebuffer()
        framebuffer.attach_texture(texture)
        buffer = glcu.Buffer(pyglet.graphics.vertexbuffer.BufferObject(image.nbytes))
        glcu.pack(framebuffer, buffer)
        assert (buffer.read(image.shape).numpy() == image).all()
    """)
