"""Shows arrays in a window, a PNG file or a notebook."""

import atexit
import math
import os
import sys
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, get_args

from glcu import _core
from glcu._arguments import choice, integer, number, numbers, text
from glcu._errors import Error, Reason
from glcu._layouts import color_axes, layout_of
from glcu._protocols import CURRENT_DEVICE, ArrayLike, refuse_capture, view_of
from glcu._resource import Resource, mapped_if_shared

if TYPE_CHECKING:
    from typing_extensions import Unpack

# These two are in the order of glcu::ColorMap and glcu::VolumeView.
ColorMap = Literal["tissue", "bone", "ember", "ocean", "spectrum", "diverging", "grey"]
VolumeView = Literal["emission", "maximum", "isosurface", "slices"]

Path = str | os.PathLike[str]


class ShowOptions(TypedDict, total=False):
    """The keywords of glcu.show and Viewer.show that say how to show an array.

    A setting takes effect when it is first given and whenever it changes, so passing it in every
    frame does not undo what you did in the window. Those of another kind of array are ignored.
    """

    name: str
    """Each name has a pane of its own."""
    layout: str | None
    """The order of the axes, such as "chw", "nhw", "dhw" or "nc". By default the shape decides."""
    colors: ArrayLike | None
    """A value or a colour for each point."""
    flip: bool
    """Whether row 0 of an image is its top. The default is True."""
    range: Sequence[float] | None
    """The values at the two ends of the colour map. By default it follows the data."""
    colormap: ColorMap | None
    view: VolumeView | None
    level: float | None
    """The isovalue, and the value near which a volume becomes opaque."""
    spacing: Sequence[float] | None
    """The sides of a voxel, in the order of the array's axes."""
    orientation: str | None
    """The side of the subject that each of the array's axes runs towards, such as "SAR"."""
    point_size: float | None
    """A point's diameter, as a fraction of the cloud's size."""
    yaw: float | None
    """This and the pitch are the camera's angles, in degrees."""
    pitch: float | None
    zoom: float | None
    """1 fits the array into its pane."""
    force: bool
    """Copies this frame even if the window has not drawn the one before it."""


class ArrayStatistics(NamedTuple):
    """What the viewer found in the frame that a pane shows."""

    frame: int
    """Which call for this name gave the frame, counted from 1."""
    min: float
    """This and `max` are of the finite values, or 0 if there are none."""
    max: float
    nans: int
    infinities: int
    range: tuple[float, float]
    """The range of the colour map."""
    histogram: list[int]
    """The number of values in each of 256 equal parts of `range`."""


class ViewerStatus(NamedTuple):
    """What a viewer is doing."""

    window_updates: int
    """How often the window has been drawn."""
    renders: int
    """How often an array has been rendered, in any pane."""
    paused: bool
    readout: str
    """The coordinate and the value under the pointer, as the window shows them."""


def _require_viewer() -> None:
    if not hasattr(_core, "Viewer"):
        raise NotImplementedError(
            "this glcu was built without the viewer, which needs the headers of libglm-dev, "
            "libstb-dev, libegl-dev, libgl-dev and libx11-dev; install them, and then run pip "
            "install again with --force-reinstall --no-cache-dir"
        )


def _as_xyz(values: Sequence[Any], axes: str) -> list[Any]:
    """Reorders three values, which are in the order of a volume's axes."""
    order = [axis for axis in axes if axis in "whd"]
    return [values[order.index(axis)] for axis in "whd"]


def _library_options(options: ShowOptions, volume_axes: str) -> "_core.ShowOptions":
    def given(name: str, convert: Callable[..., Any], *arguments: object) -> Any:
        value = options.get(name)
        return None if value is None else convert(name, value, *arguments)

    orientation = (given("orientation", text) or "").upper()
    if len(orientation) == 3:  # The library refuses any other.
        orientation = "".join(_as_xyz(orientation, volume_axes))
    return _core.show_options(
        given("name", text) or "",
        given("range", numbers, 2),
        given("colormap", choice, get_args(ColorMap)),
        given("view", choice, get_args(VolumeView)),
        given("level", number),
        _as_xyz(given("spacing", numbers, 3) or (1.0, 1.0, 1.0), volume_axes),
        orientation,
        given("point_size", number),
        given("yaw", number),
        given("pitch", number),
        given("zoom", number),
        bool(options.get("force")),
    )


def _borrow(array: Any, blocks: ExitStack) -> _core.View:
    if isinstance(array, Resource):
        blocks.enter_context(mapped_if_shared(array))
    # No gradient could flow back from a look at a tensor, so nothing is lost.
    view = view_of(array.detach() if getattr(array, "requires_grad", False) else array)
    if not view.on_host:
        refuse_capture(CURRENT_DEVICE)
    return view


def _post(viewer: Callable[[], "Viewer"], array: ArrayLike, options: ShowOptions) -> "Viewer":
    """Asks for the viewer only once the arguments are checked, so a mistake opens no window."""
    if unknown := options.keys() - ShowOptions.__optional_keys__:
        known = ", ".join(ShowOptions.__annotations__)
        raise TypeError(f"show() has no keyword {min(unknown)!r}; it takes {known}")
    colors = options.get("colors")
    if isinstance(colors, str):
        raise TypeError(f"colors is an array for points; did you mean colormap={colors!r}?")
    with ExitStack() as blocks:
        first = _borrow(array, blocks)
        second = None if colors is None else _borrow(colors, blocks)
        layout = layout_of(first.shape, options.get("layout"), second is not None)
        second_axes = "" if second is None else color_axes(first.shape, layout, second.shape)
        settings = _library_options(options, layout.axes if layout.kind == "volume" else "dhw")
        kind = ("image", "volume", "points").index(layout.kind)
        flip = bool(options.get("flip", True))
        shower = viewer()
        shower._viewer.show(kind, first, layout.axes, second, second_axes, flip, settings)
    return shower


