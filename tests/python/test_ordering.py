"""Work is ordered with its producer and its consumer. Each control omits that, and must go wrong."""

import sys
import weakref
from contextlib import contextmanager
from types import SimpleNamespace

import cupy
import glcu
import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal
from support import (
    OnlyDlpack,
    OnlyInterface,
    needs_gpu,
    needs_stand_in,
    pattern,
    run_program,
    texels,
)

SHAPE = (16, 24, 4)
OLD, NEW = pattern(SHAPE, seed=1), pattern(SHAPE, seed=2)


def tensor_of(values):
    tensor = torch.as_tensor(values, device="cuda")
    torch.cuda.synchronize()
    return tensor


@contextmanager
def behind_a_long_kernel():
    """Makes a new stream current in PyTorch, and keeps it busy for about a tenth of a second."""
    stream = torch.cuda.Stream()
    with torch.cuda.stream(stream):
        torch.cuda._sleep(200_000_000)
        yield stream


def describe(tensor, stream):
    """The tensor's memory, without keeping it alive."""
    interface = {"version": 3, "data": (tensor.data_ptr(), False), "shape": SHAPE}
    return OnlyInterface(interface | {"typestr": "|u1", "stream": stream})


def unordered(array):
    """A consumer that does not ask for ordering."""

    class Unordered(OnlyDlpack):
        def __dlpack__(self, stream=None, **options):
            return self.array.__dlpack__(stream=-1, **options)

    return Unordered(array)


@pytest.fixture
def texture(gl):
    return gl.texture((24, 16), 4)


@pytest.fixture
def frame(texture):
    """The first use of a kernel or of memory may wait for the device, and would hide a mistake."""
    frame = glcu.Texture(texture, route="direct")
    frame.write(tensor_of(OLD))
    torch.from_dlpack(frame.read()).cpu()
    with behind_a_long_kernel():
        pass
    torch.cuda.synchronize()
    yield frame
    torch.cuda.synchronize()


@pytest.mark.parametrize(
    ("wrap", "expected"),
    [
        pytest.param(lambda tensor, stream: tensor, NEW, id="tensor"),
        pytest.param(lambda tensor, stream: describe(tensor, stream.cuda_stream), NEW, id="cai"),
        pytest.param(lambda tensor, stream: OnlyDlpack(tensor), NEW, id="dlpack", marks=needs_gpu),
        pytest.param(lambda tensor, stream: describe(tensor, None), OLD, id="control"),
    ],
)
def test_a_write_follows_the_producers_side_stream(frame, texture, wrap, expected):
    tensor, new = tensor_of(OLD), tensor_of(NEW)
    with behind_a_long_kernel() as stream:
        tensor.copy_(new)
        frame.write(wrap(tensor, stream))
    assert_array_equal(texels(texture), expected)


@pytest.mark.parametrize("as_in_cupy_12", [False, True])
def test_a_write_follows_cupys_current_stream(frame, texture, monkeypatch, as_in_cupy_12):
    if as_in_cupy_12:
        current = cupy.cuda.get_current_stream
        monkeypatch.setattr(cupy.cuda, "get_current_stream", lambda: current())
        with glcu.mapped(frame):
            assert_array_equal(frame.read().numpy(), OLD)
    array, new = cupy.asarray(OLD), cupy.asarray(NEW)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        if hasattr(torch.cuda, "ExternalStream"):
            with torch.cuda.stream(torch.cuda.ExternalStream(stream.ptr)):
                torch.cuda.synchronize()
                torch.cuda._sleep(200_000_000)
        array[...] = new
        frame.write(array)
    assert_array_equal(texels(texture), NEW)


def test_a_block_follows_a_producer_on_another_stream(frame, texture):
    tensor, new = tensor_of(OLD), tensor_of(NEW)
    with glcu.mapped(frame), behind_a_long_kernel():
        tensor.copy_(new)
        frame.write(tensor)
    assert_array_equal(texels(texture), NEW)


def test_the_producer_may_overwrite_its_array_at_once(frame, texture):
    tensor, old = tensor_of(NEW), tensor_of(OLD)
    with behind_a_long_kernel() as busy:
        pass
    with glcu.mapped(frame, stream=busy):
        frame.write(tensor)
        tensor.copy_(old).cpu()
    assert_array_equal(texels(texture), NEW)


