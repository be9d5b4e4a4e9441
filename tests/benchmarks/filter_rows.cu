// Compares the volume filters with a device-to-device copy of the same size.

#include <algorithm>
#include <string>
#include <vector>

#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/hashed.cuh"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "volume/filters/filters.hpp"

namespace bench {
namespace {

namespace filters = demo::volume::filters;
using glcu::test::GlTexture;

template <filters::Voxel T>
struct Noise {
    __host__ __device__ T operator()(int3 p) const {
        if constexpr (std::is_same_v<T, float>) {
            return static_cast<float>(Hashed<unsigned short>{}(p)) / 65536;
        } else {
            return Hashed<T>{}(p);
        }
    }
};

constexpr int3 box{300, 48, 48};

int3 place(int i) { return {i % box.x, i / box.x % box.y, i / box.x / box.y}; }

/// Whether the `box` in the far corner of `target` matches the host reference's result for the same
/// noise.
template <filters::Voxel T>
bool corner_is_right(cudaStream_t stream, const filters::Filter& filter,
                     glcu::Surface3D<T> target) {
    // The reference lacks neighbours this near to the box's inner faces.
    constexpr int margin = 12;
    constexpr int count = box.x * box.y * box.z;
    const int3 extent = target.extent();
    const int3 start{extent.x - box.x, extent.y - box.y, extent.z - box.z};

    std::vector<T> source(count);
    for (int i = 0; i < count; ++i)
        source[i] = Noise<T>{}({start.x + place(i).x, start.y + place(i).y, start.z + place(i).z});
    std::vector<T> expected(count);
    filters::apply_on_host<T>(filter, box, source, expected);

    const demo::DeviceArray<T> corner{count};
    glcu::copy(stream, target, glcu::Span<T>{corner.data(), corner.size()}, {start, box});
    demo::check(cudaStreamSynchronize(stream), "filter the volume");
    std::vector<T> actual(count);
    demo::check(cudaMemcpy(actual.data(), corner.data(), count * sizeof(T), cudaMemcpyDefault),
                "fetch the voxels");
    for (int i = 0; i < count; ++i) {
        const int3 p = place(i);
        if (std::min({p.x, p.y, p.z}) >= margin && actual[i] != expected[i]) return false;
    }
    return true;
}

struct Case {
    std::string name;
    filters::Filter filter;
    double least_percent = 0;  ///< The target, as a share of the copy's rate, if there is one.
};

template <filters::Voxel T>
void filter_row(Row& row, GLenum format, int3 extent, const Case& job) {
    const glcu::test::ImageSpec spec{GL_TEXTURE_3D, format, extent};
    const GlTexture textures[]{GlTexture{spec}, GlTexture{spec}, GlTexture{spec}};
    std::vector<glcu::Texture3D<T>> volumes;
    for (const GlTexture& texture : textures)
        volumes.emplace_back(texture.name(), glcu::Options{.route = glcu::Route::direct});
    const size_t bytes = textures[0].size_bytes();
    const demo::DeviceArray<uint4> from{bytes / sizeof(uint4)};
    const demo::DeviceArray<uint4> to{from.size()};
    cudaStream_t stream = row.stream();

    const glcu::ScopedMap mapped{stream, volumes};
    const auto source = mapped.surface(volumes[0]);
    const auto target = mapped.surface(volumes[1]);
    const auto scratch = mapped.surface(volumes[2]);
    glcu::fill(stream, source, Noise<T>{});
    launch_linear(stream, from.data(), from.size());
    const auto filter = [&] { filters::apply<T>(stream, job.filter, source, target, scratch); };
    const auto copy = [&] {
        demo::check(
            cudaMemcpyAsync(to.data(), from.data(), bytes, cudaMemcpyDeviceToDevice, stream),
            "copy on the GPU");
    };
    const auto seconds = row.time({{"glcu", [&] { return row.on_device(filter, 2); }},
                                   {"copy", [&] { return row.on_device(copy, 2); }}});
    row.report({"GB/s", 2 * static_cast<double>(bytes) / seconds[0] / 1e9});
    row.report({"% of copy", 100 * seconds[1] / seconds[0],
                job.least_percent > 0 ? Bound::at_least : Bound::none, job.least_percent});
    Row::verify(corner_is_right(stream, job.filter, target), "the filtered volume");
}

template <filters::Voxel T>
void add_format(const std::string& name, GLenum format, int3 extent, double median_percent) {
    // A blur along one axis is one pass.
    for (const Case& job : {Case{"blur-x", filters::Blur{{1.5F, 0, 0}}, 70},
                            Case{"blur-y", filters::Blur{{0, 1.5F, 0}}, 70},
                            Case{"blur-z", filters::Blur{{0, 0, 1.5F}}, 70},
                            Case{"blur-xyz-sigma4", filters::Blur{{4, 4, 4}}},
                            Case{"window", filters::WindowLevel{0.4F, 0.5F}},
                            Case{"gradient", filters::Gradient{}, 60},
                            Case{"median", filters::Median{}, median_percent}}) {
        add_row("filter/" + name + "/" + job.name, 9,
                [=](Row& row) { filter_row<T>(row, format, extent, job); });
    }
}

}  // namespace

void add_filter_rows() {
    // Each volume holds 1 GiB.
    add_format<unsigned char>("R8", GL_R8, {1024, 1024, 1024}, 10.5);
    add_format<unsigned short>("R16", GL_R16, {1024, 1024, 512}, 21);
    add_format<float>("R32F", GL_R32F, {1024, 512, 512}, 33);
}

}  // namespace bench
