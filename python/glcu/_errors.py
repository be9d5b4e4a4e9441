"""glcu's exception, and the errors and messages that come from the C++ library."""

import enum
import re
import sys
import warnings
from types import FrameType


class Reason(str, enum.Enum):
    """The rule that a call broke, or the way in which it failed. Each equals its name as a string."""

    # These are in the order of glcu::Reason, which calls `closed` moved_from.
    no_gl_context = "no_gl_context"
    gl_too_old = "gl_too_old"
    wrong_share_group = "wrong_share_group"
    unknown_name = "unknown_name"
    object_deleted = "object_deleted"
    wrong_target = "wrong_target"
    unsupported_target = "unsupported_target"
    multisampled = "multisampled"
    no_storage = "no_storage"
    three_channels = "three_channels"
    unsupported_format = "unsupported_format"
    texel_mismatch = "texel_mismatch"
    mapped_by_gl = "mapped_by_gl"
    invalid_argument = "invalid_argument"
    closed = "closed"
    already_mapped = "already_mapped"
    listed_twice = "listed_twice"
    not_in_map = "not_in_map"
    map_ended = "map_ended"
    out_of_range = "out_of_range"
    size_mismatch = "size_mismatch"
    integer_sampler = "integer_sampler"
    no_cuda_device = "no_cuda_device"
    wrong_cuda_context = "wrong_cuda_context"
    wrong_stream = "wrong_stream"
    stream_capturing = "stream_capturing"
    direct_unavailable = "direct_unavailable"
    out_of_memory = "out_of_memory"
    earlier_kernel_fault = "earlier_kernel_fault"
    cuda_failure = "cuda_failure"
    base_level = "base_level"
    out_of_capacity = "out_of_capacity"
    unreadable_file = "unreadable_file"
    compile_failed = "compile_failed"
    invalid_image = "invalid_image"
    wrong_architecture = "wrong_architecture"
    unknown_symbol = "unknown_symbol"
    argument_mismatch = "argument_mismatch"
    launch_limit = "launch_limit"
    gl_context_lost = "gl_context_lost"
    misaligned = "misaligned"
    used_after_fork = "used_after_fork"
    kernel_timeout = "kernel_timeout"
    no_egl_device = "no_egl_device"
    host_pointer = "host_pointer"
    no_display = "no_display"
    unwritable_file = "unwritable_file"


class Error(RuntimeError):
    """A refusal or a failure. The message names the object, the cause and the fix."""

    reason: Reason
    """Test this to tell errors apart. The wording of the message may change between releases."""

    cuda_status: int
    """CUDA's error code, or 0 if glcu found the problem before CUDA did."""

    def __init__(self, reason: Reason, message: str, cuda_status: int = 0) -> None:
        super().__init__(reason, message, cuda_status)
        self.reason = reason
        self.cuda_status = cuda_status

    def __str__(self) -> str:
        return str(self.args[1])


# The library's messages name its C++ interface.
_PYTHON_WORDS = (
    (r"; or let glcu convert it.*", ""),
    (r"; give the owner a const type.*", '; use access="read_only"'),
    (r"call cudaSetDevice\((\d+)\)", r"use device=\1"),
    (r"(Access|Route)::(\w+)", lambda found: f'{found[1].lower()}="{found[2]}"'),
    (r"glcu::", "glcu."),
    (r"ScopedMap", "glcu.mapped block"),
    (r"destroy the owner", "close the glcu object"),
    (r"\bowner", "glcu object"),
)


def in_python_words(message: str) -> str:
    for pattern, replacement in _PYTHON_WORDS:
        message = re.sub(pattern, replacement, message)
    return message


def error_from_library(reason: int, message: str, cuda_status: int) -> Error:
    return Error(list(Reason)[reason], in_python_words(message), cuda_status)


def warn_from_library(message: str) -> None:
    """Issues a warning that points at the first caller outside the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(f"glcu: {in_python_words(message)}", RuntimeWarning, stacklevel=level)