@pytest.mark.parametrize("control", [False, True])
def test_a_caching_allocator_cannot_reuse_the_source_early(frame, texture, control):
    old = tensor_of(OLD)
    tensor = tensor_of(NEW)  # It belongs to the default stream, which is not the one that reads it.
    with behind_a_long_kernel() as busy:
        source = describe(tensor, busy.cuda_stream) if control else tensor
    with glcu.mapped(frame, stream=busy):
        with torch.cuda.stream(busy):
            frame.write(source)
        del tensor, source
        others = [torch.empty_like(old).copy_(old) for _ in range(64)]
        others[-1].cpu()
    assert_array_equal(texels(texture), OLD if control else NEW)


@pytest.mark.parametrize("control", [False, True])
def test_a_consumer_on_another_stream_waits_for_the_result(frame, control):
    frame.write(tensor_of(NEW))
    torch.cuda.synchronize()
    with behind_a_long_kernel() as busy:
        pass
    with glcu.mapped(frame, stream=busy):
        result = frame.read()
        seen = torch.from_dlpack(unordered(result) if control else result).cpu().numpy()
    assert np.array_equal(seen, NEW) != control


def test_the_array_interface_and_out_wait_for_the_result(frame):
    frame.write(tensor_of(NEW))
    out = tensor_of(OLD)
    for read in (lambda: torch.as_tensor(frame.read(), device="cuda"), lambda: frame.read(out=out)):
        with behind_a_long_kernel() as busy:
            pass
        with glcu.mapped(frame, stream=busy):
            assert_array_equal(read().cpu().numpy(), NEW)


@pytest.mark.parametrize("driver", [13000, pytest.param(12040, marks=needs_stand_in)])
def test_a_results_memory_is_not_reused_while_a_consumer_reads_it(driver):
    """A new process, because glcu looks the driver's functions up once."""
    run_program(f"""
        from test_ordering import *
        if ON_STAND_IN:
            import stand_in
            stand_in.cuda.stand_in_configure({driver}, 0)
        first, second = (glcu.Texture(texture_of(gl, image)) for image in (OLD, NEW))
        copy = tensor_of(NEW)
        second.read()
        result = torch.from_dlpack(first.read())
        address = result.data_ptr()
        torch.cuda.synchronize()
        with behind_a_long_kernel():
            copy.copy_(result)
        del result
        later = torch.from_dlpack(second.read())
        assert later.data_ptr() == address
        torch.cuda.synchronize()
        assert_array_equal(copy.cpu().numpy(), OLD)
    """)


def test_a_temporary_is_not_reused_while_another_stream_reads_it(gl):
    textures = [gl.texture((24, 16), 4) for _ in range(2)]
    first, second = (glcu.Texture(each, route="direct") for each in textures)
    dark, light = tensor_of(OLD > 200), tensor_of(OLD > 50)
    first.write(light)
    with behind_a_long_kernel() as busy:
        pass
    with glcu.mapped(second), glcu.mapped(first, stream=busy):
        with torch.cuda.stream(busy):
            first.write(dark)
        second.write(light)
    assert_array_equal(texels(textures[0]), 255 * (OLD > 200))
    assert_array_equal(texels(textures[1]), 255 * (OLD > 50))


@pytest.mark.parametrize("how", ["current", "argument", "borrowed inside", "control"])
def test_gl_waits_for_the_stream_that_writes_a_shared_buffer(gl, shared_buffer, how):
    pixels = shared_buffer(SHAPE, "uint8")
    tensor, new = torch.from_dlpack(pixels), tensor_of(NEW)
    texture = gl.texture((24, 16), 4)
    with glcu.mapped(pixels):
        tensor.copy_(tensor_of(OLD))
    torch.cuda.synchronize()
    with behind_a_long_kernel() as busy:
        pass

    if how == "current":
        with torch.cuda.stream(busy), glcu.mapped(pixels):
            tensor.copy_(new)
    else:
        with (
            glcu.mapped(pixels, stream=busy if how == "argument" else None),
            torch.cuda.stream(busy),
        ):
            (torch.from_dlpack(pixels) if how == "borrowed inside" else tensor).copy_(new)
    texture.write(gl.external_buffer(pixels.gl_name, NEW.nbytes))
    assert_array_equal(texels(texture)[::-1], OLD if how == "control" else NEW)
    torch.cuda.synchronize()


