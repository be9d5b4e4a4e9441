"""Shows a CuPy volume that changes in every frame, in vispy's own Volume visual."""

import math
from typing import Any

import cupy
import glcu
import numpy as np
from vispy import app, scene

SHAPE = 40, 48, 56  # Depth, height and width.


def field(time: float) -> Any:
    """A blob that circles around the middle of the volume."""
    axes = [cupy.linspace(-1, 1, length, dtype=cupy.float32) for length in SHAPE]
    z, y, x = cupy.meshgrid(*axes, indexing="ij")
    distance = (x - math.cos(time) / 2) ** 2 + (y - math.sin(time) / 2) ** 2 + (z - 0.3) ** 2
    return cupy.exp(-8 * distance)


class LiveVolume:
    def __init__(self) -> None:
        self.canvas = scene.SceneCanvas("glcu with vispy", size=(400, 400))
        view = self.canvas.central_widget.add_view()
        # With a texture format, vispy stores the values as they are, and applies clim on the GPU.
        self.visual = scene.visuals.Volume(
            np.zeros(SHAPE, "float32"), clim=(0, 1), texture_format="r32f", parent=view.scene
        )
        view.camera = "turntable"
        self.canvas.set_current()
        self.texture = glcu.Texture(self.visual.shared_program["u_volumetex"])

    def show(self, time: float) -> None:
        self.canvas.set_current()
        self.texture.write(field(time), flip=False)  # vispy also puts row 0 in GL's first row.
        self.canvas.update()


if __name__ == "__main__":
    volume = LiveVolume()
    timer = app.Timer(connect=lambda event: volume.show(event.elapsed), start=True)
    volume.canvas.show()
    app.run()
