"""Draws a PyTorch tensor, and a mesh whose vertex buffer is a tensor, with PyOpenGL and GLFW."""

import glcu
import glfw
import numpy as np
import scene
import torch
from OpenGL import GL
from OpenGL.GL.shaders import compileProgram, compileShader

arguments = scene.argument_parser(__doc__).parse_args()
size = scene.WIDTH, scene.HEIGHT

glfw.init()
glfw.window_hint(glfw.RESIZABLE, False)
window = glfw.create_window(*size, "glcu with PyOpenGL", None, None)
glfw.make_context_current(window)
GL.glBindVertexArray(GL.glGenVertexArrays(1))
picture, ribbon = (
    compileProgram(
        compileShader(vertex, GL.GL_VERTEX_SHADER), compileShader(fragment, GL.GL_FRAGMENT_SHADER)
    )
    for vertex, fragment in (scene.PICTURE_SHADERS, scene.RIBBON_SHADERS)
)

texture = GL.glGenTextures(1)
GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
GL.glTexStorage2D(GL.GL_TEXTURE_2D, 1, GL.GL_RGBA8, *size)
frame = glcu.Texture(texture)

vertices = glcu.SharedBuffer((scene.RIBBON_VERTICES // 2, 2, 2), "float32")
positions = torch.from_dlpack(vertices)  # The same memory, so nothing is copied.
GL.glBindBuffer(GL.GL_ARRAY_BUFFER, vertices.gl_name)
GL.glVertexAttribPointer(0, 2, GL.GL_FLOAT, False, 0, None)
GL.glEnableVertexAttribArray(0)

for count in range(1, arguments.frames + 1):
    with glcu.mapped(frame, vertices):  # One hand-off for both.
        frame.write(scene.picture(count / 60), layout="chw")
        positions += 0.5 * (scene.ribbon(count / 60) - positions)  # Moves halfway, in place.

    GL.glUseProgram(picture)
    GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
    GL.glUseProgram(ribbon)
    GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, scene.RIBBON_VERTICES)

    if arguments.save and count == arguments.frames:
        pixels = np.empty((*size[::-1], 3), "uint8")
        GL.glReadPixels(0, 0, *size, GL.GL_RGB, GL.GL_UNSIGNED_BYTE, pixels)
        np.save(arguments.save, pixels[::-1])
    glfw.swap_buffers(window)
    glfw.poll_events()
    if glfw.window_should_close(window):
        break

glfw.terminate()
