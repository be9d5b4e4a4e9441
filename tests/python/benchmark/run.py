"""Times glcu beside its peers, with the hand-off included.

In each row the contenders take turns, and each one's result is checked first. The exit status is 1
if a contender fails or a target is missed.
"""

import argparse
import ctypes
import statistics
import sys
import time
import traceback

import glcu
import moderngl
import numpy as np
import torch

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("baselines", help="the shared library that baselines.cu compiles to")
parser.add_argument("--size", type=int, nargs=2, default=(3840, 2160), metavar=("WIDTH", "HEIGHT"))
parser.add_argument("--rounds", type=int, default=15)
arguments = parser.parse_args()
WIDTH, HEIGHT = arguments.size
FRAMES = 10

gl = moderngl.create_context(standalone=True, backend="egl", device_index=glcu.egl_device_index(0))
one_pixel = gl.simple_framebuffer((1, 1))
random = np.random.default_rng(0)
faults = []


def baseline(name, result, *parameters):
    return ctypes.CFUNCTYPE(result, *parameters)((name, ctypes.CDLL(arguments.baselines)))


def random_bytes(*shape):
    values = random.integers(0, 256, shape, "uint8")
    return values, torch.as_tensor(values, device="cuda")


def as_planar_floats(image):
    return np.ascontiguousarray(image[..., :3].transpose(2, 0, 1) / np.float32(255))


def texels(texture):
    return np.frombuffer(texture.read(), "uint8").reshape(texture.height, texture.width, 4)[::-1]


def finish():
    torch.cuda.synchronize()
    gl.finish()


def per_frame(work):
    """Returns a function that times a few frames. GL has a little work in each."""

    def sample():
        finish()
        start = time.perf_counter()
        for _ in range(FRAMES):
            work()
            one_pixel.clear()
        finish()
        return (time.perf_counter() - start) / FRAMES

    return sample


def row(title, *contenders):
    """A contender returns its sampler and a check of its output. Returns their medians, in us."""
    print(f"\n{title}")
    samplers = {}
    for contender in contenders:
        name = contender.__doc__
        try:
            sample, is_right = contender()
            sample()
            assert is_right(), "the result is wrong"
            samplers[name] = sample
        except Exception:  # noqa: BLE001 (The other contenders should still run.)
            print(f"  {name} FAILED:\n{traceback.format_exc(limit=-2)}")
            faults.append(f"{title}: {name} failed")
    times = {name: [] for name in samplers}
    for _ in range(arguments.rounds):
        for name, sample in samplers.items():
            sample()  # Otherwise each would pay for the caches that the one before it has emptied.
            times[name].append(1e6 * sample())
    for name, values in times.items():
        low, _, high = statistics.quantiles(values)
        print(f"  {name:32}{statistics.median(values):10.1f} us  (quartiles {low:.1f}, {high:.1f})")
    return [statistics.median(times.get(each.__doc__, [float("nan")])) for each in contenders]


def target(name, value, at_least=None, at_most=None):
    met = value >= at_least if at_most is None else value <= at_most
    bound = f"at least {at_least}" if at_most is None else f"at most {at_most}"
    print(f"  {name:32}{value:10.3f}     ({bound}){'' if met else '  MISSED'}")
    if not met:
        faults.append(f"{name}: {value:.3f} is not {bound}")


def torchgl_frame(mode, objects, work):
    import torchgl

    for each in objects:
        torchgl.register(each, mode)

    def frame():
        for each in objects:
            torchgl.map(each)
        work(torchgl)
        for each in objects:
            torchgl.unmap(each)

    return per_frame(frame)


