// Compares glcu::fill with a linear write of the same size, and glcu's surfaces with the raw calls.

#include <string>

#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/hashed.cuh"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "support/gl_objects.hpp"

namespace bench {
namespace {

using glcu::test::GlTexture;

__device__ int3 thread_texel() {
    return {static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x),
            static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y),
            static_cast<int>(blockIdx.z * blockDim.z + threadIdx.z)};
}

dim3 usual_block(int3 extent) { return extent.z == 1 ? dim3{16, 16, 1} : dim3{8, 8, 8}; }

dim3 usual_grid(int3 extent) {
    const dim3 block = usual_block(extent);
    return {(extent.x + block.x - 1) / block.x, (extent.y + block.y - 1) / block.y,
            (extent.z + block.z - 1) / block.z};
}

/// The kernel from most tutorials: each thread writes one texel with the raw call.
template <class T, bool Flat>
__global__ void write_raw(cudaSurfaceObject_t surface, int3 extent, Hashed<T> data) {
    const int3 p = thread_texel();
    if (p.x >= extent.x || p.y >= extent.y || p.z >= extent.z) return;
    if constexpr (Flat) {
        surf2Dwrite(data(p), surface, p.x * static_cast<int>(sizeof(T)), p.y);
    } else {
        surf3Dwrite(data(p), surface, p.x * static_cast<int>(sizeof(T)), p.y, p.z);
    }
}

template <class T>
__global__ void write_through_glcu(glcu::Surface3D<T> surface, Hashed<T> data) {
    const int3 p = thread_texel();
    if (surface.contains(p)) surface.write(p, data(p));
}

template <class T>
__global__ void read_raw(cudaSurfaceObject_t surface, int3 extent, T* texels) {
    const int3 p = thread_texel();
    if (p.x >= extent.x || p.y >= extent.y || p.z >= extent.z) return;
    texels[(p.z * extent.y + p.y) * extent.x + p.x] =
        surf3Dread<T>(surface, p.x * static_cast<int>(sizeof(T)), p.y, p.z);
}

template <class T>
__global__ void read_through_glcu(glcu::Surface3D<const T> surface, T* texels) {
    const int3 p = thread_texel();
    const int3 extent = surface.extent();
    if (surface.contains(p)) texels[(p.z * extent.y + p.y) * extent.x + p.x] = surface.read(p);
}

template <class T, bool Flat>
void fill_row(Row& row, GLenum format, int3 extent, double target) {
    const GlTexture texture{{Flat ? GLenum{GL_TEXTURE_2D} : GLenum{GL_TEXTURE_3D}, format, extent}};
    const std::conditional_t<Flat, glcu::Texture2D<T>, glcu::Texture3D<T>> image{
        texture.name(), {.route = glcu::Route::direct}};
    const demo::DeviceArray<uint4> linear{texture.size_bytes() / sizeof(uint4)};
    cudaStream_t stream = row.stream();
    const Hashed<T> data{1};

    glcu::ScopedMap mapped{stream, image};
    const auto surface = mapped.surface(image);
    const auto fill = [&] { glcu::fill(stream, surface, data); };
    const auto write = [&] { launch_linear(stream, linear.data(), linear.size()); };
    const auto usual = [&] {
        write_raw<T, Flat>
            <<<usual_grid(extent), usual_block(extent), 0, stream>>>(surface.handle(), extent, {2});
    };
    const auto seconds = row.time({{"glcu", [&] { return row.on_device(fill, 4); }},
                                   {"linear", [&] { return row.on_device(write, 4); }},
                                   {"texel a thread", [&] { return row.on_device(usual); }}});
    fill();
    mapped.unmap();
    row.report({"GB/s", static_cast<double>(texture.size_bytes()) / seconds[0] / 1e9});
    row.report({"% of linear", 100 * seconds[1] / seconds[0], Bound::at_least, target});
    Row::verify(data.matches(texture), "the texture");
}

