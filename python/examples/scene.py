"""What the ModernGL and the PyOpenGL example both draw: a picture, and a ribbon that waves over it."""

import argparse

import torch

WIDTH, HEIGHT = 640, 360
RIBBON_VERTICES = 512

PICTURE_SHADERS = (
    """#version 330
    out vec2 place;
    void main() {  // One triangle that covers the window.
        place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2;
        gl_Position = vec4(place * 2 - 1, 0, 1);
    }""",
    """#version 330
    uniform sampler2D picture;
    in vec2 place;
    out vec4 colour;
    void main() { colour = texture(picture, place); }""",
)
RIBBON_SHADERS = (
    """#version 330
    layout(location = 0) in vec2 position;
    void main() { gl_Position = vec4(position, 0, 1); }""",
    """#version 330
    out vec4 colour;
    void main() { colour = vec4(1); }""",
)


def picture(time: float) -> torch.Tensor:
    """Floats in the layout CHW with the top row first, as a network would give them."""
    rows = torch.linspace(0, 1, HEIGHT, device="cuda")
    columns = torch.linspace(0, 1, WIDTH, device="cuda")
    y, x = torch.meshgrid(rows, columns, indexing="ij")
    return torch.stack([x, y, 0.5 + 0.4 * torch.sin(12 * x * y + time)])


def ribbon(time: float) -> torch.Tensor:
    """The corners of a triangle strip, with the shape (RIBBON_VERTICES / 2, 2, 2)."""
    x = torch.linspace(-1, 1, RIBBON_VERTICES // 2, device="cuda")
    y = 0.5 * torch.sin(4 * x + 3 * time)
    return torch.stack([torch.stack([x, y - 0.05], 1), torch.stack([x, y + 0.05], 1)], 1)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--frames", type=int, default=10**9, help="stop after this many frames")
    parser.add_argument("--save", metavar="FILE.npy", help="save the last of those frames")
    return parser