def planar_to_texture():
    image, _ = random_bytes(HEIGHT, WIDTH, 4)
    image[..., 3] = 255
    planes = torch.as_tensor(as_planar_floats(image), device="cuda")

    def new_texture():
        texture = gl.texture((WIDTH, HEIGHT), 4)
        return texture, lambda: np.array_equal(texels(texture), image)

    def as_rgba():
        rgba = torch.full((HEIGHT, WIDTH, 4), 255, dtype=torch.uint8, device="cuda")
        rgba[..., :3] = (planes.clamp(0, 1) * 255).round_().permute(1, 2, 0)
        return rgba

    def ours():
        "glcu"
        texture, is_right = new_texture()
        frame = glcu.Texture(texture)
        return per_frame(lambda: frame.write(planes, layout="chw")), is_right

    def by_hand():
        "one fused kernel by hand"
        texture, is_right = new_texture()
        pointer, integer = ctypes.c_void_p, ctypes.c_int
        state = baseline("by_hand_register", pointer, ctypes.c_uint)(texture.glo)
        write = baseline("by_hand_write", integer, pointer, pointer, integer, integer)
        call = state, planes.data_ptr(), WIDTH, HEIGHT
        return per_frame(lambda: write(*call)), lambda: write(*call) == 0 and is_right()

    def peer():
        "torchgl, registered"
        texture, is_right = new_texture()
        return torchgl_frame("w", [texture], lambda t: t.to_texture(as_rgba(), texture)), is_right

    def host():
        "through the host"
        texture, is_right = new_texture()
        return per_frame(lambda: texture.write(as_rgba().flip(0).cpu().numpy())), is_right

    times = row(f"CHW float to RGBA8, {WIDTH}x{HEIGHT}", ours, by_hand, peer, host)
    target("glcu / by hand", times[0] / times[1], at_most=1.05)
    target("torchgl / glcu", times[2] / times[0], at_least=2)
    target("host / glcu", times[3] / times[0], at_least=25)


def texture_to_planar():
    image, _ = random_bytes(HEIGHT, WIDTH, 4)
    last = [None]

    def new_texture():
        return gl.texture((WIDTH, HEIGHT), 4, image[::-1].tobytes())

    def is_right():
        return np.allclose(last[0].cpu().numpy(), as_planar_floats(image))

    def ours():
        "glcu"
        frame = glcu.Texture(new_texture())

        def read():
            last[0] = torch.from_dlpack(frame.read(layout="chw", dtype="float32", channels=3))

        return per_frame(read), is_right

    def ours_in_place():
        "glcu, with out"
        frame = glcu.Texture(new_texture())
        last[0] = out = torch.as_tensor(np.zeros((3, HEIGHT, WIDTH), "float32"), device="cuda")
        return per_frame(lambda: frame.read(out=out, layout="chw")), is_right

    def peer():
        "torchgl, registered"
        texture = new_texture()

        def read(torchgl):
            planes = torchgl.to_tensor(texture)[..., :3].permute(2, 0, 1)
            last[0] = planes.to(torch.float32, memory_format=torch.contiguous_format).div_(255)

        return torchgl_frame("r", [texture], read), is_right

    times = row(f"RGBA8 to CHW float, {WIDTH}x{HEIGHT}", ours, ours_in_place, peer)
    target("torchgl / glcu", times[2] / times[0], at_least=1.8)


def bytes_to_texture():
    image, tensor = random_bytes(HEIGHT, WIDTH, 4)

    def ours():
        "glcu"
        texture = gl.texture((WIDTH, HEIGHT), 4)
        frame = glcu.Texture(texture)
        return per_frame(lambda: frame.write(tensor)), lambda: (texels(texture) == image).all()

    def torchgl_peer():
        "torchgl, registered"
        texture = gl.texture((WIDTH, HEIGHT), 4)
        sample = torchgl_frame("w", [texture], lambda t: t.to_texture(tensor, texture))
        return sample, lambda: (texels(texture) == image).all()

    def drjit_peer():
        "Dr.Jit, which does not flip"
        import drjit.cuda

        texture = gl.texture((WIDTH, HEIGHT), 4)
        drjit.eval(drjit.zeros(drjit.cuda.Float, 2))  # Starts its CUDA back end.
        interop = drjit.cuda.GLInterop.from_texture(texture.glo)
        sample = per_frame(lambda: interop.map().upload(tensor).unmap())
        return sample, lambda: (texels(texture)[::-1] == image).all()

    times = row(f"HWC bytes to RGBA8, {WIDTH}x{HEIGHT}", ours, torchgl_peer, drjit_peer)
    target("torchgl / glcu", times[1] / times[0], at_least=1)
    target("Dr.Jit / glcu", times[2] / times[0], at_least=1)


