"""Draws a PyTorch tensor, and a mesh that another tensor moves, with ModernGL."""

import glcu
import glfw
import moderngl
import numpy as np
import scene

parser = scene.argument_parser(__doc__)
parser.add_argument("--headless", action="store_true", help="draw through EGL, with no window")
arguments = parser.parse_args()
size = scene.WIDTH, scene.HEIGHT

if arguments.headless:
    window = None
    gl = moderngl.create_context(
        standalone=True, backend="egl", device_index=glcu.egl_device_index(0)
    )
    gl.simple_framebuffer(size).use()
else:
    glfw.init()
    glfw.window_hint(glfw.RESIZABLE, False)
    window = glfw.create_window(*size, "glcu with ModernGL", None, None)
    glfw.make_context_current(window)
    gl = moderngl.create_context()

texture = gl.texture(size, 4)
buffer = gl.buffer(reserve=scene.RIBBON_VERTICES * 8)
picture = gl.vertex_array(gl.program(*scene.PICTURE_SHADERS), [])
ribbon = gl.vertex_array(gl.program(*scene.RIBBON_SHADERS), buffer, "position")

frame = glcu.Texture(texture)
vertices = glcu.Buffer(buffer)

for count in range(1, arguments.frames + 1):
    with glcu.mapped(frame, vertices):  # One hand-off for both.
        frame.write(scene.picture(count / 60), layout="chw")
        vertices.write(scene.ribbon(count / 60))

    texture.use()
    picture.render(vertices=3)
    ribbon.render(moderngl.TRIANGLE_STRIP)

    if arguments.save and count == arguments.frames:
        np.save(arguments.save, np.frombuffer(gl.fbo.read(), "uint8").reshape(*size[::-1], 3)[::-1])
    if window:
        glfw.swap_buffers(window)
        glfw.poll_events()
        if glfw.window_should_close(window):
            break
