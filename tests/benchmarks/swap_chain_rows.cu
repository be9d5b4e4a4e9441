// Measures the time of a draw during a 30 ms simulation step, and how much the drawing slows the
// simulation.

#include <algorithm>
#include <chrono>
#include <memory>
#include <stop_token>
#include <thread>
#include <vector>

#include <glcu/glcu.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/worker.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/hashed.cuh"
#include "benchmarks/rows.hpp"
#include "common/gl.hpp"

namespace bench {
namespace {

constexpr unsigned points = 1U << 16U;
constexpr unsigned threads = 256;
constexpr unsigned blocks = 4096;
constexpr int draws = 300;

/// Does a fixed amount of arithmetic on every multiprocessor, so that any time lost to GL lowers
/// its rate.
__global__ void simulate(uint4* state, int iterations, unsigned seed) {
    const unsigned i = blockIdx.x * threads + threadIdx.x;
    unsigned churn = i;
    for (int k = 0; k < iterations; ++k) churn = churn * churn + 0x9E3779B1U;
    // Keeps the compiler from removing the loop.
    const bool never = churn == 0 && churn * churn + seed == ~i;
    if (i < points || never)
        state[i % points] = Hashed<uint4>{seed}(int3{static_cast<int>(i), 0, 0});
}

/// Draws a buffer as points into a small target, and waits for the picture.
class PointDrawer {
public:
    PointDrawer() {
        const char* source = R"(#version 450
            layout(std430, binding = 0) readonly buffer Points { uvec4 points[]; };
            out gl_PerVertex { vec4 gl_Position; };
            void main() { gl_Position = vec4(vec2(points[gl_VertexID].xy) / 2147483648.0 - 1, 0, 1); })";
        program_ = demo::gl::Program{glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &source)};
        glNamedFramebufferTexture(framebuffer_.name(), GL_DEPTH_ATTACHMENT, target_.name(), 0);
    }

    void draw(GLuint buffer) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glViewport(0, 0, 1280, 720);
        glEnable(GL_DEPTH_TEST);
        glClear(GL_DEPTH_BUFFER_BIT);
        glBindVertexArray(vertices_.name());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        glUseProgram(program_.name());
        glDrawArrays(GL_POINTS, 0, points);
        glDisable(GL_DEPTH_TEST);
        glFinish();
    }

    /// The fraction of the target's pixels that the last draw covered.
    [[nodiscard]] double coverage() const {
        std::vector<float> depths(size_t{1280} * 720);
        glGetTextureImage(target_.name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                          static_cast<GLsizei>(depths.size() * sizeof(float)), depths.data());
        return 1 - static_cast<double>(std::count(depths.begin(), depths.end(), 1.0F)) /
                       static_cast<double>(depths.size());
    }

private:
    demo::gl::Program program_{0};
    demo::gl::VertexArray vertices_ = demo::gl::make_vertex_array();
    demo::gl::Framebuffer framebuffer_ = demo::gl::make_framebuffer();
    glcu::test::GlTexture target_{{GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, {1280, 720, 1}}};
};

struct Step {
    int iterations;
    double seconds;         ///< The time of a step with the GPU to itself.
    double inline_seconds;  ///< The time of a frame that steps and then draws.
};

Step calibrate(const Row& row, const PointDrawer& drawer) {
    const glcu::test::GlBuffer storage{points * sizeof(uint4)};
    const glcu::Buffer<uint4> buffer{storage.name()};
    const auto time_step = [&](int iterations) {
        const glcu::ScopedMap mapped{row.stream(), buffer};
        return row.on_device(
            [&] {
                simulate<<<blocks, threads, 0, row.stream()>>>(mapped.span(buffer).data(),
                                                               iterations, 0);
            },
            3);
    };
    constexpr int trial = 200'000;
    const auto iterations = static_cast<int>(trial * 0.030 / time_step(trial));
    std::vector<double> frames(9);
    for (double& seconds : frames) {
        seconds = on_host([&] {
            {
                const glcu::ScopedMap mapped{row.stream(), buffer};
                simulate<<<blocks, threads, 0, row.stream()>>>(mapped.span(buffer).data(),
                                                               iterations, 0);
            }
            drawer.draw(storage.name());
        });
    }
    return {iterations, time_step(iterations), quantile(frames, 0.5)};
}

void swap_chain_row(Row& row, glcu::Route route) {
    const PointDrawer drawer;
    const Step step = calibrate(row, drawer);
    glcu::SwapChain<uint4> chain{points, {.route = route, .producer_device = 0}};

    glcu::Worker worker;
    std::stop_source stopper;
    // Stops the producer on every path out of this function.
    const std::unique_ptr<std::stop_source, void (*)(std::stop_source*)> stop{
        &stopper, [](std::stop_source* source) { source->request_stop(); }};
    auto rate = worker.submit([&chain, step, stopping = stopper.get_token()](cudaStream_t stream) {
        unsigned steps = 0;
        const double seconds = on_host([&] {
            while (!stopping.stop_requested()) {
                auto frame = chain.try_acquire(stream);
                if (!frame) continue;
                simulate<<<blocks, threads, 0, stream>>>(frame->span<0>().data(), step.iterations,
                                                         ++steps);
                frame->publish(points);
            }
        });
        return steps / seconds;
    });
    while (!chain.latest()) {
        if (rate.wait_for(std::chrono::milliseconds{1}) == std::future_status::ready) rate.get();
    }
    drawer.draw(chain.latest()->gl_name<0>());

    std::vector<double> times;
    auto next = std::chrono::steady_clock::now();
    row.time({{"draw", [&] {
                   std::this_thread::sleep_until(next += std::chrono::microseconds{16'667});
                   return times.emplace_back(
                       on_host([&] { drawer.draw(chain.latest()->gl_name<0>()); }));
               }}});
    stopper.request_stop();
    const bool direct = route == glcu::Route::direct;
    row.report({"ms at the 99th percentile", 1e3 * quantile(times, 0.99),
                direct ? Bound::at_most : Bound::none, 3});
    row.report({"% of the step rate", 100 * rate.get() * step.seconds,
                direct ? Bound::at_least : Bound::none, 90});
    row.report({"ms a step alone", 1e3 * step.seconds});
    row.report({"ms a draw inline", 1e3 * step.inline_seconds});

    Row::verify(drawer.coverage() > 0.03, "the picture");
    const auto last = *chain.latest();
    Row::verify(Hashed<uint4>{static_cast<unsigned>(last.serial)}.matches(
                    glcu::test::read_buffer(last.gl_name<0>())),
                "the last frame");
}

}  // namespace

void add_swap_chain_rows() {
    add_row("swap chain/direct", draws, [](Row& row) { swap_chain_row(row, glcu::Route::direct); });
    add_row("swap chain/copy", draws / 2, [](Row& row) { swap_chain_row(row, glcu::Route::copy); });
}

}  // namespace bench
