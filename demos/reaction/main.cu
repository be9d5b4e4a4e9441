// Gray-Scott reaction-diffusion in 3D: a seed grows into a coral. One line draws it.
// It runs until its window is closed. Without a display it writes glcu-reaction.png.

#include <glcu/viewer.hpp>

#include <cstdio>
#include <random>
#include <utility>
#include <vector>

namespace {

/// A cell holds two chemicals. `y` turns `x` into more `y`; `x` is fed in, and `y` decays.
__host__ __device__ float2 react(const float2* cells, int bits, int i) {
    constexpr float feed = 0.037F;
    constexpr float decay = 0.065F;
    const float2 own = cells[i];
    const int last = (1 << (3 * bits)) - 1;  // The grid wraps around.
    float2 spread{-6 * own.x, -6 * own.y};
    for (int axis = 0; axis < 3; ++axis) {
        const float2 a = cells[(i - (1 << (axis * bits))) & last];
        const float2 b = cells[(i + (1 << (axis * bits))) & last];
        spread = {spread.x + a.x + b.x, spread.y + a.y + b.y};
    }
    const float turned = own.x * own.y * own.y;
    const float y = own.y + (0.045F * spread.y) + turned - ((feed + decay) * own.y);
    return {own.x + (0.09F * spread.x) - turned + (feed * (1 - own.x)), y > 1e-9F ? y : 0};
}

__global__ void advance(const float2* from, float2* to, int bits) {
    const int i = static_cast<int>((blockIdx.x * blockDim.x) + threadIdx.x);
    to[i] = react(from, bits, i);
}

}  // namespace

int main() try {
    float2* device = nullptr;
    const cudaError_t status = cudaMalloc(&device, 2 * sizeof(float2) << 24U);
    const bool gpu = status == cudaSuccess;
    if (!gpu) std::printf("Running a small grid on the CPU: %s\n", cudaGetErrorString(status));
    const int bits = gpu ? 8 : 6, n = 1 << bits, count = n * n * n;
    std::vector<float2> host(2 * static_cast<size_t>(count), {1, 0});
    std::mt19937 random;
    for (int i = 0; i < count; ++i) {
        const int x = (i % n) - (n / 2), y = (i / n % n) - (n / 2), z = (i / n / n) - (n / 2);
        if ((x * x) + (y * y) + (z * z) < 60 && random() % 2 == 0) host[i] = {0.2F, 0.6F};
    }
    if (gpu) cudaMemcpy(device, host.data(), sizeof(float2) * count, cudaMemcpyHostToDevice);
    float2* now = gpu ? device : host.data();
    float2* next = now + count;

    glcu::Viewer viewer{"glcu-reaction", {gpu ? 1280 : 640, gpu ? 720 : 480}};
    const bool live = viewer.is_open();
    for (int left = gpu ? 12000 : 2560; live ? viewer.is_open() : left-- > 0;
         std::swap(now, next)) {
        if (gpu) advance<<<count / 256, 256>>>(now, next, bits);
        for (int i = 0; !gpu && i < count; ++i) next[i] = react(now, bits, i);
        const glcu::Pixels<float> coral{&next->y, {n, n, n}, 1, {2, 2 * n, 2 * n * n}};
        viewer.show_volume(nullptr, coral);
    }
    if (!live) viewer.save_png("glcu-reaction.png");
    if (!live) std::puts("Wrote glcu-reaction.png");
} catch (const glcu::Error& error) {
    std::fprintf(stderr, "glcu-reaction: %s\n", error.what());
    return 1;
}
