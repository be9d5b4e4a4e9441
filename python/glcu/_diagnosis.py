"""Finds out whether OpenGL and CUDA can share memory on this machine."""

from typing import Literal, NamedTuple

from glcu import _core
from glcu._arguments import integer
from glcu._errors import in_python_words

FINDINGS = (  # In the order of glcu::Finding.
    "direct_works",
    "no_driver",
    "old_driver",
    "no_device",
    "no_gl_context",
    "gl_too_old",
    "wsl2",
    "software_renderer",
    "hybrid_graphics",
    "other_egl_device",
    "other_gpu",
    "registration_refused",
    "round_trip_failed",
)


def _dotted(version: int) -> str:
    return f"{version // 1000}.{version % 1000 // 10}" if version else "none"


class Diagnosis(NamedTuple):
    """What diagnose() found. Print it for a report. Later releases may add fields."""

    finding: str
    """Either "direct_works", or the name of what is in the way, such as "hybrid_graphics"."""
    route: Literal["direct", "copy"] | None
    """The route that glcu takes by default, or None if it cannot work."""
    cause: str
    remedy: str
    """Empty if there is nothing to fix."""
    gl_vendor: str
    """This and the next three are empty without a GL context."""
    gl_renderer: str
    gl_version: str
    window_system: str
    cuda_driver: int
    """13000 means CUDA 13.0, and 0 means that there is no driver."""
    cuda_runtime: int
    cuda_devices: list[str]
    """The name of each device."""
    gl_devices: list[int]
    """The CUDA devices that run the GL context."""
    round_trip_microseconds: float | None

    def __str__(self) -> str:
        lines = [("GL", "no context")]
        if self.gl_version:
            lines = [
                ("GL vendor", self.gl_vendor),
                ("GL renderer", self.gl_renderer),
                ("GL version", f"{self.gl_version}, through {self.window_system}"),
            ]
        lines.append(("CUDA driver", _dotted(self.cuda_driver)))
        lines.append(("CUDA runtime", _dotted(self.cuda_runtime)))
        for device, name in enumerate(self.cuda_devices):
            lines.append(
                (f"CUDA device {device}", name + ", runs GL" * (device in self.gl_devices))
            )
        lines.append(("Route", self.route or "none"))
        if self.round_trip_microseconds is not None:
            lines.append(("Round trip", f"{self.round_trip_microseconds:.0f} us"))
        lines += [("Finding", self.cause), ("Remedy", self.remedy)]
        return "\n".join(f"{label:16}{text}" for label, text in lines if text)


def diagnose() -> Diagnosis:
    """Examines the current GL context and CUDA device, and tries a round trip between them.

    It also works if either is missing, and then says so.
    """
    fields = _core.diagnose()
    fields["finding"] = FINDINGS[fields["finding"]]
    fields["cause"] = in_python_words(fields["cause"])
    fields["remedy"] = in_python_words(fields["remedy"])
    return Diagnosis(**fields)


def egl_device_index(cuda_device: int = 0) -> int:
    """The position of that GPU in EGL's list of devices, which has a different order than CUDA's.

    Pass it as ModernGL's `device_index`, so that a headless context runs on the GPU of your arrays.
    """
    return _core.egl_device_index(integer("cuda_device", cuda_device))
