"""Finds the GL name of an object of ModernGL, pyglet or vispy."""

import ctypes
import operator
import sys
from typing import Any

from glcu._errors import Error, Reason

# "buffer" is last, because two of the others contain it.
_KINDS = ("framebuffer", "renderbuffer", "texture", "buffer")


def gl_name_of(source: Any, kind: str) -> int:
    """`source` is a GL name, or a library's object of that kind, such as "texture"."""
    if isinstance(source, (ctypes.c_uint, ctypes.c_int)):
        source = source.value
    if hasattr(source, "__index__") and not isinstance(source, bool):
        name = operator.index(source)
        if not 0 <= name < 1 << 32:
            raise Error(Reason.unknown_name, f"{name} cannot be the name of a GL {kind}")
        return name

    # Each kind has its own names, so the wrong kind could stand for an unrelated object.
    classes = [cls.__name__.lower() for cls in type(source).__mro__]
    found = next((each for name in classes for each in _KINDS if each in name), None)
    if found is not None and found != kind:
        raise Error(Reason.wrong_target, f"a {type(source).__name__} is not a GL {kind}")
    if found is not None:
        if hasattr(source, "glir"):
            return _vispy_name(source)
        if type(getattr(source, "mglo", None)).__name__ == "InvalidObject":
            raise Error(Reason.object_deleted, f"the ModernGL {kind} has been released")
        for attribute in ("glo", "id", "gl_name"):
            if (value := getattr(source, attribute, None)) is not None:
                return gl_name_of(value, kind)
    raise TypeError(
        f"glcu needs the name of a GL {kind}, or a {kind} of ModernGL, pyglet or vispy, "
        f"not {type(source).__name__}"
    )


def _vispy_name(source: Any) -> int:
    """vispy queues its GL calls, so the object may not exist until they have been run."""
    canvas = sys.modules["vispy.gloo"].get_current_canvas()
    if canvas is None:
        raise Error(Reason.no_gl_context, "vispy has no current canvas; create the canvas first")
    canvas.context.glir.associate(source.glir)
    canvas.context.flush_commands()
    created = canvas.context.shared.parser.get_object(source.id)
    if created is None:
        raise Error(
            Reason.wrong_share_group,
            f"the {type(source).__name__} belongs to another vispy canvas; make that one current",
        )
    return int(created.handle)
