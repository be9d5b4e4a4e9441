"""What the imitations of PyTorch and CuPy cannot show, and JAX."""

import threading
import time

import cupy
import glcu
import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal
from support import OnlyDlpack, needs_gpu, pattern, refused, texels, texture_of

pytestmark = needs_gpu
VALUES = pattern((5, 7, 4)).astype("float32")  # Whole numbers, which every float type holds.


@pytest.fixture
def texture(gl):
    return gl.texture((7, 5), 4, dtype="f4")


@pytest.mark.parametrize("place", ["cuda", "cpu", "pinned"])
@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float64", "int64"])
def test_pytorchs_types(texture, place, dtype):
    tensor = torch.as_tensor(VALUES).to(getattr(torch, dtype))
    frame = glcu.Texture(texture)
    frame.write(tensor.pin_memory() if place == "pinned" else tensor.to(place))
    assert_array_equal(texels(texture, "float32"), VALUES)
    assert torch.equal(torch.from_dlpack(frame.read(dtype=tensor.dtype)).cpu(), tensor)


def test_a_view_that_pytorch_negates_lazily(texture):
    negated = (1j * torch.as_tensor(VALUES, device="cuda")).conj().imag
    frame = glcu.Texture(texture)
    frame.write(negated)
    assert_array_equal(texels(texture, "float32"), -VALUES)
    with refused("invalid_argument", "read-only"):
        frame.read(out=negated)


def test_cupys_capsule_with_negative_strides_and_its_managed_memory(texture):
    frame = glcu.Texture(texture)
    frame.write(OnlyDlpack(cupy.asarray(VALUES)[::-1]))
    assert_array_equal(texels(texture, "float32"), VALUES[::-1])
    managed = cupy.ndarray(VALUES.shape, "float32", cupy.cuda.malloc_managed(VALUES.nbytes))
    managed.set(VALUES)
    frame.write(managed)
    assert_array_equal(texels(texture, "float32"), VALUES)


@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "int32", "bool"])
def test_jax_arrays_go_both_ways(texture, dtype):
    import jax.numpy as jnp

    array = jnp.asarray(VALUES).astype(dtype)
    frame = glcu.Texture(texture)
    frame.write(array)
    assert_array_equal(texels(texture, "float32"), np.asarray(array.astype("float32")))
    assert (jnp.from_dlpack(frame.read(dtype=array.dtype)) == array).all()
    with refused("invalid_argument", "read-only"):
        frame.read(out=array)


def test_jax_asarray_keeps_a_result_alive(texture):
    import jax.numpy as jnp

    frame = glcu.Texture(texture)
    arrays = []
    for step in range(3):
        frame.write(VALUES + step)
        arrays.append(jnp.asarray(frame.read()))
    for step, array in enumerate(arrays):
        assert_array_equal(np.asarray(array), VALUES + step)


def test_a_jax_array_is_awaited_and_can_then_be_donated(texture):
    import jax

    def slow_step(array):
        return jax.lax.fori_loop(0, 5000, lambda _, values: values + 1, array)

    step = jax.jit(slow_step, donate_argnums=0)
    frame, array = glcu.Texture(texture), jax.numpy.asarray(VALUES)
    for count in (1, 2, 3):
        array = step(array)
        frame.write(array)
        assert_array_equal(texels(texture, "float32"), VALUES + 5000 * count)


def test_a_graph_may_use_a_shared_buffer_but_not_a_write(gl, texture):
    frame, points = glcu.Texture(texture), glcu.SharedBuffer(4, "float32")
    tensor, image = torch.from_dlpack(points), torch.as_tensor(VALUES, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        tensor += 1
        with refused("stream_capturing"):
            frame.write(image)
    for _ in range(3):
        with glcu.mapped(points):
            graph.replay()
    assert points.read().numpy().tolist() == [3] * 4


def assert_other_threads_run_during(wait):
    """`wait` must wait for a long kernel, which this queues."""
    ticks = []
    ticker = threading.Timer(0.1, lambda: ticks.append(time.perf_counter()))
    torch.cuda._sleep(1_000_000_000)
    ticker.start()
    wait()
    finished = time.perf_counter()
    ticker.join()
    assert ticks[0] < finished - 0.1


def test_other_threads_run_while_glcu_waits(gl):
    frame = glcu.Texture(texture_of(gl, VALUES, "f4"))
    frame.read().numpy()
    assert_other_threads_run_during(lambda: frame.read().numpy())


def capsule_of(array):
    return array.__dlpack__()


BORROWERS = [cupy.from_dlpack, torch.from_dlpack, capsule_of]


@pytest.mark.parametrize("borrow", [lambda result: result, *BORROWERS])
def test_other_threads_run_while_a_large_result_is_freed(gl, borrow):
    size = 600 << 20
    last = [borrow(glcu.Buffer(gl.buffer(reserve=size)).read())]
    assert_other_threads_run_during(last.clear)


@pytest.mark.parametrize("borrow", BORROWERS)
def test_other_threads_run_while_a_closed_shared_buffer_is_freed(borrow):
    with glcu.SharedBuffer(4, "float32") as points:
        last = [borrow(points)]
    assert_other_threads_run_during(last.clear)


@pytest.mark.parametrize("side", [4096, 16])
def test_a_loop_that_never_waits_does_not_pile_up_tensors(gl, side):
    frame = glcu.Texture(gl.texture((side, side), 4))
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    torch.cuda._sleep(400_000_000)
    for _ in range(40):
        frame.write(torch.zeros(4096, 4096, 4, device="cuda")[:side, :side])
    assert torch.cuda.max_memory_allocated() - before <= 4 * 2**28