def bytes_to_buffer():
    values, tensor = random_bytes(WIDTH * HEIGHT * 4)

    def new_buffer():
        buffer = gl.buffer(reserve=values.nbytes)
        return buffer, lambda: buffer.read() == values.tobytes()

    def ours(access="read_write"):
        "glcu"
        buffer, is_right = new_buffer()
        vertices = glcu.Buffer(buffer, access=access)
        return per_frame(lambda: vertices.write(tensor)), is_right

    def discarding():
        "glcu, write_discard"
        return ours("write_discard")

    def peer():
        "cuda.core, write_discard"
        from cuda.core import Buffer, Device, GraphicsResource

        buffer, is_right = new_buffer()
        device = Device(0)
        device.set_current()
        stream = device.default_stream
        source = Buffer.from_handle(tensor.data_ptr(), values.nbytes)
        resource = GraphicsResource.from_gl_buffer(buffer.glo, flags="write_discard")

        def write():
            with resource.map(stream=stream) as mapped:
                mapped.copy_from(source, stream=stream)

        return per_frame(write), is_right

    times = row(f"{values.nbytes} bytes to a buffer", ours, peer, discarding)
    target("cuda.core / glcu", times[1] / times[0], at_least=1)


def many_textures():
    side = min(256, HEIGHT)
    images, tensors = zip(*(random_bytes(side, side, 4) for _ in range(32)))

    def new_textures():
        textures = [gl.texture((side, side), 4) for _ in images]
        return textures, lambda: np.array_equal(list(map(texels, textures)), images)

    def ours():
        "glcu, in one block"
        textures, is_right = new_textures()
        frames = list(map(glcu.Texture, textures))

        def write():
            with glcu.mapped(*frames):
                for frame, tensor in zip(frames, tensors):
                    frame.write(tensor)

        return per_frame(write), is_right

    def peer():
        "torchgl, registered"
        textures, is_right = new_textures()
        sample = torchgl_frame("w", textures, lambda t: list(map(t.to_texture, tensors, textures)))
        return sample, is_right

    times = row(f"32 textures of {side}x{side}", ours, peer)
    target("torchgl / glcu", times[1] / times[0], at_least=1.5)


def host_time():
    image, _ = random_bytes(64, 64, 4)
    planes = torch.as_tensor(as_planar_floats(image), device="cuda")

    def new_texture():
        texture = gl.texture((64, 64), 4)
        return texture, lambda: (texels(texture) == image)[..., :3].all()

    def ours():
        "Python"
        texture, is_right = new_texture()
        frame = glcu.Texture(texture)

        def sample():
            finish()
            start = time.perf_counter()
            for _ in range(FRAMES):
                frame.write(planes, layout="chw")
            return (time.perf_counter() - start) / FRAMES

        return sample, is_right

    def cxx():
        "C++"
        texture, is_right = new_texture()
        pointer = ctypes.c_void_p
        frame = baseline("cxx_register", pointer, ctypes.c_uint)(texture.glo)
        assert frame
        write = baseline("cxx_write", ctypes.c_double, pointer, pointer, ctypes.c_int)

        def sample():
            finish()
            return write(frame, planes.data_ptr(), FRAMES)

        return sample, is_right

    times = row("Host time of a warm write", ours, cxx)
    target("Python - C++, in us", times[0] - times[1], at_most=15)


print(f"{gl.info['GL_RENDERER']}, {gl.info['GL_VERSION']}; medians of {arguments.rounds} rounds")
planar_to_texture()
texture_to_planar()
bytes_to_buffer()
many_textures()
host_time()
bytes_to_texture()  # Last, because Dr.Jit starts its own threads and streams.
print("", *faults or ["Every target is met."], sep="\n")
sys.exit(1 if faults else 0)
