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
        (0.0, (0.72, 0.45, 0.36)),
        (0.25, (0.86, 0.66, 0.55)),
        (0.6, (0.93, 0.78, 0.67)),
        (1.0, (0.98, 0.93, 0.85)),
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
