// Takes the place of the viewer's kernels on the stand-in for CUDA, and adds the calls that only
// the viewer makes. Jobs are queued on the stand-in's streams, which run them as late as they may.

#include "fake_cuda/calls.hpp"
#include "viewer/points/splat.hpp"
#include "viewer/processor/kernels.hpp"
#include "viewer/volume/march_kernel.hpp"

#include <glcu/copy.hpp>
#include <glcu/detail/cuda/owned.hpp>

#include <algorithm>

namespace glcu::viewer {
namespace {

void enqueue(cudaStream_t stream, const fake_cuda::Work& work) {
    detail::check(fake_cuda::call([&] {
                      fake_cuda::current_context();
                      fake_cuda::enqueue(*fake_cuda::find_stream(stream), work);
                  }),
                  "launching a job");
}

template <class Shade>
void shade_pixels(cudaStream_t stream, Surface2D<uchar4> picture, const Shade& shade) {
    const int2 size{picture.extent().x, picture.extent().y};
    const auto count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    const auto memory =
        detail::make_device_memory(detail::CudaContext::current(), count * sizeof(uchar4));
    auto* const pixels = static_cast<uchar4*>(memory.get());
    enqueue(stream, [=] {
        for (int i = 0; i < size.x * size.y; ++i) pixels[i] = shade(int2{i % size.x, i / size.x});
    });
    glcu::copy(stream, Span<uchar4>{pixels, count}, picture);
    detail::check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
}

}  // namespace

void launch(cudaStream_t stream, const Job& job, unsigned /*multiprocessors*/) {
    enqueue(stream, [job] { std::visit([](const auto& work) { work(Thread{}); }, job); });
}

void paint(cudaStream_t stream, Surface2D<uchar4> picture, const ShadeImage& shade) {
    shade_pixels(stream, picture, shade);
}

void paint(cudaStream_t stream, Surface2D<uchar4> picture, const ShadePoints& shade) {
    shade_pixels(stream, picture, shade);
}

// The stand-in cannot sample textures, so a volume's picture is white.

void paint(cudaStream_t /*stream*/, Surface3D<__half> /*volume*/, const PlaceVoxels& /*voxels*/) {}

template <class Texel>
void march(cudaStream_t stream, const Scene& /*scene*/, const Samplers<Texel>& /*samplers*/,
           Surface2D<uchar4> picture) {
    shade_pixels(stream, picture, [](int2 /*pixel*/) { return uchar4{255, 255, 255, 255}; });
}
template void march(cudaStream_t, const Scene&, const Samplers<float>&, Surface2D<uchar4>);

void splat_keys_on_host(const SplatView& view, std::span<const float4> positions, SplatKey* keys) {
    std::fill_n(keys, view.size.x * view.size.y, empty_key);
    for (unsigned index = 0; index < positions.size(); ++index) {
        splat(view, positions[index], index,
              [keys](int pixel, SplatKey key) { keys[pixel] = std::min(keys[pixel], key); });
    }
}

void splat_keys(cudaStream_t stream, const SplatView& view, Span<const float4> positions,
                SplatKey* keys) {
    enqueue(stream, [=] { splat_keys_on_host(view, {positions.data(), positions.size()}, keys); });
}

}  // namespace glcu::viewer

cudaError_t cudaDeviceGetStreamPriorityRange(int* /*least*/, int* greatest) {
    *greatest = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr /*attribute*/, int /*device*/) {
    *value = 1;
    return cudaSuccess;
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t /*x*/, size_t /*y*/, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    const cudaMemcpy3DParms copy{.srcPtr = {const_cast<void*>(from), pitch, width, height},
                                 .dstArray = to,
                                 .extent = {width / sizeof(glcu::Half4), height, 1},
                                 .kind = kind};
    return cudaMemcpy3DAsync(&copy, stream);
}
