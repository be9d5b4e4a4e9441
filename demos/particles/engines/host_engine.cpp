#include "common/monitor/watchdog.hpp"
#include "particles/engines/timing.hpp"
#include "particles/engines/vertex_store.hpp"
#include "particles/simulation/reference.hpp"

#include <vector>

namespace demo::particles {
namespace {

class HostEngine final : public Engine {
public:
    explicit HostEngine(const Setup& setup)
        : driver_{setup}, reference_{setup.count, setup.parameters()}, store_{setup.count} {}

    Snapshot advance(const FrameRequest& request) override {
        if (driver_.restart_if_requested(request)) reference_.reset();
        reference_.set_parameters(driver_.advance(
            request, [&](std::span<const Particle> batch) { reference_.append(batch); }));

        const Stopwatch watch;
        for (int step = 0; step < request.steps; ++step) {
            const Watchdog::Pause while_stepping;
            reference_.step();
        }
        progress_.add_steps(request.steps, watch.seconds());
        progress_.ball = reference_.parameters().sphere;
        const std::size_t count = progress_.count = reference_.count();

        std::vector<float4> positions(count);
        std::vector<uchar4> colors(count);
        reference_.write(positions, colors);
        glNamedBufferSubData(store_.positions.name(), 0, VertexStore::bytes<float4>(count),
                             positions.data());
        glNamedBufferSubData(store_.colors.name(), 0, VertexStore::bytes<uchar4>(count),
                             colors.data());
        return {store_.filled(count), progress_};
    }

private:
    SceneDriver driver_;
    Reference reference_;
    VertexStore store_;
    Progress progress_;
};

}  // namespace

std::unique_ptr<Engine> make_host_engine(const Setup& setup) {
    return std::make_unique<HostEngine>(setup);
}

}  // namespace demo::particles
