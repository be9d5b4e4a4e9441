"""Takes arrays and streams from other libraries. It imports none of them."""

import functools
import sys
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from glcu import _core
from glcu._errors import Error, Reason


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> Any: ...


class SupportsCudaArrayInterface(Protocol):
    @property
    def __cuda_array_interface__(self) -> Any: ...


class SupportsArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


class SupportsCudaStream(Protocol):
    def __cuda_stream__(self) -> Any: ...


class TorchStream(Protocol):
    @property
    def cuda_stream(self) -> int: ...


class CupyStream(Protocol):
    @property
    def ptr(self) -> int: ...


ArrayLike = SupportsDLPack | SupportsCudaArrayInterface | SupportsArrayInterface
"""An array of PyTorch, CuPy, JAX, NumPy or any other library that has one of these protocols."""

StreamLike = SupportsCudaStream | TorchStream | CupyStream
"""A stream of PyTorch, CuPy or cuda.core, or any other that has `__cuda_stream__`."""

DLPACK_CUDA = 2
_DLPACK_CUDA_MANAGED = 13
LEGACY_STREAM = 1
"""What the array protocols call CUDA's default stream."""

CURRENT_DEVICE = -1

_TYPE_FAMILIES = {"u": "uint", "i": "int", "f": "float", "c": "complex"}
_MASKED = "glcu cannot use a masked array; fill its gaps first"


def view_outside_capture(array: Any, device: int) -> _core.View:
    """Describes `array`, and raises if PyTorch or CuPy is capturing a graph."""
    torch = sys.modules.get("torch")
    # The extension module checks the array's own stream, which here is the only current one.
    if torch and type(array) is torch.Tensor and array.is_cuda and "cupy" not in sys.modules:
        return _view_of_tensor(torch, array)
    refuse_capture(device)
    return view_of(array)


def view_of(array: Any) -> _core.View:
    """Describes `array`, and the stream on which its library is queueing work."""
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(array, torch.Tensor):
        return _view_of_tensor(torch, array)
    cupy = sys.modules.get("cupy")
    if cupy is not None and isinstance(array, cupy.ndarray):
        stream = _cupy_stream(cupy, array.device.id).ptr
        view = _view_of_interface(array, array.__cuda_array_interface__, False, stream)
        memory = array.data.mem
        if memory.size:  # CuPy does not always know the size of memory that it has borrowed.
            view.set_allocation(memory.ptr, memory.size)
        return view
    numpy = sys.modules.get("numpy")
    if numpy is not None and isinstance(array, numpy.ndarray):
        if hasattr(array, "filled"):  # The array interface of numpy.ma leaves the mask out.
            raise Error(Reason.invalid_argument, _MASKED)
        # NumPy's DLPack refuses bfloat16 and odd strides.
        return _view_of_interface(array, array.__array_interface__, True, None)
    if hasattr(array, "__dlpack__"):
        return _view_of_dlpack(array)
    if (interface := getattr(array, "__cuda_array_interface__", None)) is not None:
        return _view_of_interface(array, interface, False, interface.get("stream"))
    if numpy is not None and hasattr(array, "__array_interface__"):
        return view_of(numpy.asarray(array))
    raise TypeError(
        f"glcu needs an array with DLPack or the CUDA array interface, or a NumPy array, "
        f"not {type(array).__name__}"
    )


def _view_of_tensor(torch: Any, tensor: Any) -> _core.View:
    if tensor.requires_grad:
        raise Error(
            Reason.invalid_argument,
            "the tensor requires a gradient, which OpenGL cannot carry; pass tensor.detach()",
        )
    stream = _torch_streams(torch)(tensor.get_device()) if tensor.is_cuda else None
    # A view such as z.conj().imag is negated only by a flag, which DLPack would drop.
    if is_copy := tensor.is_neg():
        tensor = tensor.resolve_neg()
    # Tensor.__dlpack__ is slower, and refuses a tensor whose device is not the current one.
    view = _core.View.of_capsule(torch.utils.dlpack.to_dlpack(tensor), stream, is_copy)
    storage = tensor.untyped_storage()
    view.set_allocation(storage.data_ptr(), storage.nbytes())
    return view


@functools.cache
def _torch_streams(torch: Any) -> Callable[[int], int]:
    """Returns the function that gives the handle of a device's current stream."""
    # PyTorch's own compiled code uses this function, which creates no Stream object.
    return getattr(
        torch._C,
        "_cuda_getCurrentRawStream",
        lambda device: torch.cuda.current_stream(device).cuda_stream,
    )


def _cupy_stream(cupy: Any, device: int) -> Any:
    try:
        return cupy.cuda.get_current_stream(device)
    except TypeError:  # Before CuPy 13, it takes no device.
        with cupy.cuda.Device(None if device == CURRENT_DEVICE else device):
            return cupy.cuda.get_current_stream()


