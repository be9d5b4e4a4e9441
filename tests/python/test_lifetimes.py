"""No order of closing, collecting, mapping, forking or exiting crashes or reads freed memory."""

import ctypes
import gc
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import cupy
import glcu
import pytest
import torch
from numpy.testing import assert_array_equal
from support import needs_stand_in, pattern, refused, run_program, texels, texture_of

IMAGE = pattern((5, 7, 4))


def on_a_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.fixture
def textures(gl):
    return [gl.texture((7, 5), 4, bytes(IMAGE.nbytes)) for _ in range(2)]


@pytest.fixture
def frames(textures, route):
    return [glcu.Texture(texture, route=route) for texture in textures]


def test_use_after_close(gl, frames, shared_buffer):
    frame, points = frames[0], shared_buffer(4, "uint8")
    result = frame.read()
    for resource in (frame, frame, points):
        resource.close()
    assert frame.closed
    assert "closed" in repr(frame)
    for call in (
        frame.read,
        lambda: frame.write(IMAGE),
        lambda: frame.shape,
        lambda: points.gl_name,
        lambda: torch.from_dlpack(points),
        glcu.mapped(frames[1], frame).__enter__,
        frame.reallocate().__enter__,
    ):
        with refused("closed", "has been closed"):
            call()
    assert not result.numpy().any()


def test_closing_inside_a_block_keeps_what_was_written(frames, textures):
    with glcu.mapped(*frames):
        frames[0].write(cupy.asarray(IMAGE))
        frames[0].close()
    assert_array_equal(texels(textures[0]), IMAGE)


def test_an_exception_inside_a_block_unmaps(frames, textures):
    with pytest.raises(KeyError), glcu.mapped(*frames):
        frames[0].write(IMAGE)
        raise KeyError
    assert_array_equal(texels(textures[0]), IMAGE)
    assert_array_equal(frames[0].read().numpy(), IMAGE)


def test_nested_and_interleaved_blocks(frames, textures):
    first, second = map(glcu.mapped, frames)
    first.__enter__()
    second.__enter__()
    for block in (first, glcu.mapped(*frames)):
        with refused("already_mapped", "glcu.mapped"):
            block.__enter__()
    with refused("already_mapped"), frames[0].reallocate():
        pass
    frames[0].write(IMAGE)
    first.__exit__(None, None, None)
    first.__exit__(None, None, None)
    frames[1].write(IMAGE)
    second.__exit__(None, None, None)
    for texture in textures:
        assert_array_equal(texels(texture), IMAGE)
    with refused("listed_twice"), glcu.mapped(frames[0], frames[0]):
        pass
    with first, glcu.mapped():
        assert_array_equal(frames[0].read().numpy(), IMAGE)


def test_objects_can_be_used_inside_reallocate_and_after_it_fails(gl, frames, route):
    buffer = glcu.Buffer(gl.buffer(reserve=IMAGE.nbytes), route=route)
    framebuffer = gl.framebuffer(texture_of(gl, IMAGE))
    with pytest.raises(KeyError), frames[0].reallocate(), buffer.reallocate():
        assert (frames[0].shape, frames[0].route) == (IMAGE.shape, route)
        assert glcu.pack(framebuffer, buffer) == buffer.nbytes
        raise KeyError
    frames[0].write(buffer.read(IMAGE.shape), flip=False)
    assert_array_equal(frames[0].read().numpy(), IMAGE)
    with refused("closed"), buffer.reallocate():
        buffer.close()


def test_a_block_that_is_collected_unmaps(frames, textures):
    block = glcu.mapped(*frames)
    block.__enter__()
    frames[0].write(IMAGE)
    del block
    assert_array_equal(texels(textures[0]), IMAGE)


def test_a_block_that_ends_without_its_context_says_so(frames, textures):
    block = glcu.mapped(frames[0])
    block.__enter__()
    with refused("no_gl_context"):
        on_a_thread(lambda: block.__exit__(None, None, None))
    with pytest.warns(RuntimeWarning, match="may not reach OpenGL"):
        frames[0].write(IMAGE)
    assert_array_equal(texels(textures[0]), IMAGE)


@pytest.mark.parametrize("borrow", [cupy.from_dlpack, cupy.asarray])
def test_arrays_outlive_everything_else(gl, shared_buffer, borrow):
    frame, points = glcu.Texture(texture_of(gl, IMAGE)), shared_buffer(IMAGE.shape, "uint8")
    points.write(IMAGE)
    arrays = [borrow(frame.read()), borrow(points)]
    frame.close()
    points.close()
    del frame, points
    gc.collect()
    glcu.release_memory()
    for array in arrays:
        assert_array_equal(array.get(), IMAGE)
    on_a_thread(arrays.clear)


@needs_stand_in
def test_objects_collected_on_a_thread_without_a_context_are_released(gl, shared_buffer):
    import stand_in

    def settled():
        gc.collect()
        glcu.Texture(gl.texture((1, 1), 4)).close()
        glcu.release_memory()
        return stand_in.live()

    before = settled()
    frame, points = glcu.Texture(texture_of(gl, IMAGE)), shared_buffer(4, "uint8")
    objects = [frame, frame.read(), frame.read().__dlpack__(), points, cupy.from_dlpack(points)]
    del frame, points
    assert settled() != before
    on_a_thread(objects.clear)
    assert settled() == before


