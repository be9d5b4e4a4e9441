"""The same tests run on a GPU with the real libraries, and on the stand-in with imitations of them."""

import gc
import os

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import glcu
import pytest
import support


@pytest.fixture(scope="session")
def gl():
    context = support.make_context()
    context.gc_mode = None
    return context


@pytest.fixture(params=["direct", "copy"])
def route(request):
    return request.param


@pytest.fixture
def shared_route(route):
    """The stand-in cannot export memory."""
    if support.ON_STAND_IN and route == "direct":
        pytest.skip("needs a GPU")
    return route


@pytest.fixture
def shared_buffer():
    """Makes SharedBuffers on the best route that there is."""
    route = "copy" if support.ON_STAND_IN else "direct"
    return lambda shape, dtype: glcu.SharedBuffer(shape, dtype, route=route)


@pytest.fixture(autouse=True)
def no_mistakes(gl):
    """Fails a test that leaves a GL error or, on the stand-in, misuses CUDA or leaves a map."""
    yield
    glcu.release_memory()
    assert gl.error == "GL_NO_ERROR"
    if support.ON_STAND_IN:
        import stand_in

        if stand_in.live()["mapped"]:
            gc.collect()
        assert stand_in.cuda.stand_in_take_violations() == b""
        assert stand_in.live()["mapped"] == 0