def _require_png(path: Path) -> None:
    if os.path.splitext(path)[1].lower() not in ("", ".png"):
        raise Error(
            Reason.invalid_argument,
            f"the viewer writes only PNG files, so {os.fspath(path)!r} must end in .png",
        )


class Viewer:
    """A window that shows images, volumes and points while your program runs.

    The window has its own thread, so it responds while Python computes or waits at a prompt. It
    closes when this object is collected, or at the end of a `with` statement. In a notebook, the
    object is displayed as a picture.

    Args:
        title: The window's title.
        size: The width and the height in pixels.
        window: True raises an error if there can be no window, and False opens none. By default a
            missing display gives a warning, and png() and save_png() still work.
        frame_rate: The most pictures a second. Lower it to leave more of the GPU to your program.
    """

    def __init__(
        self,
        title: str = "glcu",
        *,
        size: tuple[int, int] = (1280, 720),
        window: bool | None = None,
        frame_rate: float = 60.0,
    ) -> None:
        _require_viewer()
        if len(size) != 2:
            raise Error(Reason.invalid_argument, f"size={size!r} is not a width and a height")
        self._viewer = _core.Viewer.open(
            text("title", title),
            integer("the width", size[0]),
            integer("the height", size[1]),
            choice("window", window, (None, True, False)),
            number("frame_rate", frame_rate),
        )
        _viewers.add(self)

    def show(self, array: ArrayLike, **options: "Unpack[ShowOptions]") -> None:
        """Queues a copy of the array and returns. You may overwrite the array at once.

        The shape says what it is, unless you pass `layout`: (H, W), (H, W, C) and (C, H, W) are
        images, (N, H, W, C) and (N, C, H, W) batches, (D, H, W) is a volume, and (N, 3) are points.
        glcu.ShowOptions has the keywords. Frames that the window has no time for are skipped.
        """
        _post(lambda: self, array, options)

    def remove(self, name: str = "") -> None:
        """Removes the pane of that name, if there is one."""
        self._viewer.remove(text("name", name))

    def png(self) -> bytes:
        """Waits for the queued frames, and returns a PNG file that shows every pane."""
        return self._viewer.png()

    def save_png(self, path: Path) -> None:
        """Writes png() to a file."""
        _require_png(path)
        picture = self.png()
        with open(path, "wb") as file:
            file.write(picture)

    def statistics(self, name: str = "") -> ArrayStatistics:
        """Waits for the queued frames, and describes the one in the pane of that name."""
        return ArrayStatistics(*self._viewer.statistics(text("name", name)))

    def status(self) -> ViewerStatus:
        """Says what the viewer is doing."""
        return ViewerStatus(*self._viewer.status())

    def set_paused(self, paused: bool) -> None:
        """A paused viewer keeps the frames that it has, and you can still explore them."""
        self._viewer.set_paused(bool(paused))

    def is_open(self) -> bool:
        """Whether a window is on the screen."""
        return not self._viewer.wait_for(0.0)

    def wait(self, timeout: float | None = None) -> bool:
        """Waits until the window is closed, or for `timeout` seconds. Returns whether it is closed."""
        end = time.monotonic() + (math.inf if timeout is None else number("timeout", timeout))
        # Python handles Ctrl-C only between calls, so each of them is short.
        while (left := end - time.monotonic()) > 0:
            if self._viewer.wait_for(min(left, 0.05)):
                return True
        return not self.is_open()

    def close(self) -> None:
        """Closes the window, and ends nothing else. png() and statistics() still work."""
        self._viewer.close()

    def __enter__(self) -> "Viewer":  # noqa: PYI034 (Python 3.10 has no Self.)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError("a glcu.Viewer cannot be copied or pickled")

    def _repr_png_(self) -> bytes:
        return self.png()


_viewers: "weakref.WeakSet[Viewer]" = weakref.WeakSet()


@atexit.register
def _end_viewers() -> None:
    """Python need not collect every object at exit, but no viewer's thread may outlive it."""
    for viewer in list(_viewers):
        viewer._viewer.destroy()


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def show(
    array: ArrayLike,
    *,
    output: Path | None = None,
    title: str = "glcu",
    size: tuple[int, int] = (1280, 720),
    **options: "Unpack[ShowOptions]",
) -> None:
    """Shows an image, a volume or points in a window, and waits until that is closed.

    In a notebook it puts a picture in the cell instead. The other arguments are those of Viewer and
    Viewer.show.

    Args:
        output: A PNG file to write instead. This needs no display.
    """
    _require_viewer()
    if output is not None:
        _require_png(output)
    window = output is None and not _is_in_notebook()

    def open_viewer() -> Viewer:
        try:
            return Viewer(title, size=size, window=window)
        except Error as error:
            if error.reason != Reason.no_display:
                raise
            remedy = 'pass output="picture.png" to get a file instead'
            raise Error(error.reason, f"{error}; {remedy}") from None

    with _post(open_viewer, array, options) as viewer:
        if window:
            viewer.wait()
        elif output is not None:
            viewer.save_png(output)
        else:
            display = sys.modules["IPython.display"]
            display.display(display.Image(viewer.png(), format="png"))