@needs_stand_in
@pytest.mark.parametrize("prototype", [ctypes.CFUNCTYPE, ctypes.PYFUNCTYPE], ids=["no GIL", "GIL"])
def test_a_consumer_may_call_the_deleter_with_or_without_the_gil(shared_buffer, prototype):
    import stand_in

    def python_function(name, result, argument):
        return ctypes.PYFUNCTYPE(result, ctypes.py_object, argument)((name, ctypes.pythonapi))

    with shared_buffer(4, "uint8") as points:
        capsule = points.__dlpack__()
    tensor = python_function("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.c_char_p)(
        capsule, b"dltensor"
    )
    python_function("PyCapsule_SetDestructor", ctypes.c_int, ctypes.c_void_p)(capsule, None)
    deleter = ctypes.c_void_p.from_address(tensor + 56).value  # Its place in a DLManagedTensor.
    before = sum(stand_in.live().values())
    prototype(None, ctypes.c_void_p)(deleter)(tensor)
    assert sum(stand_in.live().values()) < before


def test_threads_may_write_and_close_while_blocks_come_and_go(gl):
    frames = [glcu.Texture(texture_of(gl, IMAGE)) for _ in range(4)]
    done = threading.Event()

    def meddle(seed):
        dice, reads = random.Random(seed), 0
        while not done.is_set():
            frame = dice.choice(frames)
            try:
                if dice.random() < 0.02:
                    frame.close()
                frame.write(IMAGE)
                assert_array_equal(frame.read().numpy(), IMAGE)
                reads += 1
            except glcu.Error as error:
                assert error.reason in ("closed", "no_gl_context")
        return reads

    with ThreadPoolExecutor(3) as pool:
        meddlers = [pool.submit(meddle, seed) for seed in range(3)]
        try:
            for _ in range(60):
                frames[:] = [glcu.Texture(texture_of(gl, IMAGE)) if f.closed else f for f in frames]
                try:
                    with glcu.mapped(*frames):
                        done.wait(0.005)
                except glcu.Error as error:
                    assert error.reason == "closed"
        finally:
            done.set()
    assert sum(meddler.result() for meddler in meddlers) > 0


@needs_stand_in
@pytest.mark.filterwarnings("ignore:glcu")
def test_any_cuda_call_may_fail(gl, route):
    import stand_in

    texture = texture_of(gl, IMAGE)
    frame = glcu.Texture(texture, route=route)
    array, errors = cupy.asarray(IMAGE.astype("int64")), 0
    for calls in range(1000):
        stand_in.cuda.stand_in_inject_failure(calls, 2)
        try:
            with glcu.mapped(frame):
                frame.write(array, scale=[1 / 255] * 4)
            frame.read()
        except glcu.Error:
            errors += 1
        if not stand_in.cuda.stand_in_end_injection():
            break
        assert_array_equal(frame.read().numpy(), IMAGE)
    assert 20 < errors <= calls < 999


def test_objects_outlive_their_context():
    result = run_program("""
        image = pattern((5, 7, 4))
        frame, points = glcu.Texture(texture_of(gl, image)), glcu.SharedBuffer(4, "uint8")
        array = frame.read()
        gl.__exit__(None, None, None)
        gl.release()
        with refused("no_gl_context"):
            frame.read()
        other = make_context()
        with refused("wrong_share_group"):
            frame.read()
        del frame, points
        assert (array.numpy() == image).all()
        assert (glcu.Texture(texture_of(other, image)).read().numpy() == image).all()
    """)
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("ending", ["", "gl.release()", "raise SystemExit(0)"])
def test_exit_with_everything_alive(ending):
    result = run_program(f"""
        import threading, time, warnings
        warnings.simplefilter("ignore")
        image = pattern((64, 64, 4))
        frame, points = glcu.Texture(texture_of(gl, image)), glcu.SharedBuffer(4, "uint8")
        capsules = frame.read().__dlpack__(), points.__dlpack__()
        block = glcu.mapped(frame, points)
        block.__enter__()

        def forever():
            while True:
                frame.write(image)
                frame.read().numpy()

        for _ in range(3):
            threading.Thread(target=forever, daemon=True).start()
        time.sleep(0.1)
        {ending}
    """)
    assert result.stderr == ""


def test_a_forked_child_gets_errors_and_leaves_the_parent_alone():
    run_program("""
        import os
        image = pattern((5, 7, 4))
        texture = texture_of(gl, image)
        frame, points = glcu.Texture(texture), glcu.SharedBuffer(4, "uint8")
        array = frame.read()
        block = glcu.mapped(points)
        block.__enter__()
        if (child := os.fork()) == 0:
            for call in (frame.read, array.numpy, array.__dlpack__, points.__dlpack__,
                         lambda: glcu.Texture(texture), glcu.release_memory, block.__exit__):
                with refused("used_after_fork", "spawn"):
                    call()
            frame.close()
            del frame, points, array, block, call
            os._exit(0)
        assert os.waitpid(child, 0)[1] == 0
        block.__exit__()
        assert (frame.read().numpy() == image).all()
    """)


@needs_stand_in
def test_the_copy_route_is_taken_with_one_warning():
    result = run_program("""
        import stand_in, warnings
        warnings.simplefilter("always", RuntimeWarning)
        stand_in.cuda.stand_in_configure(13000, 1)  # GL runs on another GPU.
        image = pattern((5, 7, 4))
        for _ in range(3):
            texture = gl.texture((7, 5), 4)
            frame, points = glcu.Texture(texture), glcu.SharedBuffer(4, "uint8")
            frame.write(image)
            assert frame.route == points.route == "copy" and (texels(texture) == image).all()
    """)
    assert result.stderr.count("RuntimeWarning") == 1
    assert result.stderr.startswith("<string>:")
    assert "another GPU" in result.stderr
    assert "glcu.diagnose()" in result.stderr
