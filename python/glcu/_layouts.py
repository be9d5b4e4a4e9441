"""Decides from an array's shape whether it is an image, a volume or points."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from glcu._errors import Error, Reason

Kind = Literal["image", "volume", "points"]

_MOST_CHANNELS = 4

# The keys are the sorted letters of a layout, without c.
_KINDS: dict[str, Kind] = {"hw": "image", "hnw": "image", "dhw": "volume", "n": "points"}

_MEANINGS = {
    "hw": "a grey image",
    "hwc": "an image with its channels last",
    "chw": "an image with its channels first",
    "dhw": "a volume",
    "nhwc": "images with their channels last",
    "nchw": "images with their channels first",
    "nc": "a point in each row",
    "cn": "a point in each column",
}


class Layout(NamedTuple):
    kind: Kind
    axes: str
    """A letter for each of the array's axes: w, h, d, c, or a dash for one that is ignored."""


def layout_of(shape: Sequence[int], layout: str | None, has_colors: bool) -> Layout:
    """Checks the layout that the caller gave, or finds the only one that suits the shape."""
    shape = tuple(shape)
    if layout is None:
        layout = _guess(shape, has_colors)
    if not isinstance(layout, str):
        raise TypeError(f'layout must be a string such as "chw", not {type(layout).__name__}')
    letters = layout.lower()
    kind = _KINDS.get("".join(sorted(letters.replace("c", "", 1))))
    if kind is None or letters == "n":
        raise Error(
            Reason.invalid_argument,
            f'layout="{layout}" is not valid; name the axes in their order, as in "hwc" or "chw" '
            f'for an image, "nchw" or "nhw" for a batch, "dhw" for a volume and "nc" for points',
        )
    ignored = len(shape) - len(letters)
    if ignored < 0 or any(length != 1 for length in shape[:ignored]):
        raise Error(
            Reason.size_mismatch,
            f'an array of shape {shape} has {len(shape)} axes, but layout="{layout}" names '
            f"{len(letters)}",
        )
    if has_colors and kind != "points":
        raise Error(
            Reason.invalid_argument, f'only points take colors, and layout="{layout}" is not theirs'
        )
    return Layout(kind, "-" * ignored + letters.replace("n", "w" if kind == "points" else "d"))


def _guess(shape: tuple[int, ...], has_colors: bool) -> str:
    lengths = shape
    while len(lengths) > 2 and lengths[0] == 1:
        lengths = lengths[1:]
    candidates = _candidates(lengths, has_colors)
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        wanted = (
            "as points; they have the shape (N, 2), (N, 3) or (N, 4)"
            if has_colors
            else "as an image, a batch of images, a volume or points; index or reshape it"
        )
        raise Error(Reason.size_mismatch, f"an array of shape {shape} cannot be shown {wanted}")
    choices = " or ".join(f'layout="{each}" for {_MEANINGS[each]}' for each in candidates)
    raise Error(Reason.invalid_argument, f"the shape {shape} is ambiguous; pass {choices}")


def _candidates(lengths: tuple[int, ...], has_colors: bool) -> list[str]:
    def with_channels(*layouts: str, least: int = 1) -> list[str]:
        return [each for each in layouts if least <= lengths[each.index("c")] <= _MOST_CHANNELS]

    if len(lengths) == 2:
        points = with_channels("nc", "cn", least=2)
        if has_colors:
            return points
        # A few rows are as likely to be a small image as points.
        return ["nc"] if points == ["nc"] else [*points, "hw"]
    if len(lengths) == 3 and not has_colors:
        return with_channels("hwc", "chw") or ["dhw"]
    if len(lengths) == 4 and not has_colors:
        return with_channels("nhwc", "nchw")
    return []


def color_axes(points: Sequence[int], layout: Layout, colors: Sequence[int]) -> str:
    """The axes of the points' colours, which have the points' layout or no channel axis."""
    count = points[layout.axes.index("w")]
    for letters in (layout.axes.lstrip("-"), "w"):
        axes = letters.rjust(len(colors), "-")
        allowed = {"-": (1,), "w": (count,), "c": (1, 3, 4)}
        if len(axes) == len(colors) and all(n in allowed[a] for a, n in zip(axes, colors)):
            return axes
    lengths = ", ".join(str(count) if axis == "w" else "3" for axis in layout.axes.lstrip("-"))
    raise Error(
        Reason.size_mismatch,
        f"colors has the shape {tuple(colors)}, but {count} points need the shape ({count},) for "
        f"values or ({lengths}) for colours",
    )
