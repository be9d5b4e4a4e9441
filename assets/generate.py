#!/usr/bin/env python3
"""Writes the pictures of this folder: the test card and the colour maps."""

import colorsys
import math
import struct
import zlib
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

Color = tuple[float, float, float]
Stops = list[tuple[float, Color]]

FOLDER = Path(__file__).parent
CARD_SIDE = 256
STRIP_WIDTH = 256

COLOR_MAPS: dict[str, Stops] = {
    "tissue": [
        (0.0, (0.55, 0.26, 0.22)),
        (0.14, (0.8, 0.56, 0.46)),
        (0.3, (0.87, 0.67, 0.56)),
        (0.6, (0.94, 0.8, 0.7)),
        (1.0, (0.99, 0.95, 0.88)),
    ],
    "bone": [
        (0.0, (0.35, 0.08, 0.06)),
        (0.22, (0.85, 0.42, 0.3)),
        (0.42, (0.8, 0.35, 0.25)),
        (0.52, (0.9, 0.82, 0.68)),
        (1.0, (1.0, 0.98, 0.93)),
    ],
    "ember": [
        (0.0, (0.05, 0.02, 0.2)),
        (0.25, (0.45, 0.08, 0.5)),
        (0.5, (0.95, 0.3, 0.2)),
        (0.75, (1.0, 0.75, 0.25)),
        (1.0, (1.0, 1.0, 0.85)),
    ],
    "ocean": [
        (0.0, (0.08, 0.2, 0.6)),
        (0.25, (0.25, 0.62, 0.95)),
        (0.45, (0.4, 0.88, 0.88)),
        (0.62, (1.0, 0.85, 0.55)),
        (1.0, (1.0, 0.55, 0.3)),
    ],
    "spectrum": [
        (0.0, (0.2, 0.2, 0.5)),
        (0.15, (0.25, 0.55, 0.95)),
        (0.35, (0.2, 0.8, 0.65)),
        (0.55, (0.8, 0.88, 0.3)),
        (0.75, (0.98, 0.58, 0.2)),
        (1.0, (0.88, 0.25, 0.45)),
    ],
    "diverging": [
        (0.0, (0.6, 0.92, 1.0)),
        (0.3, (0.15, 0.42, 0.9)),
        (0.5, (0.12, 0.12, 0.15)),
        (0.7, (0.9, 0.28, 0.15)),
        (1.0, (1.0, 0.92, 0.5)),
    ],
    "grey": [
        (0.0, (0.0, 0.0, 0.0)),
        (1.0, (1.0, 1.0, 1.0)),
    ],
}


def write_png(path: Path, width: int, height: int, pixel: Callable[[int, int], Color]) -> None:
    """Writes an 8-bit RGB file; pixel takes x and y from the top left."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(
        b"\0" + bytes(round(255 * channel) for x in range(width) for channel in pixel(x, y))
        for y in range(height)
    )
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT" + zlib.compress(rows, 9))
        + chunk(b"IEND")
    )


def card_pixel(x: int, y: int) -> Color:
    """A hue ring on a chequerboard, around an F that shows any flip."""
    if 104 <= x < 158 and 88 <= y < 168 and (x < 120 or y < 104 or (120 <= y < 136 and x < 146)):
        return (1.0, 1.0, 1.0)
    right, up = x - CARD_SIDE / 2, CARD_SIDE / 2 - y
    if 76 <= math.hypot(right, up) < 112:
        return colorsys.hsv_to_rgb(math.atan2(up, right) / math.tau % 1.0, 0.75, 1.0)
    grey = 0.12 + 0.12 * ((x // 16 + y // 16) % 2)
    return (grey, grey, grey)


def write_strip(name: str, stops: Stops) -> None:
    """Writes one row that passes through the stops from left to right."""

    def pixel(x: int, _y: int) -> Color:
        place = x / (STRIP_WIDTH - 1)
        (start, first), (end, last) = next(p for p in pairwise(stops) if place <= p[1][0])
        part = (place - start) / (end - start)
        red, green, blue = (a + (b - a) * part for a, b in zip(first, last, strict=True))
        return (red, green, blue)

    write_png(FOLDER / "colormaps" / f"{name}.png", STRIP_WIDTH, 1, pixel)


def main() -> None:
    write_png(FOLDER / "test_card.png", CARD_SIDE, CARD_SIDE, card_pixel)
    for name, stops in COLOR_MAPS.items():
        write_strip(name, stops)


if __name__ == "__main__":
    main()
