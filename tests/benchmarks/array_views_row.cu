// Compares a plug-in that resets its ArrayViews in each frame with one that makes them anew, and
// with one that never has to follow a change of array.

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <glcu/array_views.hpp>
#include <glcu/fill.cuh>

#include "benchmarks/comparison.hpp"
#include "benchmarks/hashed.cuh"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"

namespace bench {
namespace {

/// An array such as a host application hands to its plug-ins. It is so small that the host, not the
/// GPU, limits the frame rate.
class HostArray {
public:
    HostArray() {
        const cudaChannelFormatDesc channels = cudaCreateChannelDesc<unsigned>();
        cudaArray_t array = nullptr;
        demo::check(cudaMallocArray(&array, &channels, width, height, cudaArraySurfaceLoadStore),
                    "allocate an array");
        array_.reset(array);
    }

    [[nodiscard]] cudaArray_t get() const { return array_.get(); }

    [[nodiscard]] bool last_row_matches(Hashed<unsigned> data) const {
        std::vector<unsigned> texels(width);
        const size_t bytes = texels.size() * sizeof(unsigned);
        demo::check(cudaMemcpy2DFromArray(texels.data(), bytes, get(), 0, height - 1, bytes, 1,
                                          cudaMemcpyDeviceToHost),
                    "read an array");
        int x = 0;
        return std::ranges::all_of(
            texels, [&](unsigned texel) { return texel == data(int2{x++, height - 1}); });
    }

private:
    static constexpr int width = 64;
    static constexpr int height = 64;
    std::unique_ptr<cudaArray, decltype(&cudaFreeArray)> array_{nullptr, cudaFreeArray};
};

void array_views_row(Row& row) {
    constexpr int frames = 100;
    cudaStream_t stream = row.stream();
    const HostArray array;
    glcu::ArrayViews kept{stream, array.get()};
    Hashed<unsigned> data;
    const auto paint = [&](const glcu::ArrayViews& views) {
        ++data.seed;
        glcu::fill(stream, views.surface().as<glcu::Surface2D<unsigned>>(), data);
    };
    const auto contender = [&](std::string name, std::function<void()> frame) -> Contender {
        return {std::move(name), [&, frame = std::move(frame)] {
                    const double seconds = on_host([&] {
                        for (int i = 0; i < frames; ++i) frame();
                        demo::check(cudaStreamSynchronize(stream), "fill an array");
                    });
                    Row::verify(array.last_row_matches(data), "the last frame");
                    return seconds / frames;
                }};
    };
    const auto with_reset = [&] {
        kept.reset(array.get());
        paint(kept);
    };
    const auto seconds =
        row.time({contender("glcu", with_reset), contender("never reset", [&] { paint(kept); }),
                  contender("made anew", [&] { paint({stream, array.get()}); })});
    row.report({"us more than never reset", 1e6 * (seconds[0] - seconds[1])});
    row.report({"x faster than made anew", seconds[2] / seconds[0]});
}

}  // namespace

void add_array_views_row() { add_row("array views/reset", 21, array_views_row); }

}  // namespace bench
