#include <atomic>
#include <chrono>
#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

#include <glcu/swap_chain.hpp>
#include <glcu/worker.hpp>

#include "endurance/endurance.hpp"

namespace glcu::test {
namespace {

using ByteChain = SwapChain<std::byte>;
constexpr std::size_t frame_bytes = 4096;

Bytes frame_numbered(std::uint64_t serial) {
    return Bytes(frame_bytes, static_cast<std::byte>(serial));
}

/// A worker that publishes frames without a pause, each filled with the low byte of its serial
/// number. More jobs are queued behind that one, so they have yet to write their frames when the
/// worker is destroyed.
class Producer {
public:
    Producer(ByteChain& chain, std::vector<std::future<void>>& jobs) : chain_{chain} {
        jobs.push_back(worker_.submit([this](cudaStream_t stream) {
            for (; !stopping_; std::this_thread::yield()) write(stream, Ending::publish);
        }));
        for (const Ending ending : {Ending::publish, Ending::publish, Ending::abandon})
            jobs.push_back(
                worker_.submit([=, this](cudaStream_t stream) { write(stream, ending); }));
    }
    Producer(const Producer&) = delete;
    Producer& operator=(const Producer&) = delete;
    ~Producer() { stopping_ = true; }

private:
    enum class Ending { publish, abandon };

    void write(cudaStream_t stream, Ending ending) {
        auto frame = chain_.try_acquire(stream);
        if (!frame) return;
        EXPECT_TRUE(
            succeeds(cudaMemsetAsync(frame->span<0>().data(), serial_ % 256, frame_bytes, stream)));
        if (ending == Ending::abandon) return;
        frame->publish(frame_bytes);
        ++serial_;
    }

    ByteChain& chain_;
    int serial_ = 1;
    std::atomic<bool> stopping_ = false;
    Worker worker_;  // Declared last, so that its jobs stop before other members are destroyed.
};

ByteChain::Latest frame_after(std::uint64_t serial, ByteChain& chain,
                              std::future<void>& producing) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (std::chrono::steady_clock::now() < deadline) {
        if (const auto frame = chain.latest(); frame && frame->serial > serial) return *frame;
        // Only an exception ends the job this early.
        if (producing.wait_for(std::chrono::microseconds{50}) == std::future_status::ready)
            producing.get();
    }
    throw std::runtime_error{"no new frame came"};
}

TEST_P(Endurance, WorkersAndSwapChains) {
    const GlBuffer drawn{frame_bytes};

    endure(1'000, [&](int cycle) {
        std::vector<std::future<void>> jobs;
        ByteChain::Latest frame;
        {
            ByteChain chain{frame_bytes, {.route = exporting_route(), .producer_device = 0}};
            const Producer producer{chain, jobs};
            for (int shown = 0; shown < 3; ++shown) {
                frame = frame_after(frame.serial, chain, jobs.front());
                EXPECT_TRUE(
                    same_bytes(read_buffer(frame.gl_name<0>()), frame_numbered(frame.serial)))
                    << "in cycle " << cycle;
            }
            // Nothing waits for this, so GL also has a frame in flight when the chain is destroyed.
            frame = frame_after(frame.serial, chain, jobs.front());
            glCopyNamedBufferSubData(frame.gl_name<0>(), drawn.name(), 0, 0, frame_bytes);
        }
        for (std::future<void>& job : jobs) job.get();
        EXPECT_TRUE(same_bytes(drawn.read(), frame_numbered(frame.serial))) << "in cycle " << cycle;
    });
}

}  // namespace
}  // namespace glcu::test