template <class T>
void add_fill(GLenum format, int3 volume, int3 image) {
    const auto add = [format](int3 extent, double target) {
        std::string name = "fill/" + std::to_string(sizeof(T)) + "B/" + std::to_string(extent.x) +
                           "x" + std::to_string(extent.y);
        if (extent.z > 1) name += "x" + std::to_string(extent.z);
        add_row(name, 15, [=](Row& row) {
            (extent.z > 1 ? fill_row<T, false> : fill_row<T, true>)(row, format, extent, target);
        });
    };
    add(volume, 95);
    add({1001, 999, 1003}, 85);
    add(image, 95);
    add({image.x - 1001, image.y - 999, 1}, 85);
}

template <class T>
void access_row(Row& row, GLenum format, bool reading) {
    const int3 extent{512, 512, 256};
    const GlTexture texture{{GL_TEXTURE_3D, format, extent}};
    const glcu::Texture3D<T> volume{texture.name(), {.route = glcu::Route::direct}};
    const demo::DeviceArray<T> texels{glcu::test::texel_count(extent)};
    cudaStream_t stream = row.stream();
    const dim3 grid = usual_grid(extent);
    const dim3 block = usual_block(extent);

    glcu::ScopedMap mapped{stream, volume};
    const glcu::Surface3D<T> surface = mapped.surface(volume);
    const auto run = [&](bool read, bool raw, unsigned seed) {
        if (read && raw)
            read_raw<<<grid, block, 0, stream>>>(surface.handle(), extent, texels.data());
        if (read && !raw) read_through_glcu<T><<<grid, block, 0, stream>>>(surface, texels.data());
        if (!read && raw)
            write_raw<T, false><<<grid, block, 0, stream>>>(surface.handle(), extent, {seed});
        if (!read && !raw) write_through_glcu<<<grid, block, 0, stream>>>(surface, Hashed<T>{seed});
    };
    run(false, true, 1);
    const auto seconds =
        row.time({{"glcu", [&] { return row.on_device([&] { run(reading, false, 1); }, 4); }},
                  {"raw", [&] { return row.on_device([&] { run(reading, true, 1); }, 4); }}});
    row.report({"x raw", seconds[0] / seconds[1], Bound::at_most, 1.03});

    run(false, false, 2);
    run(true, false, 2);
    mapped.unmap();
    Row::verify(Hashed<T>{2}.matches(texture), "the texture");
    glcu::test::Bytes read(texture.size_bytes());
    demo::check(cudaStreamSynchronize(stream), "read the surface");
    demo::check(cudaMemcpy(read.data(), texels.data(), read.size(), cudaMemcpyDefault),
                "fetch the texels");
    Row::verify(read == texture.read(), "the texels that were read");
}

template <class T>
void add_access(GLenum format) {
    const std::string size = std::to_string(sizeof(T)) + "B";
    add_row("surface/write/" + size, 21, [format](Row& row) { access_row<T>(row, format, false); });
    add_row("surface/read/" + size, 21, [format](Row& row) { access_row<T>(row, format, true); });
}

}  // namespace

void add_fill_rows() {
    // The even extents hold 1 GiB.
    add_fill<unsigned char>(GL_R8UI, {1024, 1024, 1024}, {32768, 32768, 1});
    add_fill<unsigned short>(GL_R16UI, {1024, 1024, 512}, {32768, 16384, 1});
    add_fill<unsigned>(GL_R32UI, {1024, 512, 512}, {16384, 16384, 1});
    add_fill<uint2>(GL_RG32UI, {512, 512, 512}, {16384, 8192, 1});
    add_fill<uint4>(GL_RGBA32UI, {512, 512, 256}, {8192, 8192, 1});
    add_access<unsigned char>(GL_R8UI);
    add_access<unsigned>(GL_R32UI);
    add_access<uint4>(GL_RGBA32UI);
}

}  // namespace bench
