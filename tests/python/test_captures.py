"""glcu beside the capture of a CUDA graph, which raises at its end if it has been ruined."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import cupy
import glcu
import pytest
import torch
from numpy.testing import assert_array_equal
from support import OnlyDlpack, needs_gpu, pattern, refused, texels, texture_of

IMAGE = pattern((4, 6, 4))


@pytest.fixture
def frame(gl):
    return glcu.Texture(texture_of(gl, IMAGE))


@contextmanager
def capture():
    source, destination = (torch.as_tensor(IMAGE, device="cuda") for _ in range(2))
    with torch.cuda.graph(torch.cuda.CUDAGraph()):
        destination.copy_(source)
        yield


@contextmanager
def capture_on_another_thread():
    begun, may_end = threading.Event(), threading.Event()

    def run():
        with capture():
            begun.set()
            may_end.wait()

    with ThreadPoolExecutor(1) as pool:
        finished = pool.submit(run)
        try:
            assert begun.wait(30)
            yield
        finally:
            may_end.set()
        finished.result()


@pytest.mark.parametrize("in_block", [False, True])
def test_every_call_leaves_a_graph_capture_intact(gl, frame, in_block):
    buffer = glcu.Buffer(gl.buffer(IMAGE))
    tensor = torch.as_tensor(IMAGE, device="cuda")
    mask = cupy.asarray(IMAGE > 9)
    result = frame.read()
    frame.read()  # This leaves memory to reuse, which is what would ruin the capture.
    framebuffer = gl.simple_framebuffer((6, 4))
    calls = [result.numpy, lambda: glcu.pack(framebuffer, buffer)]
    for each in (frame, buffer):
        calls += [each.read, lambda each=each: each.read(out=tensor)]
        for array in (IMAGE, tensor, mask, result, OnlyDlpack(result)):
            calls.append(lambda each=each, array=array: each.write(array))
    block = glcu.mapped(frame, buffer) if in_block else nullcontext()
    with block, capture():
        for call in calls:
            with refused("stream_capturing"):
                call()


def test_uploads_and_temporary_copies_leave_another_threads_capture_intact(gl):
    texture = gl.texture((6, 4), 4)
    frame = glcu.Texture(texture, route="direct")
    mask, out = (torch.as_tensor(values, device="cuda") for values in (IMAGE > 9, IMAGE < 0))
    result = frame.read()

    def calls():
        frame.write(mask)
        frame.read(out=out)
        frame.write(IMAGE)
        result.numpy()

    calls()  # This leaves memory to reuse.
    with capture_on_another_thread():
        calls()
    assert_array_equal(texels(texture), IMAGE)
    assert_array_equal(out.cpu().numpy(), IMAGE > 9)


def test_arrays_may_be_borrowed_during_a_capture(frame, shared_route):
    result, shared = frame.read(), glcu.SharedBuffer(IMAGE.shape, "uint8", route=shared_route)
    with glcu.mapped(shared), capture():
        picture = torch.from_dlpack(result)
        torch.from_dlpack(shared).copy_(picture)
    assert_array_equal(picture.cpu().numpy(), IMAGE)


def test_a_shared_buffer_may_be_dropped_during_a_capture(gl, shared_route):
    arrays = [torch.from_dlpack(glcu.SharedBuffer(4, "float32", route=shared_route))]
    with capture():
        arrays.clear()


@needs_gpu
@pytest.mark.parametrize("during", [nullcontext, capture])
@pytest.mark.parametrize("control", [False, True])
def test_dropping_a_shared_buffer_waits_for_every_stream(gl, during, control):
    arrays = [torch.from_dlpack(glcu.SharedBuffer(4, "float32", route="direct"))]
    busy = torch.cuda.Stream()
    with during():
        with torch.cuda.stream(busy):
            torch.cuda._sleep(1_000_000_000)
        if not control:
            arrays.clear()
    assert busy.query() != control
    torch.cuda.synchronize()