def _view_of_dlpack(array: Any) -> _core.View:
    on_gpu = array.__dlpack_device__()[0] in (DLPACK_CUDA, _DLPACK_CUDA_MANAGED)
    stream = LEGACY_STREAM if on_gpu else None
    try:
        capsule = array.__dlpack__(stream=stream, max_version=(1, 0))
    except TypeError:  # The library knows only DLPack 0.
        capsule = array.__dlpack__(stream=stream)
    # JAX's arrays are immutable, but its capsules do not always say so.
    jax = sys.modules.get("jax")
    return _core.View.of_capsule(capsule, None, jax is not None and isinstance(array, jax.Array))


def _view_of_interface(
    array: Any, interface: Mapping[str, Any], on_host: bool, stream: int | None
) -> _core.View:
    if interface.get("mask") is not None:
        raise Error(Reason.invalid_argument, _MASKED)
    address, read_only = interface["data"]
    return _core.View.of_memory(
        array,
        address or 0,
        _dtype_of(array, interface["typestr"]),
        interface["shape"],
        interface.get("strides"),
        on_host,
        bool(read_only),
        stream,
    )


def _dtype_of(array: Any, typestr: str) -> str:
    order, family, size = typestr[0], typestr[1], typestr[2:]
    if order == ">" and size != "1":
        raise Error(
            Reason.texel_mismatch,
            f"the array's type {typestr} is big-endian, but the GPU is little-endian; "
            f'convert it with astype("<{family}{size}")',
        )
    if family in _TYPE_FAMILIES:
        return f"{_TYPE_FAMILIES[family]}{8 * int(size)}"
    # bfloat16 has no type string, so only the array's dtype can name it.
    return "bool" if family == "b" else str(getattr(array, "dtype", typestr))


def typestr_of(dtype: str) -> str | None:
    """The type's name in the array interfaces. bfloat16 has none."""
    for family, start in _TYPE_FAMILIES.items():
        if dtype.startswith(start):
            size = int(dtype.removeprefix(start)) // 8
            return f"{'|' if size == 1 else '<'}{family}{size}"
    return "|b1" if dtype == "bool" else None


def stream_handle(stream: Any) -> int:
    if hasattr(stream, "__cuda_stream__"):
        protocol = stream.__cuda_stream__
        return int((protocol() if callable(protocol) else protocol)[1])
    if hasattr(stream, "cuda_stream"):
        return int(stream.cuda_stream)
    if hasattr(stream, "ptr") and hasattr(stream, "wait_event"):
        return int(stream.ptr)
    raise TypeError(
        f"stream must be a stream of PyTorch or CuPy, or have __cuda_stream__, "
        f"but it is {type(stream).__name__}"
    )


def current_streams(device: int) -> tuple[list[int], object]:
    """The current streams of the libraries in use, and an object that keeps them alive.

    The default stream comes last, and is the only one if no library has a current stream.
    """
    handles = set()
    keeper = None
    torch = sys.modules.get("torch")
    if torch is not None and torch.cuda.is_initialized():
        handles.add(_torch_streams(torch)(device))  # PyTorch never destroys its streams.
    if (cupy := sys.modules.get("cupy")) is not None:
        keeper = _cupy_stream(cupy, device)
        handles.add(keeper.ptr)
    return sorted(handles, reverse=True) or [0], keeper


def refuse_capture(device: int) -> int:
    """Raises if a library is capturing its current stream, and else returns the stream to use."""
    handles = current_streams(device)[0]
    for handle in handles:
        if handle:  # The default stream cannot be captured.
            _core.refuse_capture(handle)
    return handles[0]


def dlpack_request(
    stream: int | None, max_version: tuple[int, int] | None, copy: bool | None
) -> tuple[int | None, bool]:
    """Returns the stream that a consumer wants ordered, if any, and whether it knows DLPack 1."""
    if copy:
        raise BufferError("glcu's arrays do not copy themselves; copy the result instead")
    if stream is not None and (not isinstance(stream, int) or stream < -1):
        raise ValueError(f"{stream!r} is not a CUDA stream")
    handle = LEGACY_STREAM if stream is None else None if stream == -1 else stream
    return handle, max_version is not None and max_version[0] >= 1


def to_jax(array: object) -> Any:
    """Uses DLPack, because JAX does not keep an array alive through the CUDA array interface."""
    return sys.modules["jax"].numpy.from_dlpack(array)


def require_typestr(dtype: str) -> str:
    if (typestr := typestr_of(dtype)) is None:
        # This kind of error makes a consumer go on to try DLPack.
        raise AttributeError(f"the CUDA array interface has no {dtype}; use from_dlpack")
    return typestr


def cuda_array_interface(
    address: int, shape: tuple[int, ...], typestr: str, stream: int | None
) -> dict[str, Any]:
    return {
        "version": 3,
        "data": (0 if 0 in shape else address, False),
        "shape": shape,
        "strides": None,
        "typestr": typestr,
        "stream": LEGACY_STREAM if stream == 0 else stream,
    }
