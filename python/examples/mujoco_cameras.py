"""Renders 64 MuJoCo cameras into a colour tensor and a depth tensor, with one hand-off for all.

Without a display, run it with MUJOCO_GL=egl.
"""

import math
import time
from collections.abc import Callable

import glcu
import mujoco
import numpy as np
import torch
from OpenGL import GL

CAMERAS, HEIGHT, WIDTH = 64, 96, 128


def make_model(samples: int = 4) -> mujoco.MjModel:
    angles = [2 * math.pi * index / CAMERAS for index in range(CAMERAS)]
    cameras = "".join(
        f'<camera mode="targetbody" target="toy" pos="{2 * math.cos(a)} {2 * math.sin(a)} 1"/>'
        for a in angles
    )
    # glcu.pack copies a whole attachment, so the framebuffer has exactly the size of a picture.
    return mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <visual>
            <global offwidth="{WIDTH}" offheight="{HEIGHT}"/>
            <quality offsamples="{samples}" shadowsize="256"/>
          </visual>
          <worldbody>
            <light pos="1 0 3"/>
            <geom type="plane" size="2 2 0.1" rgba="0.3 0.5 0.3 1"/>
            <body name="toy" pos="0 0 0.3">
              <geom type="box" size="0.3 0.2 0.3" rgba="0.9 0.2 0.1 1"/>
              <geom type="sphere" size="0.2" pos="0.5 0.3 0.2" rgba="0.2 0.3 0.9 1"/>
            </body>
            {cameras}
          </worldbody>
        </mujoco>""")


class Cameras:
    def __init__(self, model: mujoco.MjModel) -> None:
        self.model = model
        self.gl = mujoco.GLContext(WIDTH, HEIGHT)
        self.gl.make_current()
        self.context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_100)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self.context)
        self.scene = mujoco.MjvScene(model, maxgeom=1000)
        self.colours = glcu.SharedBuffer((CAMERAS, HEIGHT, WIDTH, 4), "uint8")
        self.depths = glcu.SharedBuffer((CAMERAS, HEIGHT, WIDTH), "float32")

    def render(self, data: mujoco.MjData) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns RGB bytes and depths in metres, with the top row first."""
        self.gl.make_current()
        options, camera = mujoco.MjvOption(), mujoco.MjvCamera()
        camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        pixels = 0
        for camera.fixedcamid in range(CAMERAS):
            everything = mujoco.mjtCatBit.mjCAT_ALL
            mujoco.mjv_updateScene(self.model, data, options, None, camera, everything, self.scene)
            self.draw(segmented=False)
            glcu.pack(self.resolve_colours(), self.colours, offset=4 * pixels)
            if self.context.offSamples:
                # Only a segmented picture has the depths of the pixels' centres, which MuJoCo's
                # Renderer returns. With offsamples="0", one picture gives both.
                self.draw(segmented=True)
            pixels += glcu.pack(self.context.offFBO, self.depths, attachment="depth", offset=pixels)

        with glcu.mapped(self.colours, self.depths):
            # flip() makes new tensors, which stay valid after the block.
            colours = torch.from_dlpack(self.colours)[..., :3].flip(1)
            depths = torch.from_dlpack(self.depths).flip(1)
        return colours, self.to_metres(depths)

    def draw(self, segmented: bool) -> None:
        for flag in (mujoco.mjtRndFlag.mjRND_SEGMENT, mujoco.mjtRndFlag.mjRND_IDCOLOR):
            self.scene.flags[flag] = segmented
        mujoco.mjr_render(mujoco.MjrRect(0, 0, WIDTH, HEIGHT), self.scene, self.context)

    def resolve_colours(self) -> int:
        """Averages the samples as MuJoCo does. glcu.pack would too, but might round differently."""
        if not self.context.offSamples:
            return int(self.context.offFBO)
        whole = 0, 0, WIDTH, HEIGHT
        GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, self.context.offFBO_r)
        GL.glBlitFramebuffer(*whole, *whole, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
        mujoco.mjr_restoreBuffer(self.context)
        return int(self.context.offFBO_r)

    def to_metres(self, depths: torch.Tensor) -> torch.Tensor:
        """MuJoCo's depth buffer is 1 at the near plane and 0 at the far one."""
        planes = self.model.vis.map
        # GL's projection matrix holds floats, so its rounding is repeated here.
        near, far = (np.float32(z * self.model.stat.extent) for z in (planes.znear, planes.zfar))
        scale = far * near / (far - near)
        offset = ((far + near) / (far - near) - np.float32(1)) / np.float32(2)
        return (float(scale) / (depths.double() + float(offset))).float()


def through_the_host(
    renderer: mujoco.Renderer, data: mujoco.MjData
) -> tuple[torch.Tensor, torch.Tensor]:
    """The same two tensors, from MuJoCo's own Renderer and an upload."""
    colours, depths = [], []
    for camera in range(CAMERAS):
        renderer.update_scene(data, camera)
        renderer.disable_depth_rendering()
        colours.append(renderer.render())
        renderer.enable_depth_rendering()
        depths.append(renderer.render())
    colour = torch.as_tensor(np.stack(colours), device="cuda")
    return colour, torch.as_tensor(np.stack(depths), device="cuda")


def milliseconds(render: Callable[[], object]) -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        render()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return 1000 * float(np.median(times))


def main() -> None:
    model = make_model()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    cameras = Cameras(model)
    print(f"{CAMERAS} cameras of {WIDTH}x{HEIGHT}, colour and depth, to tensors on the GPU:")
    print(f"  glcu                            {milliseconds(lambda: cameras.render(data)):8.2f} ms")
    with mujoco.Renderer(model, HEIGHT, WIDTH) as renderer:
        baseline = milliseconds(lambda: through_the_host(renderer, data))
    print(f"  Renderer.render() and an upload {baseline:8.2f} ms")


if __name__ == "__main__":
    main()
