// Shared buffers, pack, workers, swap chains and uploaders.

#include <glcu/pack.hpp>
#include <glcu/scoped_map.hpp>
#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/uploader.hpp>
#include <glcu/worker.hpp>

#include <utility>
#include <vector>

#include "gives.hpp"

namespace api {

void use_shared_buffer(cudaStream_t stream, unsigned texture) {
    static_assert(move_only<glcu::SharedBuffer<float>>);
    static_assert(std::derived_from<glcu::SharedBuffer<float>, glcu::Buffer<float>>);
    const glcu::SharedBuffer<float> depths{64};
    const glcu::SharedBuffer<uchar3> colours{64, {.route = glcu::Route::copy}};
    gives<float*>(depths.data());
    gives<size_t>(glcu::pack(texture, depths));
    gives<size_t>(glcu::pack(texture, colours, 16, {.level = 1}));
    const glcu::ScopedMap mapped{stream, depths};
    gives<glcu::Span<float>>(mapped.span(depths));
}

void use_worker() {
    glcu::Worker worker = {};
    gives<int>(glcu::Worker{1}.device());
    gives<std::future<void>>(worker.submit([](cudaStream_t) {}));
    gives<std::future<int>>(
        worker.submit([own = std::make_unique<int>()](cudaStream_t) mutable { return ++*own; }));
}

void use_swap_chain(cudaStream_t stream) {
    using Chain = glcu::SwapChain<float4, int>;
    static_assert(move_only<Chain> && move_only<Chain::Frame>);
    static_assert(glcu::SwapChainOptions{}.route == glcu::Route::automatic);
    static_assert(!glcu::SwapChainOptions{}.producer_device);
    Chain chain{64};
    chain = Chain{64, {.route = glcu::Route::copy, .producer_device = 0, .frames = 3}};
    gives<size_t>(std::as_const(chain).capacity());
    gives<glcu::Route>(std::as_const(chain).route());
    gives<int>(std::as_const(chain).device());
    if (std::optional<Chain::Frame> frame = chain.try_acquire(stream)) {
        gives<glcu::Span<float4>>(frame->span<0>());
        gives<glcu::Span<int>>(frame->span<1>());
        frame->publish(1);
    }
    if (const std::optional<Chain::Latest> frame = chain.latest()) {
        gives<unsigned>(frame->gl_name<1>());
        gives<std::array<unsigned, 2>>(frame->gl_names);
        gives<size_t>(frame->count);
        gives<std::uint64_t>(frame->serial);
    }
}

void use_uploader(cudaStream_t stream, const std::vector<int>& items) {
    static_assert(move_only<glcu::Uploader<int>>);
    glcu::Uploader<int> uploader{64};
    uploader.append(items);
    gives<size_t>(std::as_const(uploader).size());
    gives<size_t>(std::as_const(uploader).capacity());
    gives<glcu::Span<int>>(uploader.flush(stream));
}

}  // namespace api
