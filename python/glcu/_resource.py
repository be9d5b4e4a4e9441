"""What textures, renderbuffers and buffers have in common, and mapping several of them at once."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, Literal, TypeVar

from glcu import _core
from glcu._arguments import choice, integer
from glcu._errors import Error, Reason
from glcu._gl_names import gl_name_of
from glcu._protocols import StreamLike, current_streams, stream_handle, view_outside_capture

Access = Literal["read_write", "write_discard", "read_only"]
Route = Literal["automatic", "direct", "copy"]

AnyResource = TypeVar("AnyResource", bound="Resource")
Argument = TypeVar("Argument")


def owner_options(access: Access, route: Route, device: int | None) -> tuple[int, int, int | None]:
    return (
        choice("access", access, ("read_write", "write_discard", "read_only")),
        choice("route", route, ("automatic", "direct", "copy")),
        None if device is None else integer("device", device),
    )


def register(
    source: object, kind: str, access: Access, route: Route, device: int | None
) -> _core.Owner:
    return _core.Owner.of_object(
        ("texture", "renderbuffer", "buffer").index(kind),
        gl_name_of(source, kind),
        *owner_options(access, route, device),
    )


class Resource:
    """The base class of Texture, Renderbuffer, Buffer and SharedBuffer.

    It holds a GL object's registration with CUDA until it is closed or collected, which may happen
    on any thread. In a `with` statement it is closed at the end.
    """

    def __init__(self, owner: _core.Owner, source: object = None) -> None:
        self._owner = owner
        self._source = source  # Some libraries delete the GL object when this is collected.
        self._device = owner.device

    @property
    def gl_name(self) -> int:
        """The name of the GL object."""
        return self._owner.gl_name

    @property
    def device(self) -> int:
        """The number of the CUDA device on which arrays must be."""
        return self._device

    @property
    def route(self) -> Literal["direct", "copy"]:
        """Whether the data stays on the GPU, or is copied through the host."""
        return "direct" if self._owner.is_direct else "copy"

    @property
    def closed(self) -> bool:
        """Whether close() has been called."""
        return self._owner.closed

    def close(self) -> None:
        """Ends the registration, which waits for the work queued on the object.

        Inside a `mapped` block, that happens when the block ends. A second call does nothing.
        """
        self._owner.close()
        self._source = None

    @contextmanager
    def reallocate(self) -> Iterator[None]:
        """Unregisters the GL object for a `with` block, in which you can give it new storage.

        NVIDIA's GL refuses to resize a texture at any other time.
        """
        self._owner.unregister()
        yield
        self._owner.register_again()

    def __enter__(self: AnyResource) -> AnyResource:  # noqa: PYI019 (Python 3.10 has no Self.)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a glcu.{type(self).__name__} cannot be copied or pickled")

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"gl_name={self.gl_name} device={self.device}"
        return f"<glcu.{type(self).__name__} {state}>"

    def _use(
        self,
        call: Callable[[_core.Owner, _core.View, Argument], None],
        array: object,
        argument: Argument,
    ) -> None:
        """Calls one of the extension module's functions that write or read."""
        if isinstance(array, Resource):
            with mapped_if_shared(array, self):
                call(self._owner, view_outside_capture(array, self._device), argument)
        else:
            call(self._owner, view_outside_capture(array, self._device), argument)


class mapped:
    """Hands several objects from OpenGL to CUDA and back in one step, for a `with` block.

    A hand-off costs far more than most copies, and write() and read() outside such a block each make
    their own. Inside it, OpenGL must not use the objects.

    The block is ordered with the streams that are current in PyTorch and CuPy when it begins, or
    with `stream` if you give one. That matters only for the arrays of a SharedBuffer.
    """

    def __init__(self, *resources: Resource, stream: StreamLike | None = None) -> None:
        for resource in resources:
            if not isinstance(resource, Resource):
                raise TypeError(
                    f"glcu.mapped takes glcu's textures, renderbuffers and buffers as separate "
                    f"arguments, not a {type(resource).__name__}"
                )
        self._resources = resources
        self._stream = stream
        self._mapping: _core.Mapping | None = None

    def __enter__(self) -> None:
        if not self._resources:
            return
        streams, keeper = (
            current_streams(self._resources[0].device)
            if self._stream is None
            else ([stream_handle(self._stream)], self._stream)
        )
        owners = [resource._owner for resource in self._resources]
        self._mapping = _core.map_owners(owners, streams, [keeper])

    def __exit__(self, *exception: object) -> None:
        mapping, self._mapping = self._mapping, None
        if mapping is not None:
            mapping.end()


def mapped_if_shared(array: Resource, user: object = None) -> AbstractContextManager[None]:
    """A SharedBuffer that is passed as an array has valid contents only while it is mapped."""
    if array is user:
        raise Error(Reason.invalid_argument, "a buffer cannot be copied to itself")
    return nullcontext() if array._owner.is_mapped else mapped(array)


def release_memory() -> None:
    """Waits for glcu's queued work, and gives up the memory that it keeps.

    That is the arrays of recent calls, which glcu holds until a later call finds that the GPU has
    finished with them, and up to 512 MiB that read() and uploads would use again.
    """
    _core.release_memory()
