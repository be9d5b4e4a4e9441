// Compares moving a frame between CUDA and GL on each route with a copy through pageable host
// memory.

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

using glcu::Access;
using glcu::Route;
using glcu::test::Bytes;
using glcu::test::GlBuffer;
using glcu::test::GlTexture;

/// Times `work` until both APIs have finished it.
Contender finished(std::string name, cudaStream_t stream, std::function<void()> work) {
    return {std::move(name), [stream, work = std::move(work)] {
                return on_host([&] {
                    work();
                    demo::check(cudaStreamSynchronize(stream), "finish the transfer");
                    glFinish();
                });
            }};
}

void copy_and_wait(cudaStream_t stream, void* to, const void* from, size_t bytes) {
    demo::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream),
                "copy through the host");
    demo::check(cudaStreamSynchronize(stream), "copy through the host");
}

void buffer_row(Row& row) {
    constexpr size_t bytes = size_t{64} << 20U;
    cudaStream_t stream = row.stream();
    const GlBuffer targets[] = {GlBuffer{bytes}, GlBuffer{bytes}, GlBuffer{bytes}};
    const glcu::Buffer<uint4> direct{targets[0].name(), {Access::write_discard, Route::direct}};
    const glcu::Buffer<uint4> copied{targets[1].name(), {Access::write_discard, Route::copy}};
    const demo::DeviceArray<uint4> device{direct.size()};
    Bytes host(bytes);

    const auto write = [&](const glcu::Buffer<uint4>& buffer) {
        const glcu::ScopedMap mapped{stream, buffer};
        launch_linear(stream, mapped.span(buffer).data(), buffer.size());
    };
    const auto seconds = row.time(
        {finished("glcu direct", stream, [&] { write(direct); }),
         finished("glcu copy", stream, [&] { write(copied); }), finished("pageable", stream, [&] {
             launch_linear(stream, device.data(), device.size());
             copy_and_wait(stream, host.data(), device.data(), bytes);
             glNamedBufferSubData(targets[2].name(), 0, bytes, host.data());
         })});
    row.report({"x pageable, direct", seconds[2] / seconds[0]});
    row.report({"x pageable, copy", seconds[2] / seconds[1], Bound::at_least, 6});
    for (const GlBuffer& target : targets)
        Row::verify(Hashed<uint4>{}.matches(target.read()), "a buffer");
}

/// A kernel writes a frame for GL, and CUDA then reads the texture's contents back.
template <template <class> class Owner, class T>
void image_row(Row& row, const glcu::test::ImageSpec& spec) {
    cudaStream_t stream = row.stream();
    const GlTexture textures[] = {GlTexture{spec}, GlTexture{spec}, GlTexture{spec}};
    const Owner<T> direct{textures[0].name(), {.route = Route::direct}};
    const Owner<T> copied{textures[1].name(), {.route = Route::copy}};
    Bytes host(textures[2].size_bytes());
    const demo::DeviceArray<uint4> device{host.size() / sizeof(uint4)};
    const glcu::test::GlFormat& format = *glcu::test::find_format(spec.format);

    const auto write = [&](const Owner<T>& image) {
        const glcu::ScopedMap mapped{stream, image};
        glcu::fill(stream, mapped.surface(image), Hashed<T>{});
    };
    const auto through_host = [&] {
        const GLuint name = textures[2].name();
        const int3 size = spec.extent;
        glGetTextureImage(name, 0, format.layout, format.type, static_cast<GLsizei>(host.size()),
                          host.data());
        copy_and_wait(stream, device.data(), host.data(), host.size());
        launch_linear(stream, device.data(), device.size());
        copy_and_wait(stream, host.data(), device.data(), host.size());
        if (spec.target == GL_TEXTURE_2D) {
            glTextureSubImage2D(name, 0, 0, 0, size.x, size.y, format.layout, format.type,
                                host.data());
        } else {
            glTextureSubImage3D(name, 0, 0, 0, 0, size.x, size.y, size.z, format.layout,
                                format.type, host.data());
        }
    };
    const auto seconds = row.time({finished("glcu direct", stream, [&] { write(direct); }),
                                   finished("glcu copy", stream, [&] { write(copied); }),
                                   finished("pageable", stream, through_host)});
    row.report({"x pageable, direct", seconds[2] / seconds[0]});
    row.report({"x pageable, copy", seconds[2] / seconds[1]});
    Row::verify(Hashed<T>{}.matches(textures[0]) && Hashed<T>{}.matches(textures[1]),
                "glcu's textures");
    Row::verify(Hashed<uint4>{}.matches(textures[2].read()), "the baseline's texture");
}

}  // namespace

void add_transfer_rows() {
    add_row("transfer/64 MiB to GL", 15, buffer_row);
    add_row("transfer/1080p and back", 15, [](Row& row) {
        image_row<glcu::Texture2D, unsigned>(row, {GL_TEXTURE_2D, GL_R32UI, {1920, 1080, 1}});
    });
    add_row("transfer/4K and back", 15, [](Row& row) {
        image_row<glcu::Texture2D, unsigned>(row, {GL_TEXTURE_2D, GL_R32UI, {3840, 2160, 1}});
    });
    add_row("transfer/512^3 and back", 7, [](Row& row) {
        image_row<glcu::Texture3D, unsigned char>(row, {GL_TEXTURE_3D, GL_R8, {512, 512, 512}});
    });
}

}  // namespace bench