def test_sources_are_released_once_the_gpu_has_finished(frame):
    def write():
        tensor = tensor_of(NEW)
        source = describe(tensor, 1)
        source.owner = tensor
        frame.write(source)
        torch.cuda.synchronize()
        return weakref.ref(source)

    first, second = write(), write()
    assert first() is None
    glcu.release_memory()
    assert second() is None

    on_host = NEW.copy()
    reference = weakref.ref(on_host)
    frame.write(on_host)
    del on_host
    assert reference() is None


@pytest.mark.parametrize("without_cupy", [False, True])
def test_a_source_that_is_written_again_is_held_for_its_last_write(
    frame, texture, monkeypatch, without_cupy
):
    if without_cupy:
        monkeypatch.delitem(sys.modules, "cupy")
    old, side = tensor_of(OLD), torch.cuda.Stream()
    with torch.cuda.stream(side):
        tensor = tensor_of(NEW)
    other = glcu.Texture(texture.ctx.texture((24, 16), 4))
    with glcu.mapped(frame, other):
        frame.write(tensor)
        torch.cuda.synchronize()
        torch.cuda._sleep(200_000_000)
        frame.write(tensor)
        del tensor
        other.write(old)
        with torch.cuda.stream(side):
            others = [torch.empty_like(old).copy_(old) for _ in range(64)]
            others[-1].cpu()
    assert_array_equal(texels(texture), NEW)


def test_a_source_that_is_written_again_is_released_too(frame):
    array = cupy.asarray(NEW)
    frame.write(array)
    frame.write(array)
    reference = weakref.ref(array)
    del array
    for _ in range(2):
        frame.read()
        torch.cuda.synchronize()
    assert reference() is None


@needs_stand_in
@pytest.mark.parametrize("upload", [tensor_of, cupy.asarray])
def test_the_limit_on_held_memory_counts_each_allocation_once(frame, monkeypatch, request, upload):
    import stand_in

    stand_in.cuda.stand_in_let_queries_run_work(False)
    request.addfinalizer(lambda: stand_in.cuda.stand_in_let_queries_run_work(True))
    true = stand_in.DeviceArray.allocation
    monkeypatch.setattr(stand_in.DeviceArray, "allocation", lambda a: (true(a)[0], 200 << 20))
    first, second, third = (upload(np.stack([OLD, NEW])) for _ in range(3))
    glcu.release_memory()
    stand_in.take_activity()
    with glcu.mapped(frame):
        for batch in (first, second, first, second):
            frame.write(batch[0])
            frame.write(batch[1])
        assert stand_in.take_activity()["waits"] == 0
        frame.write(third[0])
        assert stand_in.take_activity()["waits"] > 0


def test_jax_is_given_arrays_through_dlpack(frame, shared_buffer, monkeypatch):
    """jax.numpy.asarray calls this method. With the CUDA array interface it would keep no owner."""
    jax = SimpleNamespace(numpy=SimpleNamespace(from_dlpack=cupy.from_dlpack))
    pixels = shared_buffer(SHAPE, "uint8")
    pixels.write(OLD)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "jax", jax)
        arrays = frame.read().__jax_array__(), pixels.__jax_array__()
    del pixels
    frame.write(tensor_of(NEW))
    frame.read()
    for array in arrays:
        assert_array_equal(array.get(), OLD)


@needs_stand_in
def test_a_block_makes_one_hand_off_and_the_host_never_waits(gl):
    import stand_in

    frames = [glcu.Texture(gl.texture((24, 16), 4)) for _ in range(5)]
    tensor = tensor_of(NEW)
    stand_in.take_activity()
    with glcu.mapped(*frames):
        results = [(frame.write(tensor), frame.read())[1] for frame in frames]
    assert stand_in.take_activity() == {"maps": 1, "waits": 0, "downloaded": 0}
    assert_array_equal(results[-1].numpy(), NEW)


@needs_stand_in
def test_a_read_on_the_copy_route_sends_nothing_back(texture):
    import stand_in

    frame = glcu.Texture(texture, route="copy")
    stand_in.take_activity()
    frame.read()
    assert stand_in.take_activity()["downloaded"] == 0
    frame.write(tensor_of(NEW))
    assert stand_in.take_activity()["downloaded"] == NEW.nbytes
