// The simplest pattern: step the simulation, then map the vertex buffers and write them. Drawing
// waits for the step.

#include "common/cuda.hpp"
#include "common/monitor/watchdog.hpp"
#include "particles/engines/stepper.hpp"
#include "particles/engines/vertex_store.hpp"

#include <glcu/glcu.hpp>

namespace demo::particles {
namespace {

class InlineEngine final : public Engine {
public:
    explicit InlineEngine(const CudaSetup& cuda)
        : stepper_{cuda},
          store_{cuda.setup.count},
          positions_{store_.positions.name(), {glcu::Access::write_discard, cuda.route}},
          colors_{store_.colors.name(), {glcu::Access::write_discard, cuda.route}} {}

    Snapshot advance(const FrameRequest& request) override {
        const Progress progress = step(request);

        glcu::ScopedMap mapped{stream_.get(), positions_, colors_};
        stepper_.simulation().write(stream_.get(), mapped.span(positions_), mapped.span(colors_));
        mapped.unmap();  // The destructor would also unmap, but it cannot throw.
        return {store_.filled(progress.count), progress};
    }

private:
    Progress step(const FrameRequest& request) {
        // Once the previous frame's map is done, nothing on the stream can be waiting for GL.
        stream_.synchronize();
        const Watchdog::Pause while_stepping;
        return stepper_.advance(stream_.get(), request);
    }

    Stream stream_;
    Stepper stepper_;
    VertexStore store_;
    glcu::Buffer<float4> positions_;
    glcu::Buffer<uchar4> colors_;
};

}  // namespace

std::unique_ptr<Engine> make_inline_engine(const CudaSetup& cuda) {
    return std::make_unique<InlineEngine>(cuda);
}

}  // namespace demo::particles
